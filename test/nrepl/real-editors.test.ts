import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/system/package-paths.ts";
import { cider, conjure } from "../support/editors.ts";
import { editedProject, startNrepl } from "../support/nrepl.ts";
import { engines } from "../support/processes.ts";

const driver = (name: string): string => join(packageRoot, "fixtures", "editors", name);

/** What the driver printed, by the label of each step. */
async function drive(command: string, args: string[]): Promise<Record<string, string>> {
  const { cwd, port } = await startNrepl(engines[0] as string, editedProject);
  const env = { NREPL_PORT: String(port), XDG_STATE_HOME: cwd, LC_ALL: "C.UTF-8" };
  const { stdout } = await execa(command, args, { cwd, env, stdin: "ignore", timeout: 50_000 });
  return Object.fromEntries(
    [...stdout.matchAll(/^== (.*)\n((?:(?!== ).*\n?)*)/gm)].map(([, label, text]) => [label, text]),
  );
}

const containing = (parts: Record<string, string>) =>
  Object.fromEntries(Object.entries(parts).map(([label, part]) => [label, expect.stringContaining(part)]));

test.skipIf(!cider)("CIDER", async () => {
  expect(await drive("emacs", [...(cider ?? []), "-l", driver("cider.el")])).toMatchObject(
    containing({
      value: "[:from-user-clj 8]",
      classpath: "(src test lib é.jar)",
      endless: "truncated",
      pretty: "19),\n :b (0",
      macroexpand: "(if a (do b))",
      apropos: "app.core/scale",
      jar: "(defn helper",
      tests: "Ran 3 assertions, in 3 test functions\n1 failures\n1 errors",
      undef: "nil",
      refreshed: "40",
      error: "Error compiling",
      jump: "(oops 1)",
    }),
  );
});

test.skipIf(!conjure)("Conjure", async () => {
  expect(await drive("nvim", ["--headless", "--clean", "-n", "-l", driver("conjure.lua")])).toMatchObject(
    containing({
      value: "[:from-user-clj 8]",
      endless: " 499\n ...)",
      pretty: "19),\n :b (0",
      macroexpand: "(if a (do b))",
      refresh: "app.core-test",
      tests: "2 failures, 1 errors.",
      completion: "scale",
      jar: "(defn helper",
    }),
  );
});
