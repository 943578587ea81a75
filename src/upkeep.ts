import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "./durations.ts";
import type { Log } from "./log.ts";
import type { Metrics } from "./metrics.ts";
import { oneAtATime } from "./one-at-a-time.ts";
import { createScheduler } from "./reminders/scheduler.ts";
import type { Services } from "./reminders/services.ts";
import { countJobs, QUEUES, rewindJobs } from "./store/jobs.ts";
import { prune } from "./store/prune.ts";
import type { Worker } from "./store/worker.ts";

const STALLED_AFTER = 30 * SECOND;

/** The work that the clock drives, and the health of it. Nothing here throws: a failure waits for the next round. */
export function createUpkeep(services: Services, workers: Worker[], historyDays: number, log: Log, metrics: Metrics) {
  const { store } = services;
  const report = (source: string) => (error: unknown) => {
    metrics.failures.inc({ source, kind: "error" });
    log.error({ err: error }, `${source} failed`);
  };

  const runScheduler = createScheduler(services);
  let firedAt = -Infinity;
  const fire = () =>
    runScheduler().then(
      () => {
        firedAt = performance.now();
      },
      (error) => {
        firedAt = -Infinity;
        report("scheduler")(error);
      },
    );
  store.on("scheduler", fire);

  let lastTick = Infinity;
  async function tick(): Promise<void> {
    const hasClockGoneBack = store.now() < lastTick;
    lastTick = store.now();
    if (hasClockGoneBack) await rewind();
    await Promise.all([fire(), ...workers.map((worker) => worker.tick().catch(report("leases")))]);
  }

  async function rewind(): Promise<void> {
    for (const queue of QUEUES) await store.transaction((tx) => rewindJobs(tx, queue)).catch(report("leases"));
  }

  const housekeep = oneAtATime(async () => {
    // Another replica's clock may have been the one that was ahead.
    await rewind();
    await prune(store, historyDays).catch(report("housekeeping"));
  });

  async function health() {
    const probe = store.db.selectFrom("reminders").select("id").limit(1).execute();
    const database = await Promise.race([
      probe.then(
        () => true,
        () => false,
      ),
      sleep(2 * SECOND, false, { ref: false }),
    ]);
    return { database, scheduler: performance.now() - firedAt < STALLED_AFTER };
  }

  async function readMetrics(): Promise<string> {
    for (const queue of QUEUES)
      metrics.queueDepth.set({ queue }, await countJobs(store.db, queue).catch(() => Number.NaN));
    return metrics.registry.metrics();
  }

  return { tick, housekeep, health, readMetrics };
}
