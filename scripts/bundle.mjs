import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** @type {Record<"esm" | "cjs", import("esbuild").BuildOptions>} */
const formats = {
  // Bundled CommonJS dependencies call `require`.
  esm: {
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  },
  cjs: {
    banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    define: { "import.meta.url": "moduleUrl" },
    supported: { "dynamic-import": false },
  },
};

/**
 * Bundles `entry` and its dependencies into `outfile`. Both are relative to the package root.
 * @param {string} entry
 * @param {string} outfile
 * @param {"esm" | "cjs"} format
 */
export function bundle(entry, outfile, format) {
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    format,
    bundle: true,
    metafile: true,
    platform: "node",
    target: "node20",
    // Keeps the location of node_modules out of the output.
    preserveSymlinks: true,
    logLevel: "warning",
    ...formats[format],
  });
}

/**
 * Runs a Node script with this process's streams, and returns its exit status.
 * @param {string[]} args
 */
export function runNode(args) {
  return spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
}

/**
 * Node 20 cannot run TypeScript, so this bundles `entry` first.
 * @param {string} entry
 * @param {string[]} args
 */
export async function runTypeScript(entry, args = []) {
  const script = join(root, "dist", `script-${process.pid}.mjs`);
  await bundle(entry, script, "esm");
  try {
    return runNode([script, ...args]);
  } finally {
    rmSync(script);
  }
}
