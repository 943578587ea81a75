import type { ContentBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { hasOpenServerCall } from "../agent/history.ts";
import type { Round, Transcript } from "../agent/loop.ts";
import { appendHistory, clearHistory, type HistoryEntry } from "../store/history.ts";
import type { Tx } from "../store/store.ts";
import { attendTo, type Thread, updateThread } from "../store/threads.ts";
import type { Effects } from "../tools/tool.ts";
import { isTooLong, recap } from "./recap.ts";
import type { TurnProgress, TurnRecord } from "./turn-record.ts";

export interface TranscriptOwner {
  record: TurnRecord;
  /** The facts about the thread that hold once this turn's first response is stored. */
  threadChanges(): Partial<Thread>;
  replyFor(turn: MessageParam[], ending: NonNullable<Round["ending"]>): string;
}

/** A thread's history during one turn. The person's message is stored only with a response that accepted it. */
export class ThreadTranscript implements Transcript<Effects> {
  #earlier: MessageParam[];
  /** This turn's messages, from the person's on. */
  turn: MessageParam[];
  #isRestarted = false;

  constructor(
    private readonly owner: TranscriptOwner,
    history: HistoryEntry[],
  ) {
    const { firstSeq = Infinity } = owner.record.progress;
    this.#earlier = history.filter(({ seq }) => seq < firstSeq).map(({ message }) => message);
    this.turn = history.filter(({ seq }) => seq >= firstSeq).map(({ message }) => message);
  }

  get messages(): MessageParam[] {
    return [...this.#earlier, ...this.turn];
  }

  get callsMade(): number {
    return this.turn.filter(({ role }) => role === "assistant").length;
  }

  /** `mustRestart` says that the stored history can't be sent as it is. */
  begin(content: ContentBlockParam[], mustRestart: boolean): void {
    this.turn = [{ role: "user", content }];
    if (!mustRestart && !hasOpenServerCall(this.#earlier) && !isTooLong(this.messages)) return;
    this.restart();
    this.#isRestarted = true;
  }

  /** Swaps the earlier history for its recent plain text. False if that is no longer possible, or would change nothing. */
  restart(): boolean {
    const [opening] = this.turn;
    if (this.callsMade > 0 || this.#earlier.length === 0 || !opening) return false;
    this.turn = [{ role: "user", content: [...recap(this.#earlier), ...(opening.content as ContentBlockParam[])] }];
    this.#earlier = [];
    this.#isRestarted = true;
    return true;
  }

  async commit(work: (effects: Effects) => Promise<Round>): Promise<Round> {
    const { record, replyFor } = this.owner;
    const { threadId, user } = record.request;
    const round = await record.commit(async (effects, progress) => {
      if (this.callsMade === 0) await this.#storeOpening(effects.tx, progress);
      const result = await work(effects);
      await appendHistory(effects.tx.db, threadId, user, result.messages);
      return { result, reply: result.ending && replyFor([...this.turn, ...result.messages], result.ending) };
    });
    this.turn = [...this.turn, ...round.messages];
    return round;
  }

  async #storeOpening(tx: Tx, progress: TurnProgress): Promise<void> {
    const { threadId, user, kind } = this.owner.record.request;
    // Every other request made its thread when it was heard.
    if (kind === "task") await attendTo(tx, [{ id: threadId, listeningTo: user }]);
    await updateThread(tx.db, threadId, this.owner.threadChanges());
    if (this.#isRestarted) await clearHistory(tx.db, threadId);
    progress.firstSeq = await appendHistory(tx.db, threadId, user, this.turn);
  }
}
