import pLimit from "p-limit";
import { z } from "zod";
import type { Store, Tx } from "../../db/store.ts";
import { parseStored } from "../../db/stored-json.ts";
import { messageSchema } from "../../messages/message.ts";
import { sendNote } from "../../notes/files.ts";
import { findNote } from "../../notes/queries.ts";
import { addPosts, type NewPost } from "../../outbox/posts.ts";
import { type Scope, scopeIn, spaceOf } from "../../place.ts";
import type { Inbound } from "../../queue/inbox.ts";
import { completeJob, type Job, LeaseLost, saveProgress } from "../../queue/jobs.ts";
import { updateThread } from "../../queue/threads.ts";
import { afterSomeWork, type Reply, saying } from "../reply/sentences.ts";
import { splitAnswer } from "../reply/split.ts";

/** Slack takes ten files with a message. */
const MOST_NOTICES = 10;

/** What a turn has done so far, kept with its job so that another worker can take it over. */
const progressSchema = z.object({
  /** Where the turn begins in the thread's history. */
  firstSeq: z.number().optional(),
  /** Where a scheduled task's turn ends so far. Whatever follows was said while it waited. */
  lastSeq: z.number().optional(),
  previewTs: z.string().optional(),
  hasCard: z.boolean().optional(),
  /** It made a private proposal in a channel, so from then on its words go by DM. */
  isSecret: z.boolean().optional(),
  /** It is a scheduled task that has been put off. */
  hasWaited: z.boolean().optional(),
  /** An earlier try counted towards its owner's turns, so this one doesn't. */
  isAdmitted: z.boolean().optional(),
  editedNotes: z.array(z.string()).default([]),
  /** Files that an earlier try edited before its messages were deleted. They are read-only, so no edit is made twice. */
  lockedNotes: z.array(z.string()).optional(),
  /** The id of a card that lacks a proposal which failed. If the model mends that proposal, it joins this card. */
  unfinishedCard: z.string().optional(),
  /** What to say of files that were left out. */
  notices: z.array(messageSchema).default([]),
});

export type TurnProgress = z.output<typeof progressSchema>;

export function progressOf({ progress }: Pick<Job, "progress">): TurnProgress {
  return parseStored(progressSchema, progress ?? "{}");
}

/** Every write of one turn. Each is a transaction that holds only while the turn still has its lease. */
export class TurnRecord {
  progress: TurnProgress;
  readonly scope: Scope;
  readonly #inOrder = pLimit(1);

  constructor(
    private readonly store: Store,
    readonly job: Job,
    readonly inbound: Inbound,
  ) {
    this.progress = { isSecret: inbound.isSecret, ...progressOf(job) };
    this.scope = scopeIn(inbound.place.channel, inbound.user);
  }

  /** Works on a copy of the progress, which counts only once the transaction has committed. End it with `save`. */
  write<Result>(work: (tx: Tx, progress: TurnProgress) => Promise<Result>): Promise<Result> {
    return this.#inOrder(async () => {
      const { result, progress } = await this.store.transaction(async (tx) => {
        const copy = structuredClone(this.progress);
        return { result: await work(tx, copy), progress: copy };
      });
      this.progress = progress;
      return result;
    });
  }

  /** Checks the lease, and stores how far the turn has got. A `reply`, even an empty one, ends the turn. */
  save(tx: Tx, progress: TurnProgress, reply?: Reply): Promise<void> {
    return reply ? this.#end(tx, progress, reply) : saveProgress(tx.db, this.job, progress);
  }

  finish(reply: Reply): Promise<void> {
    return this.write((tx, progress) => this.#end(tx, progress, reply));
  }

  /** Tells the thread only that the rest is by DM. */
  async goPrivate(tx: Tx, progress: TurnProgress): Promise<void> {
    if (progress.isSecret) return;
    progress.isSecret = true;
    const { place, user } = this.inbound;
    await this.#retractPreview(tx, progress);
    await addPosts(tx, [{ kind: "send", content: { type: "reply", ...saying("turn.privateCard") }, place, user }]);
  }

  /** Saves where the preview is, so that the reply can replace it. One that came too late is taken back. */
  async keepPreview(ts: string, isWanted: () => boolean): Promise<boolean> {
    const isKept = await this.write(async (tx, progress) => {
      if (!isWanted() || progress.isSecret) return false;
      progress.previewTs = ts;
      await this.save(tx, progress);
      return true;
    }).catch((error) => (error instanceof LeaseLost ? false : Promise.reject(error)));
    if (!isKept) await this.store.transaction((tx) => this.#retract(tx, ts));
    return isKept;
  }

  dropPreview(): Promise<void> {
    return this.write(async (tx, progress) => {
      if (!progress.previewTs) return;
      await this.#retractPreview(tx, progress);
      await this.save(tx, progress);
    });
  }

  async #end(tx: Tx, progress: TurnProgress, reply: Reply): Promise<void> {
    const { user, threadId, place, task } = this.inbound;
    const posts = this.#postsOf(completed(reply, progress), progress);
    await completeJob(tx.db, this.job);
    if (posts.length === 0) await this.#retractPreview(tx, progress);
    await addPosts(tx, posts);
    const here = spaceOf(this.scope);
    for (const path of progress.editedNotes) {
      const note = await findNote(tx.db, task?.note?.space ?? here, path);
      if (note?.shared && note.space === here) await sendNote(tx, note, user, place);
    }
    if (posts.length > 0 || progress.hasCard) {
      const isDeclined = reply.closing.some(({ key }) => key === "person.outsider");
      await updateThread(tx.db, threadId, { listening_to: isDeclined ? null : user });
    }
  }

  #postsOf({ opening, markdown, closing }: Reply, { isSecret, previewTs }: TurnProgress): NewPost[] {
    const { user } = this.inbound;
    const place = isSecret ? { channel: user } : this.inbound.place;
    const split = splitAnswer(markdown);
    const parts = split.length === 0 && closing.length > 0 ? [""] : split;
    return parts.map((part, index) => {
      const [isFirst, isLast] = [index === 0, index === parts.length - 1];
      const around = { opening: isFirst ? opening : undefined, closing: isLast ? closing : undefined };
      const content = { type: "reply", markdown: part, ...around } as const;
      return { kind: "send", content, previewTs: isFirst ? previewTs : undefined, place, user };
    });
  }

  async #retractPreview(tx: Tx, progress: TurnProgress): Promise<void> {
    if (progress.previewTs) await this.#retract(tx, progress.previewTs);
    progress.previewTs = undefined;
  }

  #retract(tx: Tx, ts: string): Promise<void> {
    const { place, user } = this.inbound;
    return addPosts(tx, [{ kind: "retract", id: `preview:${ts}`, ts, place, user }]);
  }
}

/** Says which files were left out, unless the turn is silent. After some work, it does not ask for the request again. */
function completed(reply: Reply, { hasCard, editedNotes, notices }: TurnProgress): Reply {
  const { markdown, closing } = reply;
  const didWork = hasCard || editedNotes.length > 0;
  if (!didWork && !markdown && closing.length === 0) return reply;
  return {
    ...reply,
    closing: [...notices.slice(0, MOST_NOTICES), ...(didWork ? closing.map(afterSomeWork) : closing)],
  };
}
