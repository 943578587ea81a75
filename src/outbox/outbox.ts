import { audit } from "../db/audit.ts";
import type { Store, Tx } from "../db/store.ts";
import { DamagedRow, parseStored, unlessDamaged } from "../db/stored-json.ts";
import type { Log } from "../log.ts";
import type { Metrics } from "../metrics.ts";
import { isDm } from "../place.ts";
import { SECOND } from "../plumbing/durations.ts";
import { TIMER_ERROR } from "../queue/holding.ts";
import { completeJob, deferJob, type Job, type JobRow, LeaseLost, LONGEST_WAIT } from "../queue/jobs.ts";
import { backoff, type JobHandler } from "../queue/worker.ts";
import { Attempt, report, type Sent } from "./attempt.ts";
import { Pacer } from "./pacer.ts";
import { type Draw, PostError, type Posted, type Poster } from "./poster.ts";
import { addPosts, dueAtOf, type Post, postSchema, stored, tell } from "./posts.ts";
import { createRecorder } from "./record.ts";

/** How long Slack gets to show a post whose outcome is unknown, before we look for it. */
const SETTLING = { scheduled: 10 * SECOND, other: 3 * SECOND };

/** Sends each post once, whatever Slack does. */
export class Outbox implements JobHandler {
  readonly queue = "outbox";
  readonly concurrency = 100;
  readonly backgroundConcurrency = 25;
  readonly #pacer: Pacer;
  readonly #record: ReturnType<typeof createRecorder>;

  readonly gate = {
    closed: () => this.#pacer.closed(),
    admit: ({ paced_by }: JobRow) => paced_by === null || this.#pacer.begin(paced_by),
  };

  constructor(
    private readonly store: Store,
    private readonly poster: Poster,
    private readonly draw: Draw,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {
    this.#pacer = new Pacer(store.now);
    this.#record = createRecorder(store);
  }

  /** Only a damaged row is given up. After any other error the worker logs it, and the post is tried again. */
  async run(job: Job): Promise<void> {
    try {
      await this.#send(job, postOf(job));
    } catch (error) {
      if (!(error instanceof DamagedRow)) throw error;
      this.log.error({ err: error, job: job.seq, lane: job.lane }, "unreadable post");
      await this.store.transaction(async (tx) => {
        await completeJob(tx.db, job);
        await audit(tx, { action: "unreadable", subject: job.lane });
        await tell(tx, job.user_id, { key: "post.damaged" });
      });
    }
  }

  async #send(job: Job, post: Post): Promise<void> {
    const attempt = new Attempt(job, { store: this.store, poster: this.poster, draw: this.draw, pacer: this.#pacer });
    let sent: Sent | undefined;
    try {
      sent = await attempt.send(post);
    } catch (error) {
      if (!(error instanceof PostError)) throw error;
      return await this.#fail(job, post, error, attempt.mayHavePosted);
    } finally {
      if (job.paced_by) this.#wakeIn(this.#pacer.end(job.paced_by));
    }
    // Slack reports no error for a reply to a deleted message: it shows it to the whole channel.
    if (sent && post.place.threadTs && !sent.threadTs && !isDm(sent.channel)) return this.#takeBack(job, post, sent);
    const dueAt = dueAtOf(post);
    if (sent && dueAt !== undefined) {
      const lateMs = this.store.now() - dueAt;
      this.metrics.lateness.observe(lateMs / SECOND);
      this.log.info({ delivery: post.id, lateMs }, "reminder delivered");
    }
    await this.#record({ job, post, sent });
  }

  async #fail(job: Job, post: Post, error: PostError, mayHavePosted: boolean): Promise<void> {
    const { kind, code, retryAfter } = error;
    const isScheduled = dueAtOf(post) !== undefined;
    this.metrics.failures.inc({ source: "slack", kind });
    this.log.warn({ post: post.id, what: post.kind, channel: post.place.channel, kind, code }, "post failed");

    if (kind === "gone" || kind === "refused") {
      const hasFallback = post.place.channel !== post.user || post.place.responseUrl;
      if (hasFallback && post.kind !== "retract") return this.store.transaction((tx) => this.#redirect(tx, job, post));
      if (kind === "gone" || !isScheduled) {
        this.log.error({ post: post.id, what: post.kind, user: post.user, code }, "post given up");
        return this.store.transaction(async (tx) => {
          await completeJob(tx.db, job);
          await audit(tx, { action: "undeliverable", subject: post.id });
          // They were told that it is on its way.
          if (post.kind === "upload")
            await tell(tx, post.user, { key: "files.uploadFailed", values: { name: post.name } });
        });
      }
    }
    const settling = isScheduled ? SETTLING.scheduled : SETTLING.other;
    const wait = Math.min(retryAfter ?? (kind === "unknown" ? settling : backoff(job.attempts)), LONGEST_WAIT);
    await deferJob(this.store.db, job, this.store.now() + wait, { progress: report(job, mayHavePosted) });
    this.#wakeIn(wait);
  }

  async #takeBack(job: Job, post: Post, { channel, ts }: Posted): Promise<void> {
    await this.store.transaction(async (tx) => {
      await addPosts(tx, [{ kind: "retract", ts, place: { channel }, user: post.user }]);
      // A job that was voided meanwhile needs no other place, but its post must still go.
      await this.#redirect(tx, job, post).catch((error) => {
        if (!(error instanceof LeaseLost)) throw error;
      });
    });
  }

  async #redirect(tx: Tx, job: Job, post: Post): Promise<void> {
    const payload = JSON.stringify({ ...post, place: { channel: post.user }, redirected: true } satisfies Post);
    await deferJob(tx.db, job, 0, { payload, progress: report(job, false), paced_by: job.paced_by && post.user });
  }

  #wakeIn(ms: number): void {
    if (ms > 0) setTimeout(() => this.store.emit("outbox"), ms + TIMER_ERROR).unref();
  }
}

/** A scheduled post outlives damage to its payload: the job's own columns say enough to send it by DM. */
function postOf({ payload, subject, lane, user_id: user, created_at }: Job): Post {
  const read = () => parseStored(postSchema, payload);
  if (subject === null) return read();
  const byDm = { place: { channel: user }, user, redirected: true };
  return unlessDamaged(read) ?? { kind: "send", id: lane, content: stored(subject), dueAt: created_at, ...byDm };
}
