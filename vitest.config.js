import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/engine-notice.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // No module holds state, so files can share a worker and load Bolt and the SDK once.
    isolate: false,
    testTimeout: 20_000,
    hookTimeout: 20_000,
  },
});
