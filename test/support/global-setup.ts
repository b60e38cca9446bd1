import { delimiter } from "node:path";
import { findExecutable, findJanet, howToGetJanet } from "../../src/runner/engine.ts";
import { cider, conjure } from "./editors.ts";
import { canLink, hasSpork } from "./toolchain.ts";

/** Warns before the run, and again under its summary, when tests are being skipped. */
export default function setup(): () => void {
  const absent = process.env.JOLT_TEST_JANETS?.split(delimiter).find((name) => name && !findExecutable(name));
  if (absent) throw new Error(`No janet was found at ${absent} (JOLT_TEST_JANETS)`);
  const notices = [
    !findJanet() && `janet was not found: EVERY TEST THAT NEEDS IT IS SKIPPED.\n${howToGetJanet}`,
    !canLink &&
      "No executable can be built: ITS TESTS AND THE TUTORIAL'S LAST STEP ARE SKIPPED. See docs/guide/shipping.md.",
    !hasSpork &&
      "spork/json is not on Janet's module path: ITS TESTS ARE SKIPPED. See docs/internals/testing.md.",
    !cider && "Emacs with CIDER was not found: ITS TEST IS SKIPPED. See docs/internals/testing.md.",
    !conjure && "Neovim with Conjure was not found: ITS TEST IS SKIPPED. See docs/internals/testing.md.",
  ].filter(Boolean);
  const rule = "!".repeat(80);
  const warn = (): void => {
    if (notices.length > 0) console.warn(`\n${rule}\n${notices.join("\n")}\n${rule}\n`);
  };
  warn();
  return warn;
}
