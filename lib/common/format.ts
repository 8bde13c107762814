/** Numbers, sizes and users' text as they appear in messages and reports. */

const BYTE_UNITS = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"] as const;
const LONGEST_QUOTE = 60;
// deno-lint-ignore no-control-regex
const CONTROLS = /[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Writes a whole number with thousands separators: `1,234,567`. */
export function formatCount(count: number | bigint): string {
  return BigInt(count).toString().replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Writes a whole `count` and its `noun`, in the `plural` form unless the count is 1. */
export function countOf(count: number | bigint, noun: string, plural = `${noun}s`): string {
  return `${formatCount(count)} ${Number(count) === 1 ? noun : plural}`;
}

/** Writes a non-negative number of bytes in binary units: `1.5 GiB`. */
export function formatBytes(bytes: number): string {
  const unit = Math.floor(Math.log2(Math.max(bytes, 1)) / 10);
  if (unit >= BYTE_UNITS.length) return `${bytes.toExponential(1)} bytes`;
  const amount = bytes / 1024 ** unit;
  return `${Number(amount.toFixed(amount < 100 ? 1 : 0))} ${BYTE_UNITS[unit]}`;
}

/** Writes a non-negative number of seconds in the largest unit that suits it: `12 min`. */
export function formatDuration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  if (seconds < 6000) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

/** Spells out the characters of `text` that a terminal would obey, other than tabs: `\x1b`. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (control) => {
    const code = control.charCodeAt(0);
    return code > 0xff ? `\\u${code.toString(16)}` : `\\x${code.toString(16).padStart(2, "0")}`;
  });
}

/** Puts any `text` in quotes for a one-line message: printable, and shortened if it is long. */
export function quote(text: string): string {
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return `"${printable(shown.toWellFormed())}"`;
}
