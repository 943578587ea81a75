import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import type { Claude } from "../agent/claude.ts";
import { blocksOf } from "../agent/history.ts";
import { type Discarded, runLoop } from "../agent/loop.ts";
import { type Model, ModelError } from "../agent/model.ts";
import type { Tokens } from "../agent/stream.ts";
import { MINUTE } from "../durations.ts";
import { readHistory } from "../store/history.ts";
import { spaceOf } from "../store/place.ts";
import { findThread, type Thread } from "../store/threads.ts";
import type { ToolContext } from "../tools/tool.ts";
import { citedTextOf } from "./answer.ts";
import { readAttachments } from "./attachments.ts";
import { contextBlock, earlierBlock, messageBlock } from "./briefing.ts";
import type { Conversing } from "./conversing.ts";
import { spendTokens } from "./limits.ts";
import { LiveAnswer } from "./live-answer.ts";
import { DISCARDED, MODEL_FAILED, SAY } from "./sentences.ts";
import { ThreadTranscript } from "./transcript.ts";
import type { TurnRecord } from "./turn-record.ts";

/** Inside the five minutes that Slack gives a stream. */
const DEADLINE = 4 * MINUTE;

/** One turn with Claude: brief it, run the loop, and say something however that ends. */
export class ModelTurn {
  readonly #live: LiveAnswer;
  readonly #tokens: Tokens = { input: 0, output: 0, cache_read: 0, cache_write: 0 };
  #readTs: string | undefined;

  constructor(
    private readonly deps: Conversing,
    private readonly claude: Claude,
    private readonly record: TurnRecord,
    private readonly context: ToolContext,
  ) {
    this.#live = new LiveAnswer(deps, record, context);
  }

  async run(text: string, stopped: AbortSignal): Promise<void> {
    const { chat, services, log } = this.deps;
    const { place, user } = this.record.request;
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), DEADLINE);
    const signal = AbortSignal.any([stopped, deadline.signal]);
    const stopWorking = this.context.unattended ? undefined : chat.showWorking(place, user);
    let transcript: ThreadTranscript | undefined;
    try {
      // A preview left by a worker that crashed.
      if (this.record.progress.previewTs) await this.record.dropPreview();
      transcript = await this.#brief(text, signal);
      const discarded = await this.#converse(transcript, signal);
      if (discarded) await this.record.finish(this.#replyToDiscarded(transcript.turn, discarded));
    } catch (error) {
      if (stopped.aborted || !(deadline.signal.aborted || error instanceof ModelError)) throw error;
      await this.record.finish(this.#reply(transcript?.turn ?? [], this.#sentenceFor(error)));
    } finally {
      clearTimeout(timer);
      this.#live.end();
      stopWorking?.();
      await spendTokens(services.store, this.#tokens).catch((err) => log.error({ err }, "tokens not counted"));
    }
  }

  async #brief(text: string, signal: AbortSignal): Promise<ThreadTranscript> {
    const { chat, services } = this.deps;
    const { store } = services;
    const { record, context } = this;
    const { request } = record;
    const [thread, history] = await Promise.all([
      findThread(store.db, request.threadId),
      readHistory(store.db, request.threadId).catch((error) =>
        error instanceof SyntaxError ? undefined : Promise.reject(error),
      ),
    ]);
    const transcript = new ThreadTranscript(
      {
        record,
        threadChanges: () => ({ fingerprint: this.claude.fingerprint, read_ts: this.#readTs }),
        replyFor: (turn, ending) => this.#reply(turn, citedTextOf(turn), ending === "out-of-steps" && SAY.outOfSteps),
      },
      history ?? [],
    );
    if (transcript.callsMade > 0) return transcript;

    const [earlier, situation, attachments] = await Promise.all([
      this.#unread(thread, !history?.length),
      contextBlock(store.db, request, context.asker),
      readAttachments({ chat, store }, request.files ?? [], spaceOf(record.scope), signal),
    ]);
    const promptChanged = Boolean(thread?.fingerprint && thread.fingerprint !== this.claude.fingerprint);
    // A task would otherwise pay again, on every run, for all its earlier searches.
    const mustRestart = !history || promptChanged || context.unattended;
    transcript.begin(
      [...earlierBlock(earlier), situation, ...attachments, messageBlock(context.asker, text)],
      mustRestart,
    );
    return transcript;
  }

  /** Other people's messages reach the model only when someone calls it into their thread. */
  async #unread(thread: Thread | undefined, withOwn: boolean) {
    const { kind, place, ts } = this.record.request;
    if (kind !== "message" || !ts || !thread || thread.heard_ts <= thread.read_ts) return [];
    this.#readTs = ts;
    return this.deps.chat.earlierMessages(place, { after: thread.read_ts, before: ts, withOwn });
  }

  async #converse(transcript: ThreadTranscript, signal: AbortSignal): Promise<Discarded | undefined> {
    const { tools, log } = this.deps;
    const model: Model = (request) =>
      this.claude.respond(request, {
        signal,
        onDraft: (draft) => this.#live.show(transcript.turn, draft),
        onRetry: () => this.#live.takeBack(),
        onTokens: (tokens) => this.#count(tokens),
      });
    for (;;) {
      try {
        return await runLoop(model, { tools, context: this.context, log }, transcript);
      } catch (error) {
        const kind = error instanceof ModelError ? error.kind : undefined;
        if (kind !== "rejected" && kind !== "reconfigured") throw error;
        // Whatever the API objects to in an old history, its plain text will pass.
        if (!transcript.restart() && kind === "rejected") throw error;
        this.#live.takeBack();
      }
    }
  }

  #count(tokens: Tokens): void {
    const { metrics } = this.deps;
    metrics.modelCalls.inc();
    for (const kind of Object.keys(tokens) as (keyof Tokens)[]) {
      this.#tokens[kind] += tokens[kind];
      metrics.tokens.inc({ kind }, tokens[kind]);
    }
  }

  #sentenceFor(error: unknown): string {
    const kind = error instanceof ModelError ? error.kind : undefined;
    this.deps.metrics.failures.inc({ source: "model", kind: kind ?? "deadline" });
    if (!kind) return SAY.tooSlow;
    return kind === "rejected" && this.record.request.files?.length ? SAY.fileRejected : MODEL_FAILED[kind];
  }

  #replyToDiscarded(turn: MessageParam[], { reason, content }: Discarded): string {
    if (reason === "empty") return this.#reply(turn, citedTextOf(turn));
    const soFar = reason === "cut-off" && citedTextOf([...turn, { role: "assistant", content }]);
    return this.#reply([...turn, { role: "assistant", content }], soFar, DISCARDED[reason]);
  }

  /** Adds what only code can vouch for. Whatever the model said, a turn whose proposals all failed says so. */
  #reply(turn: MessageParam[], ...paragraphs: (string | false)[]): string {
    const blocks = turn.flatMap(blocksOf);
    const succeeded = new Set(
      blocks.flatMap((block) => (block.type === "tool_result" && !block.is_error ? block.tool_use_id : [])),
    );
    const calls = blocks.filter((block) => block.type === "tool_use");
    const proposals = calls.filter((call) =>
      this.deps.tools.some(({ name, proposes }) => proposes && name === call.name),
    );
    const hasCard = proposals.some(({ id }) => succeeded.has(id));
    const said = [...paragraphs, proposals.length > 0 && !hasCard && SAY.nothingSet].filter(Boolean).join("\n\n");
    return said || (hasCard || this.record.request.kind === "follow-up" ? "" : DISCARDED.empty);
  }
}
