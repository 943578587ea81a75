import { isExecution } from "../../actions/executions.ts";
import { Executor } from "../../actions/executor.ts";
import { QUEUE_PER_SLOT } from "../../agent/claude.ts";
import { DamagedRow, parseStored } from "../../db/stored-json.ts";
import { InputError } from "../../messages/input-error.ts";
import { PostError } from "../../outbox/poster.ts";
import { tell } from "../../outbox/posts.ts";
import { MINUTE, SECOND } from "../../plumbing/durations.ts";
import { holdUntil } from "../../queue/holding.ts";
import { inboundSchema } from "../../queue/inbox.ts";
import { completeJob, deferJob, type Job, LeaseLost, LONGEST_WAIT } from "../../queue/jobs.ts";
import type { JobHandler } from "../../queue/worker.ts";
import { saying } from "../reply/sentences.ts";
import { TaskRecord } from "../tasks/task-record.ts";
import { ResultRecord } from "./result-record.ts";
import { takeTurn } from "./turn.ts";
import type { TurnContext } from "./turn-context.ts";
import { TurnRecord } from "./turn-record.ts";

const MAX_ATTEMPTS = 3;
const SLACK_PATIENCE = 10 * MINUTE;
/** Room for more turns than can run or wait for the model, so that a plain phrase, which needs none, always finds some. */
const SPARE_TURNS = 100;

/** Runs turns, one at a time in each thread, and sees that none ends in silence. Confirmed actions run here too. */
export class Inbox implements JobHandler {
  readonly queue = "inbox";
  readonly concurrency: number;
  /** Scheduled tasks leave half of the model to people. */
  readonly backgroundConcurrency: number;

  constructor(private readonly deps: TurnContext) {
    this.concurrency = deps.config.NUDGE_MODEL_CONCURRENCY * (1 + QUEUE_PER_SLOT) + SPARE_TURNS;
    this.backgroundConcurrency = Math.ceil(deps.config.NUDGE_MODEL_CONCURRENCY / 2);
  }

  async run(job: Job, signal: AbortSignal): Promise<void> {
    const { workspace, kinds, log, metrics } = this.deps;
    if (isExecution(job)) return new Executor(workspace, kinds, log, metrics).run(job, signal);
    const { store } = workspace;
    // A scheduled task is queued just ahead of its second.
    await holdUntil(job.created_at, store.now);
    const record = this.#open(job);
    if (!record) {
      return store.transaction(async (tx) => {
        await completeJob(tx.db, job);
        await tell(tx, job.user_id, { key: "turn.gaveUp" });
      });
    }
    if (job.attempts > MAX_ATTEMPTS) return record.finish(saying("turn.gaveUp"));

    const started = performance.now();
    try {
      if (record instanceof TaskRecord) await record.rejoin();
      await takeTurn(this.deps, record, signal);
    } catch (error) {
      if (error instanceof InputError) return await record.finish({ markdown: "", closing: [error.reason] });
      const waitsForSlack = error instanceof PostError && store.now() - job.created_at < SLACK_PATIENCE;
      if (signal.reason instanceof LeaseLost || !(signal.aborted || waitsForSlack)) throw error;
      const wait = waitsForSlack && !signal.aborted ? (error.retryAfter ?? 3 * SECOND) : 0;
      // A shutdown or a failure of Slack's is no fault of the turn's, so it doesn't count as an attempt.
      return await deferJob(store.db, job, store.now() + Math.min(wait, LONGEST_WAIT), { attempts: job.attempts - 1 });
    }
    log.info({ thread: job.lane, user: job.user_id, ms: Math.round(performance.now() - started) }, "turn ended");
  }

  /** Undefined if the row can't be read. */
  #open(job: Job): TurnRecord | undefined {
    try {
      const { store } = this.deps.workspace;
      const inbound = parseStored(inboundSchema, job.payload);
      if (inbound.results) return new ResultRecord(store, job, inbound);
      return inbound.task ? new TaskRecord(store, job, inbound, inbound.task) : new TurnRecord(store, job, inbound);
    } catch (error) {
      if (!(error instanceof DamagedRow)) throw error;
      this.deps.log.error({ err: error, job: job.seq }, "unreadable request");
      return undefined;
    }
  }
}
