import { delimiter } from "node:path";
import { findExecutable } from "../../src/runner/engine.ts";
import { unmetNeeds } from "./needs.ts";

/** Warns before the run, and again under its summary, when tests are being skipped. */
export default function setup(): () => void {
  const absent = process.env.JOLT_TEST_JANETS?.split(delimiter).find((name) => name && !findExecutable(name));
  if (absent) throw new Error(`No janet was found at ${absent} (JOLT_TEST_JANETS)`);
  const notices = unmetNeeds();
  const rule = "!".repeat(80);
  const warn = (): void => {
    if (notices.length > 0) console.warn(`\n${rule}\n${notices.join("\n")}\n${rule}\n`);
  };
  warn();
  return warn;
}
