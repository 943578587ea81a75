import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import type { Claude } from "../../agent/claude.ts";
import { blocksOf, hasOpenServerCall, withoutThinking } from "../../agent/history.ts";
import type { Transcript } from "../../agent/loop.ts";
import { closeRound, type Round, type RoundEnding } from "../../agent/round.ts";
import type { Tx } from "../../db/store.ts";
import { DamagedRow } from "../../db/stored-json.ts";
import type { Db } from "../../db/tables.ts";
import { renewJob } from "../../queue/jobs.ts";
import { findThread, updateThread } from "../../queue/threads.ts";
import type { Effect, NudgeTool } from "../../tools/tool.ts";
import type { Unread } from "../chat.ts";
import { copyRecentExchange } from "../history/dm-exchange.ts";
import { MIXED } from "../history/forgetting.ts";
import {
  appendHistory,
  type HistoryEntry,
  hasHistory,
  latestSeq,
  readHistory,
  removeHistory,
  shortenHistory,
} from "../history/history.ts";
import { dropMedia, mediaLength, saveMedia } from "../history/media.ts";
import { recap, recapIn, withRecapsJoined } from "../history/recap.ts";
import { unreadOf } from "../history/unread.ts";
import { type Attached, droppedFiles } from "../prompt/attachments.ts";
import { correctionFor } from "../reply/claims.ts";
import { composeReply } from "../reply/reply.ts";
import { applyEffects } from "./effects.ts";
import type { TurnContext } from "./turn-context.ts";
import type { TurnProgress, TurnRecord } from "./turn-record.ts";

type Deps = Pick<TurnContext, "workspace"> & { claude: Claude; tools: NudgeTool[] };

/** A thread's history during one turn. The request is stored first, so it is known even if the turn fails or is stopped. */
export class ThreadTranscript implements Transcript<Effect> {
  /** This turn's messages, from the person's on. */
  turn: MessageParam[] = [];
  /** What was written in the thread, and is not in its history. */
  unread: Unread | undefined;
  #earlier: HistoryEntry[] = [];
  /** The prompt and tools that the stored history was made with. */
  #fingerprint: string | null | undefined;

  static async load(deps: Deps, record: TurnRecord): Promise<ThreadTranscript> {
    const { db } = deps.workspace.store;
    const { threadId } = record.inbound;
    const transcript = new ThreadTranscript(deps, record);
    const thread = await findThread(db, threadId);
    transcript.#fingerprint = thread?.fingerprint;
    const { firstSeq } = record.progress;
    if (firstSeq !== undefined) {
      const entries = (await readUnlessDamaged(db, threadId)) ?? [];
      transcript.#earlier = entries.filter(({ seq }) => seq < firstSeq);
      transcript.turn = entries.filter(({ seq }) => seq >= firstSeq).map(({ message }) => message);
    }
    const lacksHistory = async () =>
      firstSeq === undefined ? !(await hasHistory(db, threadId)) : transcript.#earlier.length === 0;
    transcript.unread = thread && (await unreadOf(db, record.inbound, thread, lacksHistory));
    return transcript;
  }

  private constructor(
    private readonly deps: Deps,
    private readonly record: TurnRecord,
  ) {}

