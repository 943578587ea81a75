import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** Small files that take long, or wait long. Started last, one of them would leave a core idle. */
const LONG = /\/(page|eval|busy|random|package|process|streaming|history|client)\.test\.ts$/;

class LongFilesFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => LONG.test(moduleId);
    return (await super.sort(files)).sort((a, b) => isLong(b) - isLong(a));
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/clean-environment.ts", "test/support/clean-heap.ts"],
    // No module holds state, so files can share a worker and load Bolt and the SDK once.
    isolate: false,
    // Tests wait for sockets and child processes, so the default of one worker on two cores leaves one idle.
    maxWorkers: Math.max(3, Math.min(8, availableParallelism())),
    sequence: { sequencer: LongFilesFirst },
    // Every core is busy, so V8's background threads take their time from the tests. These give them less to do.
    execArgv: [
      "--no-turbo-inlining",
      "--no-flush-bytecode",
      "--single-threaded-gc",
      "--min-semi-space-size=64",
      "--max-semi-space-size=64",
      "--initial-old-space-size=512",
    ],
    experimental: { fsModuleCache: true },
    testTimeout: 20_000,
    hookTimeout: 20_000,
  },
});
