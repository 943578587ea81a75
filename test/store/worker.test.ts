import { pino } from "pino";
import { expect, onTestFinished, test, vi } from "vitest";
import { createMetrics } from "../../src/metrics.ts";
import { addJobs, completeJob } from "../../src/queue/jobs.ts";
import { Worker } from "../../src/queue/worker.ts";
import { gate } from "../support/claude.ts";
import { waitFor } from "../support/waiting.ts";
import { openReplicas, rowsIn } from "./scene.ts";

/** A worker with room for three jobs, each of which lasts until `released` opens. */
async function startWorker() {
  const { one: store } = await openReplicas();
  const started = [];
  const released = gate();
  async function run(job) {
    started.push(job.lane);
    await released.opened;
    await completeJob(store.db, job);
  }
  const handler = { queue: "outbox", concurrency: 3, backgroundConcurrency: 1, run };
  const worker = new Worker(handler, store, pino({ level: "silent" }), createMetrics());
  await worker.start();
  onTestFinished(() => worker.stop(0));
  const add = (lane) => store.transaction((tx) => addJobs(tx, "outbox", [{ lane, user: "U1", payload: {} }]));
  return { store, worker, started, released, add };
}

test("a job is claimed in the transaction that adds it", async () => {
  const { store, started, released, add } = await startWorker();
  const transactions = vi.spyOn(store, "transaction");
  await add("a");
  await waitFor("the job to start", () => started.length > 0);
  expect(transactions).toHaveBeenCalledTimes(1);
  released.open();
});

test("a job whose transaction fails after the claim never runs, and the next does", async () => {
  const { store, started, released, add } = await startWorker();
  const claim = store.joiners.get("outbox");
  vi.spyOn(store.joiners, "get").mockReturnValueOnce((...parts) =>
    claim(...parts).then(() => Promise.reject(new Error("The disk is full"))),
  );
  await expect(add("undone")).rejects.toThrow("The disk is full");
  await add("next");
  await waitFor("a job to start", () => started.length > 0);
  expect(started).toEqual(["next"]);
  released.open();
});

test("jobs that are added at once take no more room than there is, and each runs once", async () => {
  const { store, worker, started, released, add } = await startWorker();
  const lanes = [..."abcdefghijkl"];
  await Promise.all(lanes.map(add));
  await worker.wake();
  expect(started).toHaveLength(3);
  released.open();
  await waitFor("the queue to empty", async () => (await rowsIn(store, "outbox")).length === 0);
  expect(started.toSorted()).toEqual(lanes);
});
