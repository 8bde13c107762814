import { InputError } from "../common/input_error.ts";

const REMEDIES: Readonly<Record<string, string>> = {
  NotFound: "there is no such file or folder; check the name",
  PermissionDenied: "the system denies access; check the file's permissions",
  IsADirectory: "it is a folder; name a file",
};

/** Turns any thrown `error` into a clause for a person, with no stack trace or error number. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof InputError) return error.message;
  if (/RangeError: .*(allocat|array buffer|out of memory)/i.test(String(error))) {
    return "there is not enough memory for this input";
  }
  return REMEDIES[error.name] ?? error.message.replace(/ \(os error \d+\).*/s, "");
}
