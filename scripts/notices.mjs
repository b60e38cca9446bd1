// The licence notices of the packages that the bundles hold.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./bundle.mjs";

/** @param {string} folder */
function noticeOf(folder) {
  const read = (/** @type {string} */ name) => readFileSync(join(root, folder, name), "utf8").trim();
  const { name, version, license, author } = JSON.parse(read("package.json"));
  const texts = readdirSync(join(root, folder))
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map(read);
  if (texts.length === 0 && !license) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  const stated = `Licence: ${license}. Author: ${author?.name ?? author}.`;
  return [`${name} ${version}`, ...(texts.length > 0 ? texts : [stated])].join("\n\n");
}

/** @param {import("esbuild").BuildResult[]} bundles */
export function noticesOf(bundles) {
  const inputs = bundles.flatMap(({ metafile }) => Object.keys(metafile?.inputs ?? {}));
  const folders = new Set(
    inputs.flatMap((path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const notices = [...folders].sort().map(noticeOf);
  return `${["Jolt's bundles hold these packages.", ...notices].join(`\n\n${"-".repeat(80)}\n\n`)}\n`;
}
