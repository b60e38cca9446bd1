import { findJanet, howToGetJanet } from "../../src/runner/engine.ts";

/** Warns before the run, and again under its summary, when tests are being skipped. */
export default function setup(): () => void {
  const warn = (): void => {
    if (findJanet() !== undefined) return;
    const rule = "!".repeat(80);
    console.warn(
      `\n${rule}\njanet was not found: EVERY TEST THAT NEEDS IT IS SKIPPED.\n${howToGetJanet}\n${rule}\n`,
    );
  };
  warn();
  return warn;
}
