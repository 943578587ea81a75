import { setImmediate as nextLoop, setTimeout as sleep } from "node:timers/promises";
import type { Store, Tx } from "../db/store.ts";
import type { Log } from "../log.ts";
import type { Metrics } from "../metrics.ts";
import { MINUTE, SECOND } from "../plumbing/durations.ts";
import { oneAtATime } from "../plumbing/one-at-a-time.ts";
import {
  claimJobs,
  deferJob,
  expireLeases,
  isBackground,
  type Job,
  type JobRow,
  LeaseLost,
  type Queue,
  renewJobs,
} from "./jobs.ts";

/** What a queue does with its jobs. */
export interface JobHandler {
  queue: Queue;
  concurrency: number;
  /** How much of that background jobs may take. */
  backgroundConcurrency: number;
  /** Completes or defers the job. If it throws, the job is tried again later. */
  run(job: Job, signal: AbortSignal): Promise<void>;
  gate?: { closed(): string[] | "all"; admit(row: JobRow): boolean };
}

const CLAIM_SIZE = 64;

export function backoff(attempts: number): number {
  return Math.min(SECOND * 2 ** (attempts - 1), MINUTE / 2);
}

/** Claims a queue's jobs, keeps their leases, and runs them. One serves the inbox and one the outbox. */
export class Worker {
  readonly #held = new Map<number, { job: Job; abort: AbortController; finished: Promise<void> }>();
  #running = false;
  /** Set from a claim until its jobs have started. There is one at a time, so that each knows how much room is left. */
  #claiming: Promise<void> | undefined;

  constructor(
    private readonly handler: JobHandler,
    private readonly store: Store,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  async start(): Promise<void> {
    if (this.store.engine === "sqlite") await expireLeases(this.store.db, this.handler.queue);
    this.#running = true;
    this.store.on(this.handler.queue, this.wake);
    // A job that is claimed as it is added starts one commit sooner.
    this.store.joiners.set(this.handler.queue, (tx, committed) => this.#claimIn(tx, committed));
    await this.wake();
  }

  readonly wake: () => Promise<void> = oneAtATime(() => this.#claim().catch((error) => this.#report(error)));

  /** Extends all the leases in hand, and so aborts at once the jobs that have lost theirs. */
  readonly check = oneAtATime(() => this.#renew(0));

  /** Leaves new leases alone: most jobs end within a second, and a commit now would hold up the ones just due. */
  readonly renew = oneAtATime(() => this.#renew(SECOND));

  /** Lets the jobs in hand finish within `grace`, then aborts the rest and gives them back. */
  async stop(grace: number): Promise<void> {
    this.#running = false;
    await this.wake();
    const finishWithin = (ms: number) =>
      Promise.race([Promise.all([...this.#held.values()].map((held) => held.finished)), sleep(ms, 0, { ref: false })]);
    await finishWithin(grace);
    for (const { abort } of this.#held.values()) abort.abort();
    await finishWithin(SECOND / 2);
    for (const { job } of [...this.#held.values()]) await this.#release(job, this.store.now());
  }

  async #renew(leastAge: number): Promise<void> {
    const now = this.store.now();
    const held = [...this.#held.values()].filter(({ job }) => Math.abs(now - job.claimedAt) >= leastAge);
    if (held.length === 0 || !this.#running) return;
    const jobs = held.map(({ job }) => job);
    const kept = await this.store.transaction((tx) => renewJobs(tx, this.handler.queue, jobs));
    for (const { job, abort } of held) if (!kept.has(job.seq)) abort.abort(new LeaseLost());
  }

  async #claim(): Promise<void> {
    // Jobs that end together share one claim. A claim for each can starve the event loop until every call times out.
    await nextLoop();
    while (this.#claiming) await this.#claiming;
    if (!this.#running || this.#held.size >= this.handler.concurrency) return;
    const committed: Promise<void> = this.store.transaction(async (tx) => {
      if (this.#claiming) void this.wake();
      else await this.#claimIn(tx, committed);
    });
    await committed;
    await this.#claiming;
  }

  /** True if it has claimed any jobs. They start once the transaction has committed. */
  async #claimIn(tx: Tx, committed: Promise<unknown>): Promise<boolean> {
    const { queue, concurrency, backgroundConcurrency, gate } = this.handler;
    const room = concurrency - this.#held.size;
    if (!this.#running || this.#claiming || room <= 0) return false;
    const claim = claimJobs(tx, queue, {
      limit: Math.min(CLAIM_SIZE, room),
      backgroundLimit: backgroundConcurrency - [...this.#held.values()].filter(({ job }) => isBackground(job)).length,
      closed: gate?.closed() ?? [],
      // After a jump of the clock, a lease in our own hands can look expired.
      accept: (row) => !this.#held.has(row.seq) && (gate?.admit(row) ?? true),
    });
    this.#claiming = Promise.allSettled([claim, committed]).then(([claimed, commit]) => {
      this.#claiming = undefined;
      if (claimed.status === "rejected" || commit.status === "rejected") return;
      for (const job of claimed.value.jobs) this.#start(job);
      if (claimed.value.more) void this.wake();
    });
    return (await claim).jobs.length > 0;
  }

  #start(job: Job): void {
    const abort = new AbortController();
    this.#held.set(job.seq, { job, abort, finished: this.#run(job, abort.signal) });
  }

  async #run(job: Job, signal: AbortSignal): Promise<void> {
    try {
      await this.handler.run(job, signal);
    } catch (error) {
      await this.#giveBack(job, error, signal);
    }
    this.#held.delete(job.seq);
    void this.wake();
  }

  async #giveBack(job: Job, error: unknown, signal: AbortSignal): Promise<void> {
    if (error instanceof LeaseLost || signal.reason instanceof LeaseLost) return;
    this.#report(error, job);
    await this.#release(job, this.store.now() + backoff(job.attempts));
  }

  async #release(job: Job, until: number): Promise<void> {
    try {
      await deferJob(this.store.db, job, until);
    } catch {
      // The lease runs out, and the job is taken again then.
    }
  }

  #report(error: unknown, job?: Job): void {
    const { queue } = this.handler;
    this.metrics.failures.inc({ source: queue, kind: job ? "job" : "claim" });
    this.log.error({ err: error, queue, job: job?.seq, lane: job?.lane }, job ? "job failed" : "can't claim jobs");
  }
}
