// Builds dist/. `--no-types` skips the declarations, and `--no-library` keeps the library as it is.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle, root, runNode, runTypeScript } from "./bundle.mjs";
import { noticesOf } from "./notices.mjs";

/** @param {string} part */
const wants = (part) => !process.argv.includes(`--no-${part}`);

/** @param {string} path */
const remove = (path) => rmSync(join(root, path), { recursive: true, force: true });

/** @param {number} status */
function stopOnFailure(status) {
  if (status !== 0) process.exit(status);
}

remove(wants("library") && wants("types") ? "dist" : "dist/code-cache");

// esbuild has already printed whatever went wrong.
const bundles = await Promise.all([
  bundle("src/cli/launcher.ts", "dist/jolt.cjs", "cjs"),
  bundle("src/cli/main.ts", "dist/cli.cjs", "launched"),
  bundle("src/session/worker.ts", "dist/session.cjs", "launched"),
  bundle("src/dependencies/resolver.ts", "dist/resolver.cjs", "cjs"),
  bundle("src/compile/large-stack-process.ts", "dist/large-stack.cjs", "cjs"),
  bundle("src/interpreter/process-keeper.ts", "dist/process-keeper.cjs", "cjs"),
  bundle("src/index.ts", "dist/index.js", "esm"),
]).catch(() => process.exit(1));
writeFileSync(join(root, "dist", "NOTICES.txt"), noticesOf(bundles));

if (wants("library")) stopOnFailure(await runTypeScript("src/library/build.ts"));

if (wants("types")) {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  stopOnFailure(runNode([compiler, "--project", join(root, "tsconfig.build.json")]));
}

// The first use of a command stores its bytecode, so a full build makes that use itself. A failure here costs only time.
if (wants("types")) {
  const folder = mkdtempSync(join(tmpdir(), "jolt-build-"));
  writeFileSync(join(folder, "first.clj"), "(ns first) (defn f [[x]] (for [y x] {:y (inc y)})) (f [[1]])");
  const options = { cwd: folder, env: { ...process.env, JOLT_CACHE: folder } };
  // Only the functions that have run are stored, so the compiler gets programs that use most of it.
  for (const args of [
    ["run", "first.clj"],
    ["compile", join(root, "examples")],
  ])
    spawnSync(process.execPath, [join(root, "dist", "jolt.cjs"), ...args], options);
  rmSync(folder, { recursive: true, force: true });
}