  get messages(): MessageParam[] {
    const messages = withRecapsJoined([...this.#earlier.map(({ message }) => message), ...this.turn]);
    return this.#isStale ? withoutThinking(messages) : messages;
  }

  get callsMade(): number {
    return this.turn.filter(({ role }) => role === "assistant").length;
  }

  /** The request has an image or a PDF that the API has not accepted yet. */
  get hasUntriedMedia(): boolean {
    return this.callsMade === 0 && mediaLength(this.turn) > 0;
  }

  /** Thinking is valid only behind the prompt, tools and messages that it was made with. */
  get #isStale(): boolean {
    return Boolean(this.#fingerprint) && this.#fingerprint !== this.deps.claude.fingerprint;
  }

  /** Stores the message that opens the turn, in the place of one from an earlier try. */
  async begin({ blocks, notices }: Attached): Promise<void> {
    const { inbound } = this.record;
    const { threadId } = inbound;
    const { firstSeq } = this.record.progress;
    if (this.#isStale) await this.#dropMedia({});
    else if (firstSeq !== undefined) await this.#dropMedia({ from: firstSeq });
    const { entries, media } = await this.record.write(async (tx, progress) => {
      this.#fingerprint = await lockFingerprint(tx.db, threadId);
      if (progress.firstSeq !== undefined) await removeHistory(tx.db, threadId, progress.firstSeq);
      const stored = await readUnlessDamaged(tx.db, threadId);
      if (!stored) await removeHistory(tx.db, threadId);
      this.#earlier = stored?.length ? stored : await copyRecentExchange(tx, inbound);
      progress.notices = notices;
      progress.lockedNotes = [...progress.editedNotes];
      const hasOpenCall = hasOpenServerCall(this.#earlier.map(({ message }) => message));
      // A task would otherwise pay again, on every run, for all its earlier searches.
      if (inbound.kind === "task" || this.#isStale || hasOpenCall) await this.#shortenEarlier(tx, progress);
      await this.#setFingerprint(tx, this.deps.claude.fingerprint);
      const added = await appendHistory(tx, inbound, [{ role: "user", content: blocks }]);
      progress.firstSeq = added.entries[0]?.seq;
      await this.record.save(tx, progress);
      return added;
    });
    this.turn = entries.map(({ message }) => message);
    // Outside the transaction, so that reminders can go out between the parts.
    await saveMedia(this.deps.workspace.store.db, media);
  }

  /** Swaps the earlier turns for their recent plain text. False if that would change nothing. */
  async restart(): Promise<boolean> {
    if (this.#earlier.every(({ message }) => recapIn(message) !== undefined)) return false;
    await this.#dropMedia({ before: this.record.progress.firstSeq });
    await this.record.write(async (tx, progress) => {
      const { threadId } = this.record.inbound;
      await lockFingerprint(tx.db, threadId);
      // Read again, so that nothing which was erased meanwhile is written back.
      this.#earlier = (await readHistory(tx.db, threadId)).filter(({ seq }) => seq < (progress.firstSeq ?? Infinity));
      await this.#shortenEarlier(tx, progress);
      await this.#setFingerprint(tx, this.callsMade === 0 ? this.deps.claude.fingerprint : MIXED);
      await this.record.save(tx, progress);
    });
    return true;
  }

  /** Adds files that the model asked for. */
  async attach({ blocks, notices }: Attached): Promise<void> {
    const added = await this.record.write(async (tx, progress) => {
      progress.notices.push(...notices);
      const stored = await this.#append(tx, progress, [{ role: "user", content: blocks }]);
      await this.record.save(tx, progress);
      return stored;
    });
    this.turn = [...this.turn, ...added];
  }

  /** Forgets a request that the API won't take, which would otherwise go with every later one. */
  async retract(): Promise<void> {
    const { firstSeq } = this.record.progress;
    if (this.callsMade > 0 || firstSeq === undefined) return;
    await this.#dropMedia({ from: firstSeq });
    await this.record.write(async (tx, progress) => {
      await removeHistory(tx.db, this.record.inbound.threadId, firstSeq);
      await this.record.save(tx, progress);
    });
  }

  /** The one place where a round is stored: its messages, its effects, its card and any reply, in one transaction. */
  async commit(round: Round<Effect>): Promise<RoundEnding | undefined> {
    const { record, deps } = this;
    const { inbound } = record;
    const { added, ending } = await record.write(async (tx, progress) => {
      const isFirst = this.callsMade === 0;
      if (isFirst && this.unread && !this.unread.only)
        await updateThread(tx.db, inbound.threadId, { read_ts: this.unread.before });
      if (this.#isStale) await this.#setFingerprint(tx, isFirst ? deps.claude.fingerprint : MIXED);
      const outcomes = round.calls.map(({ outcome }) => outcome);
      const answers = await applyEffects({ tx, record, progress }, deps.workspace.calendars, outcomes);
      const closed = closeRound(round, answers, this.messages);
      const turn = [...this.turn, ...closed.messages];
      const correction = closed.ending && !round.isLast ? correctionFor({ inbound, progress }, turn) : undefined;
      const ending = correction ? undefined : closed.ending;
      const added = await this.#append(tx, progress, correction ? [...closed.messages, correction] : closed.messages);
      await record.save(tx, progress, ending && composeReply({ inbound, progress }, deps.tools, turn, ending));
      return { added, ending };
    });
    this.turn = [...this.turn, ...added];
    return ending;
  }

  /** If an erase or a deletion has taken the turn's first message, the rest is not stored: it may quote what went. */
  async #append(tx: Tx, { firstSeq }: TurnProgress, messages: MessageParam[]): Promise<MessageParam[]> {
    const { inbound } = this.record;
    await lockFingerprint(tx.db, inbound.threadId);
    if (!(await hasHistory(tx.db, inbound.threadId, firstSeq))) return messages;
    const { entries, media } = await appendHistory(tx, inbound, messages);
    await saveMedia(tx.db, media);
    return entries.map(({ message }) => message);
  }

  async #shortenEarlier(tx: Tx, progress: TurnProgress): Promise<void> {
    if (this.#earlier.length === 0) return;
    const kept = recap(this.#earlier);
    progress.notices.push(...droppedFiles(this.#earlier.flatMap(({ message }) => blocksOf(message))));
    await shortenHistory(tx.db, this.#earlier, kept);
    this.#earlier = kept;
  }

  /** Deleting files is slow, so it is done before the transaction that deletes their messages. */
  async #dropMedia({ from, before }: { from?: number; before?: number }): Promise<void> {
    const { db, now } = this.deps.workspace.store;
    const { threadId } = this.record.inbound;
    const end = before ?? (await latestSeq(db, threadId)) + 1;
    // If the lease still holds, none of the messages before `end` belongs to a later turn.
    await renewJob(db, this.record.job, now());
    await dropMedia(db, threadId, { from, before: end });
  }

  async #setFingerprint(tx: Tx, fingerprint: string): Promise<void> {
    if (fingerprint !== this.#fingerprint) await updateThread(tx.db, this.record.inbound.threadId, { fingerprint });
    this.#fingerprint = fingerprint;
  }
}

/** Locks the thread's row, as erasing and pruning do, so its history can't be deleted during this transaction. */
async function lockFingerprint(db: Db, threadId: string): Promise<string | null | undefined> {
  const thread = db.selectFrom("threads").select("fingerprint").where("id", "=", threadId).forUpdate();
  return (await thread.executeTakeFirst())?.fingerprint;
}

function readUnlessDamaged(db: Db, threadId: string): Promise<HistoryEntry[] | undefined> {
  return readHistory(db, threadId).catch((error) => (error instanceof DamagedRow ? undefined : Promise.reject(error)));
}
