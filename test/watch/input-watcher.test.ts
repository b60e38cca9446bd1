import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { InputWatcher } from "../../src/watch/input-watcher.ts";
import { Rebuilder } from "../../src/watch/rebuilder.ts";
import { readTree, temporaryFolder } from "../support/files.ts";

/** Runs `change` at the last moment before the system is asked to watch the path. */
function justBeforeWatching(path: string, change: () => void): void {
  const { watch } = fs;
  const spy = vi.spyOn(fs, "watch").mockImplementation((watched, ...rest) => {
    if (watched === path) change();
    return watch(watched, ...rest);
  });
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}

test("a source that appears after its folder is listed, and before it is watched, is compiled", async () => {
  const cwd = temporaryFolder({ "src/early.clj": "(ns early)" });
  const source = join(cwd, "src");
  justBeforeWatching(source, () => fs.writeFileSync(join(source, "late.clj"), "(ns late)"));

  const rebuilder = new Rebuilder({ cwd, paths: ["src"], outDir: "out" });
  const build = () => watcher.follow(rebuilder.build().inputs);
  const watcher = new InputWatcher([source], build, expect.unreachable);
  onTestFinished(() => watcher.close());
  build();
  const output = () => Object.keys(readTree(join(cwd, "out")));
  expect(output()).not.toContain("late.janet");
  await vi.waitFor(() => expect(output()).toContain("late.janet"), { timeout: 20_000 });
});
