import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { withCompiled } from "./support/engines.ts";
import { temporaryFolder } from "./support/files.ts";
import { janet, runJanet } from "./support/processes.ts";

describe.skipIf(!janet)("the end of a script", () => {
  const hosts = {
    "with ffi": "nil",
    "without ffi":
      "(each name (keys root-env) (if (string/has-prefix? `ffi/` name) (put root-env name nil)))",
    "with ffi forbidden": "(sandbox :ffi)",
  };
  test.each([
    ["", 0],
    ["(System/exit 3)", 3],
  ])("flushes Janet's open files: %s", (ending, status) => {
    const source = `(janet.file/write (janet.file/open "open.txt" :w) "kept") (print "out") ${ending}`;
    withCompiled(source, (script) => {
      for (const [host, setup] of Object.entries(hosts)) {
        const cwd = temporaryFolder();
        expect(runJanet(["-e", setup, script], { cwd }), host).toEqual({ status, stdout: "out", stderr: "" });
        expect(readFileSync(join(cwd, "open.txt"), "utf8"), host).toBe("kept");
      }
    });
  });
});
