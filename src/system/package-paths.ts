import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackageRoot(directory: string): string {
  const isRoot = existsSync(join(directory, "package.json")) || dirname(directory) === directory;
  return isRoot ? directory : findPackageRoot(dirname(directory));
}

export const packageRoot: string = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

export const builtLibraryPath: string = join(packageRoot, "dist", "library", "library.records");
