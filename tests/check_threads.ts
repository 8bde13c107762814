/**
 * Checks that each thread's assembled source means what its modules do. It checks every file under
 * `lib/`, or under the folder given, that exports a `workerMain`, and names each name at fault.
 */

import { readdirSync, readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { assemble, type WorkerModule, WorkerPool } from "../lib/common/threads.ts";

/** What `deno info --json` says of a module. */
interface ModuleInfo {
  specifier: string;
  dependencies?: { code?: { specifier: string }; isDynamic?: boolean }[];
}

/** Runs Deno with `args` and `input` on stdin, and returns the JSON that it prints. */
async function denoJson<T>(args: string[], input = ""): Promise<T> {
  const child = new Deno.Command(Deno.execPath(), { args, stdin: "piped", stdout: "piped" })
    .spawn();
  await new Blob([input]).stream().pipeTo(child.stdin);
  return JSON.parse(new TextDecoder().decode((await child.output()).stdout));
}

/** Returns the paths of the module at `path` and of those whose code it imports, however far. */
async function importedFiles(path: string): Promise<string[]> {
  const { modules } = await denoJson<{ modules: ModuleInfo[] }>(["info", "--json", path]);
  const reached = new Set([pathToFileURL(path).href]);
  for (const url of reached) {
    const imports = modules.find(({ specifier }) => specifier === url)?.dependencies ?? [];
    for (const { code } of imports) {
      if (code?.specifier.endsWith(".ts")) reached.add(code.specifier);
    }
  }
  return [...reached].map((url) => fileURLToPath(url));
}

/** Returns the values that the formatted module `text` declares, or names as it imports them. */
function topLevelNames(text: string): string[] {
  const patterns = [
    /^(?:export )?(?:const|let|enum|(?:abstract )?class|(?:async )?function\*?) (\{[^}]*|\[[^\]]*|\w+)/gm,
    /(?<=^import [^;]*)\bas (\w+)/gm,
    /(?<=^(?:export )?(?:const|let) [^;{(\n]*), (\w+) =/gm,
  ];
  return patterns.flatMap((pattern) => [...text.matchAll(pattern)])
    .flatMap(([, names]) => names.match(/\w+\b(?!:)/g) ?? []);
}

/** Describes each name that `source` uses but does not define, or assigns but cannot share. */
async function missingNames(source: string): Promise<string[]> {
  const { diagnostics, errors } = await denoJson<Record<string, { message: string }[]>>(
    [
      "lint",
      "--json",
      "--no-config",
      "--rules-tags=",
      "--rules-include=no-undef,no-const-assign",
      "-",
    ],
    source,
  );
  return [...diagnostics, ...errors].map(({ message }) => message);
}

/** Describes each name in `source` that means another thing in one of the modules at `paths`. */
function doubledNames(source: string, paths: string[]): string[] {
  const defined = new Set(source.match(/(?<=^const )\w+/gm));
  const declarations = paths.flatMap((path) =>
    [...new Set(topLevelNames(readFileSync(path, "utf8")))].map((name) => ({ name, path }))
  );
  return [...Map.groupBy(declarations, ({ name }) => name)].flatMap(([name, places]) => {
    const where = places.map(({ path }) => relative(".", path)).join(" and ");
    if (defined.has(name)) return places.length > 1 ? [`${name} is declared in ${where}`] : [];
    const hidesGlobal = name in globalThis && RegExp(`\\b${name}\\b`).test(source);
    return hidesGlobal ? [`${name} is a global in the thread, but not in ${where}`] : [];
  });
}

/** Describes the faults of the thread whose module is at `path`, and starts it if it has none. */
async function faultsOf(path: string): Promise<string[]> {
  const module: WorkerModule<never, unknown> = await import(pathToFileURL(path).href);
  const source = assemble(module);
  const faults = [
    ...await missingNames(source),
    ...doubledNames(source, await importedFiles(path)),
  ];
  if (faults.length > 0) return [...new Set(faults)];
  const pool = new WorkerPool(module, 1);
  await pool.ready();
  pool.close();
  return [];
}

const folder = Deno.args[0] ?? "lib";
const threads = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .map((name) => resolve(folder, name))
  .filter((path) => path.endsWith(".ts"))
  .filter((path) => /^export .*\bworkerMain\b/m.test(readFileSync(path, "utf8")));
for (const path of threads) {
  for (const fault of await faultsOf(path).catch((error) => [error.message])) {
    console.error(`${relative(".", path)}: ${fault}`);
    Deno.exitCode = 1;
  }
}
console.log(`Checked ${threads.length} threads`);
