import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

/** A long file that started last would leave a core idle. And a worker starts processes faster while it is small. */
const FIRST = [
  "faults/process",
  "cli/commands",
  "mcp/set-up",
  "playground/playground",
  "mcp/client",
  "company/providers",
  "mcp/actions",
  "mcp/misled-model",
  "company/network",
  "conversation/streaming",
  "store/upgrade/busy",
  "changes/teams/chases",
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
