// Follows the tutorial as a reader would. scripts/check-package.sh runs this on the installed package too.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/files.ts";
import { fencedBlocks, installedEnvironment, readPage, splitReplTranscript } from "../support/manual.ts";
import { janet, runProcess } from "../support/processes.ts";
import { canLink } from "../support/toolchain.ts";

const [untilShipping = "", shipping = ""] = readPage("docs/guide/tutorial.md").split("## Ship an executable");

class Terminal {
  readonly #env = installedEnvironment();
  #cwd = temporaryFolder();
  #status: number | null = 0;

  follow(text: string): void {
    const blocks = fencedBlocks(text);
    expect(blocks).not.toEqual([]);
    for (const { language, code } of blocks) {
      if (language === "console") this.#type(code);
      else if (language === "clojure") writeFileSync(this.#fileNamedIn(code), code);
      else if (language === "diff") this.#patch(code);
      else throw new Error(`The tutorial has a block of ${language}, which this test cannot follow.`);
    }
  }

  #type(transcript: string): void {
    for (const step of transcript.split(/^\$ /m).slice(1)) {
      const [command = "", ...lines] = step.split("\n");
      const { input, answers } = splitReplTranscript(lines);
      const script = `(exit ${this.#status}); { ${command}; } 2>&1`;
      const { status, stdout } = runProcess("/bin/sh", ["-c", script], {
        cwd: this.#cwd,
        env: this.#env,
        input,
      });
      expect(stdout, command).toBe(answers);
      this.#status = status;
      if (command.startsWith("cd ")) this.#cwd = join(this.#cwd, command.slice(3));
    }
  }

  #patch(diff: string): void {
    const file = this.#fileNamedIn(diff);
    const [, removed = "", added = ""] = diff.split("\n").map((line) => line.slice(1));
    const text = readFileSync(file, "utf8");
    expect(text).toContain(removed);
    writeFileSync(file, text.replace(removed, added));
  }

  /** The first line of a block is `;; PATH` or `--- PATH`. */
  #fileNamedIn(code: string): string {
    return join(this.#cwd, code.split(/\s/)[1] ?? "");
  }
}

test.skipIf(!janet)("the tutorial's commands print what it shows", ({ skip }) => {
  const terminal = new Terminal();
  terminal.follow(untilShipping);
  skip(!canLink, "the last step needs a C compiler, janet.h and libjanet.a");
  terminal.follow(shipping);
});
