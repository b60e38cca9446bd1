// Builds dist/. `--no-types` skips the declarations, and `--no-library` keeps the library as it is.
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bundle, root, runNode, runTypeScript } from "./bundle.mjs";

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
await Promise.all([
  bundle("src/cli/launcher.ts", "dist/jolt.cjs", "cjs"),
  bundle("src/cli/main.ts", "dist/cli.cjs", "cjs"),
  bundle("src/session/worker.ts", "dist/session.cjs", "cjs"),
  bundle("src/dependencies/resolver.ts", "dist/resolver.cjs", "cjs"),
  bundle("src/project/large-stack-process.ts", "dist/large-stack.cjs", "cjs"),
  bundle("src/index.ts", "dist/index.js", "esm"),
]).catch(() => process.exit(1));

if (wants("library")) stopOnFailure(await runTypeScript("src/library/build.ts"));

if (wants("types")) {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  stopOnFailure(runNode([compiler, "--project", join(root, "tsconfig.build.json")]));
}
