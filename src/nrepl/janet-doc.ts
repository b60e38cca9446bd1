import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { SymbolInfo } from "../session/name-lookup.ts";

const printDoc = '(prin (get-in root-env [(symbol (os/getenv "JOLT_NAME")) :doc] ""))';

/** Asks a janet of its own, as the session's may be busy. A function's docstring starts with a call of it. */
export async function janetDoc(janet: string, name: string): Promise<Partial<SymbolInfo>> {
  const options = { env: { ...process.env, JOLT_NAME: name }, timeout: 5000 };
  const { stdout } = await promisify(execFile)(janet, ["-e", printDoc], options).catch(() => ({
    stdout: "",
  }));
  const [, parameters, doc = stdout] = /^\(\S+ ?(.*?)\)\n\n([\s\S]*)$/.exec(stdout) ?? [];
  if (parameters === undefined) return { type: "var", doc };
  return { doc, arglists: `([${parameters}])`, parameters: [parameters.split(" ").filter(Boolean)] };
}
