import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // The tests change directory, start processes and send signals, which threads cannot.
    pool: "forks",
    maxWorkers: "100%",
    // The tests leave the user's own cache alone.
    env: { JOLT_CACHE: fileURLToPath(new URL("dist/test-cache", import.meta.url)) },
    testTimeout: 60_000,
  },
});
