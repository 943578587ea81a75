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

// The backlog is copied from one real job, as the bot's is from real reminders.
await runner.addJob("post", {}, { runAt: new Date("2100-01-01") });
await pgPool.query(
  `insert into graphile_worker._private_jobs (task_id, payload, run_at)
   select task_id, payload, now() + interval '2 days' + n * interval '30 seconds'
   from graphile_worker._private_jobs, generate_series(2, $1) n`,
  [process.env.PENDING],
);
await pgPool.query("vacuum analyze graphile_worker._private_jobs");

await client.auth.test();
serve(async (posts: TimedPost[]) => {
  for (const { at, args } of posts) await runner.addJob("post", args, { runAt: new Date(at) });
});
