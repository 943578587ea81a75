// graphile-worker with its batching on, polling twenty times as often as it does by default.
import { Logger, run } from "graphile-worker";
import pg from "pg";
import { client, config, serve, type TimedPost } from "./child.ts";

const pgPool = new pg.Pool({ connectionString: config.DATABASE_URL, max: 25 });
const fail = (error: Error) => {
  throw error;
};
pgPool.on("error", fail).on("connect", (connection) => connection.on("error", fail));
const runner = await run({
  pgPool,
  logger: new Logger(() => () => {}),
  taskList: { post: async (args) => void (await client.chat.postMessage(args as TimedPost["args"])) },
  preset: {
    worker: {
      concurrentJobs: 24,
      pollInterval: 100,
      localQueue: { size: 500 },
      completeJobBatchDelay: 0,
      failJobBatchDelay: 0,
    },
  },
});

await client.auth.test();
serve(async (posts: TimedPost[]) => {
  for (const { at, args } of posts) await runner.addJob("post", args, { runAt: new Date(at) });
});
