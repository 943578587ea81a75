import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // No module holds state, so files can share a worker and load Bolt and the SDK once.
    isolate: false,
    // Tests wait for sockets and child processes, so the default of one worker on two cores leaves one idle.
    maxWorkers: Math.max(3, Math.min(8, availableParallelism())),
    testTimeout: 20_000,
    hookTimeout: 20_000,
  },
});
