import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/**
 * The browser keeps more than one core busy, so the files that mostly wait run beside it.
 * Then come the long ones, since one that started last would leave a core idle.
 */
const FIRST = [
  "playground/page",
  "faults/process",
  "conversation/streaming",
  "mcp/client",
  "store/upgrade/busy",
  "changes/teams/chases",
  "mcp/actions",
];

class Sequencer extends BaseSequencer {
  async sort(files) {
    const first = FIRST.flatMap((name) => files.filter(({ moduleId }) => moduleId.endsWith(`/test/${name}.test.ts`)));
    return [...new Set([...first, ...(await super.sort(files))])];
  }
}

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/clean-environment.ts", "test/support/clean-heap.ts"],
    // No module keeps anything of a bot that has stopped, so files can share a worker and load Bolt and the SDK once.
    isolate: false,
    // The default leaves a core idle. A worker more than there are cores costs more to warm up than it gains.
    maxWorkers: Math.max(2, Math.min(8, availableParallelism())),
    sequence: { sequencer: Sequencer },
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
