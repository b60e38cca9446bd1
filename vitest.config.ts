import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/global-setup.ts",
    // The tests change directory, start processes and send signals, which threads cannot.
    pool: "forks",
    maxWorkers: "100%",
    testTimeout: 60_000,
  },
});
