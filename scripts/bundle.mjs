import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

const prologue = '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename).href;';

const commonJs = {
  banner: { js: prologue },
  define: { "import.meta.url": "moduleUrl" },
  supported: { "dynamic-import": false },
};

/** @type {Record<"esm" | "cjs" | "launched", import("esbuild").BuildOptions>} */
const formats = {
  // Bundled CommonJS dependencies call `require`.
  esm: {
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  },
  cjs: commonJs,
  // One function, which src/cli/launcher.ts compiles and calls. Its text stays in memory, so it is short.
  launched: {
    ...commonJs,
    minifyWhitespace: true,
    lineLimit: 200,
    banner: { js: `(function (require, __filename) {${prologue}` },
    footer: { js: "})" },
  },
};

/**
 * Bundles `entry` and its dependencies into `outfile`. Both are relative to the package root.
 * @param {string} entry
 * @param {string} outfile
 * @param {keyof typeof formats} format
 */
export function bundle(entry, outfile, format) {
  return build({
    absWorkingDir: root,
    entryPoints: [entry],
    outfile,
    format: format === "esm" ? "esm" : "cjs",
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
