import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

const janets = process.env.JOLT_TEST_JANETS?.split(delimiter).filter(Boolean) ?? [];
const projects = janets.map((janet) => ({
  extends: true as const,
  test: { name: janet, env: { JOLT_JANET: janet } },
}));

/** Vitest takes a small file for a quick one. The fixtures are the longest, and would end up running alone. */
class FixturesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (/\/fixtures-[^/]*$/.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // The tests change directory, start processes and send signals, which threads cannot.
    pool: "forks",
    // Loading and warming up the compiler once for each file would take longer than most files do.
    isolate: false,
    maxWorkers: "100%",
    sequence: { sequencer: FixturesFirst },
    // The tests leave the user's own cache alone.
    env: { JOLT_CACHE: fileURLToPath(new URL("dist/test-cache", import.meta.url)) },
    testTimeout: 60_000,
    ...(projects.length > 0 && { projects }),
  },
});
