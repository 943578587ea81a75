import { QUEUE_PER_SLOT } from "../../agent/claude.ts";
import type { Store, Tx } from "../../db/store.ts";
import type { Log } from "../../log.ts";
import { InputError } from "../../messages/input-error.ts";
import type { Metrics } from "../../metrics.ts";
import { SECOND } from "../../plumbing/durations.ts";
import { oneAtATime } from "../../plumbing/one-at-a-time.ts";
import { unlessAborted } from "../../plumbing/unless-aborted.ts";
import { isBackground, type Job } from "../../queue/jobs.ts";
import { addSpending, type DailyLimits, findSpent } from "./daily.ts";
import { heldByOthers, hold, release } from "./holds.ts";
import { costOf, type ModelCall, recordCalls } from "./model-calls.ts";

/** Another replica's call ends without a word to this one. */
const LOOK_AGAIN_AFTER = SECOND / 4;
/** A request's size doesn't show what its searches will bring in, so the first calls of a burst are taken to cost this. */
const UNKNOWN_COST = 500_000;
/** Cheap calls end first, so it takes many of them to show that a burst is cheap. */
const EASING = 0.95;

interface Waiter {
  job: Job;
  estimate: number;
  admit(): void;
  refuse(error: unknown): void;
}

/** People go before scheduled tasks, and a turn that has begun before one that came later. */
const inOrder = ({ job: a }: Waiter, { job: b }: Waiter) => a.priority - b.priority || a.seq - b.seq;

/**
 * Keeps calls that run at once within the daily budget. Each sets aside more than it is likely to cost, and then pays
 * what it did cost. A call waits while the rest is set aside, and is refused, with an `InputError`, only once it is spent.
 */
export class Budget {
  readonly #waiting = new Set<Waiter>();
  #lookAgain: NodeJS.Timeout | undefined;
  /** The calls that are waiting or running. */
  #unfinished = 0;
  /** The least that a call sets aside. It follows the costliest recent call. */
  #expected = 0;

  constructor(
    private readonly store: Store,
    private readonly limits: DailyLimits & { NUDGE_MODEL_CONCURRENCY: number },
    private readonly metrics: Metrics,
    private readonly log: Log,
  ) {}

  get isSwamped(): boolean {
    return this.#waiting.size >= this.limits.NUDGE_MODEL_CONCURRENCY * QUEUE_PER_SLOT;
  }

  /** Runs `call` at the expense of the job's owner. It reports each attempt that was billed, even one that failed. */
  async spend<Result>(
    job: Job,
    estimate: number,
    signal: AbortSignal,
    call: (report: (used: ModelCall) => void) => Promise<Result>,
  ): Promise<Result> {
    if (this.#unfinished++ === 0) this.#expected = UNKNOWN_COST;
    const calls: ModelCall[] = [];
    try {
      await this.#reserve(job, estimate, signal);
      return await call((used) => void calls.push(used)).finally(() =>
        // An answer that is paid for is not thrown away because counting it failed.
        this.#settle(job, calls).catch((err) => this.log.error({ err }, "tokens not counted")),
      );
    } finally {
      this.#unfinished--;
    }
  }

  async #reserve(job: Job, estimate: number, signal: AbortSignal): Promise<void> {
    const waiter: Waiter = { job, estimate, admit() {}, refuse() {} };
    const admitted = new Promise<void>((admit, refuse) => Object.assign(waiter, { admit, refuse }));
    this.#waiting.add(waiter);
    void this.#admitWaiting();
    await unlessAborted(admitted, signal).finally(() => this.#waiting.delete(waiter));
  }

  readonly #admitWaiting = oneAtATime(async () => {
    clearTimeout(this.#lookAgain);
    // Someone whose own share is set aside holds up nobody else.
    const atTheirShare = new Set<string>();
    for (const waiter of [...this.#waiting].sort(inOrder)) {
      if (atTheirShare.has(waiter.job.user_id) || !this.#waiting.has(waiter)) continue;
      const obstacle = await this.#answer(waiter);
      if (obstacle === "turn.budgetSpent") break;
      if (obstacle) atTheirShare.add(waiter.job.user_id);
    }
    if (this.#waiting.size > 0) this.#lookAgain = setTimeout(this.#admitWaiting, LOOK_AGAIN_AFTER);
  });

  /** Admits or refuses a call, or returns the limit that it must go on waiting for. */
  async #answer(waiter: Waiter) {
    try {
      const obstacle = await this.store.transaction((tx) => this.#tryToHold(tx, waiter));
      if (obstacle) return obstacle;
      waiter.admit();
    } catch (error) {
      waiter.refuse(error);
    }
    this.#waiting.delete(waiter);
    return undefined;
  }

  /** Returns the limit that other calls' holds would reach, or else makes the hold. */
  async #tryToHold(tx: Tx, { job, estimate }: Waiter) {
    const paid = await addSpending(tx.db, job.user_id, tx.now, 0);
    const spent = findSpent(paid, this.limits);
    if (spent) throw new InputError(spent);
    const held = await heldByOthers(tx, job);
    // Scheduled tasks leave half of what remains to people.
    const weight = isBackground(job) ? 2 : 1;
    const promised = {
      workspace: paid.workspace + held.workspace * weight,
      person: paid.person + held.person * weight,
    };
    const obstacle = findSpent(promised, this.limits);
    if (!obstacle) await hold(tx, job, Math.max(estimate, this.#expected));
    return obstacle;
  }

  async #settle(job: Job, calls: ModelCall[]): Promise<void> {
    const cost = calls.reduce((sum, used) => sum + costOf(used), 0);
    if (cost > 0) this.#expected = Math.max(cost, Math.floor(this.#expected * EASING));
    for (const { searches: _, ...tokens } of calls) {
      this.metrics.modelCalls.inc();
      for (const [kind, count] of Object.entries(tokens)) this.metrics.tokens.inc({ kind }, count);
    }
    await this.store.transaction(async (tx) => {
      await addSpending(tx.db, job.user_id, tx.now, cost);
      if (calls.length > 0) await recordCalls(tx, job.user_id, calls);
      await release(tx, job);
    });
    void this.#admitWaiting();
  }
}
