import { audit } from "../../db/audit.ts";
import type { Store, Tx } from "../../db/store.ts";
import type { Message, MessageKey } from "../../messages/message.ts";
import { addPosts } from "../../outbox/posts.ts";
import { isDm } from "../../place.ts";
import { HOUR, MINUTE } from "../../plumbing/durations.ts";
import { oneLine } from "../../plumbing/text.ts";
import { giveWay } from "../../queue/giving-way.ts";
import type { Inbound } from "../../queue/inbox.ts";
import { deferJob, type Job } from "../../queue/jobs.ts";
import { updateThread } from "../../queue/threads.ts";
import { type FailedRun, RETRY_TASK } from "../../reminders/actions/retry-task.ts";
import { isChannelPost } from "../../reminders/spec.ts";
import { latestSeq } from "../history/history.ts";
import { NO_REPLY, type Reply } from "../reply/sentences.ts";
import { type TurnProgress, TurnRecord } from "../turn/turn-record.ts";
import { rejoinThread } from "./rejoining.ts";
import { nextTry, SETBACKS, type Setback } from "./setbacks.ts";

/** A scheduled task's turn. Nobody is there to "send that again", so it waits and tries again by itself. */
export class TaskRecord extends TurnRecord {
  readonly #task: NonNullable<Inbound["task"]>;

  constructor(store: Store, job: Job, inbound: Inbound, task: NonNullable<Inbound["task"]>) {
    super(store, job, inbound);
    this.#task = task;
  }

  /** Catches up with what was said while it waited. It must come before any `save`, which moves `lastSeq` past that. */
  async rejoin(): Promise<void> {
    const { firstSeq, lastSeq = 0 } = this.progress;
    if (firstSeq === undefined) return;
    await this.write(async (tx, progress) => {
      if ((await latestSeq(tx.db, this.inbound.threadId)) <= lastSeq) return;
      await rejoinThread(tx, this.inbound, progress);
      await this.save(tx, progress);
    });
  }

  override async save(tx: Tx, progress: TurnProgress, reply?: Reply): Promise<void> {
    if (!reply) progress.lastSeq = await latestSeq(tx.db, this.inbound.threadId);
    const opening: Message = { key: "task.heading", values: { task: oneLine(this.inbound.text, 200) } };
    return super.save(tx, progress, reply && { ...this.#sayingIfLate(reply, progress), opening });
  }

  override finish(reply: Reply): Promise<void> {
    const [setback] = reply.closing.flatMap(({ key }) => SETBACKS[key] ?? []);
    return this.write((tx, progress) => {
      if (!setback) return this.save(tx, progress, reply);
      const until = setback.waitsFor && nextTry(this.job.created_at, tx.now);
      return until ? this.#postpone(tx, progress, setback, until) : this.#giveUp(tx, progress, setback.reason);
    });
  }

  async #postpone(tx: Tx, progress: TurnProgress, { waitsFor }: Setback, until: number): Promise<void> {
    const { job } = this;
    progress.hasWaited = true;
    progress.isAdmitted ||= waitsFor === "model";
    // This locks the thread, so that a message that comes just now is not left behind the task.
    await updateThread(tx.db, job.lane, { active_at: tx.now });
    await deferJob(tx.db, job, until, { attempts: job.attempts - 1, progress: JSON.stringify(progress) });
    await giveWay(tx.db, job.queue, job.lane);
  }

  async #giveUp(tx: Tx, progress: TurnProgress, reason: MessageKey): Promise<void> {
    const { user, text, place: usual } = this.inbound;
    const { reminderId } = this.#task;
    // A whole channel has no use for it.
    const place = isChannelPost({ place: usual }) ? { channel: user } : usual;
    const message: Message = { key: "task.notRun", values: { task: oneLine(text, 200), reason: { key: reason } } };
    const value: FailedRun = { reminderId, failedAt: tx.now };
    const button = { label: { key: "task.tryAgain" }, action: RETRY_TASK, value } as const;
    await super.save(tx, progress, NO_REPLY);
    await addPosts(tx, [
      { kind: "send", content: { type: "notice", message, ping: !isDm(place.channel), button }, place, user },
    ]);
    await audit(tx, { action: "task failed", subject: reminderId });
  }

  #sayingIfLate(reply: Reply, { hasWaited }: TurnProgress): Reply {
    const late = this.job.claimedAt - this.#task.dueAt;
    if (!reply.markdown || (!hasWaited && late <= MINUTE)) return reply;
    const apology: Message =
      late < 2 * HOUR
        ? { key: "task.lateMinutes", values: { minutes: Math.floor(late / MINUTE) } }
        : { key: "task.lateHours", values: { hours: Math.floor(late / HOUR) } };
    return { ...reply, closing: [...reply.closing, apology] };
  }
}
