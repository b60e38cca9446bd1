// Programs that use published libraries. The first line of each names its Debian package and jar.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { listSources } from "../../src/load/source-files.ts";
import { packageRoot } from "../../src/system/package-paths.ts";
import { temporaryFolder } from "../support/files.ts";
import { janet, runJanet, runJolt } from "../support/processes.ts";

const programs = listSources([join(packageRoot, "fixtures", "libraries")]).map((file) => {
  const [, debianPackage, jarName = ""] = /^;; needs: (\S+) (\S+)/.exec(readFileSync(file, "utf8")) ?? [];
  const jar = join(process.env.JOLT_TEST_JARS ?? "/usr/share/java", jarName);
  return { file, name: basename(file, ".clj"), jar, debianPackage, isInstalled: existsSync(jar) };
});

const missing = programs.filter(({ isInstalled }) => !isInstalled).map(({ debianPackage }) => debianPackage);
if (missing.length > 0)
  process.stderr.write(`SKIPPING ${missing.length} library programs: apt-get install ${missing.join(" ")}\n`);

for (const { file, name, jar, isInstalled } of programs) {
  const success = { status: 0, stdout: readFileSync(file.replace(/\.clj$/, ".out"), "utf8"), stderr: "" };
  describe.skipIf(!isInstalled)(name, () => {
    test.skipIf(!janet)("compiled, and run by janet alone", () => {
      const out = temporaryFolder();
      expect(runJolt(["compile", file, "--path", jar, "-o", out])).toMatchObject({ status: 0 });
      expect(runJanet([join(out, `${name}.janet`)])).toEqual(success);
    });

    test("interpreted", () => {
      expect(runJolt(["run", "--engine", "interpreter", "--path", jar, file])).toEqual(success);
    });
  });
}
