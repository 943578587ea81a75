import type { Claude } from "../../agent/claude.ts";
import { type Discarded, runLoop } from "../../agent/loop.ts";
import { ModelError, type ModelRequest, type ModelResponse } from "../../agent/model.ts";
import { spaceOf } from "../../place.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import type { NudgeTool, ToolContext } from "../../tools/tool.ts";
import { withMedia, withRoomFor } from "../history/media.ts";
import { sizeOf } from "../history/recap.ts";
import { estimateCost } from "../limits/estimate.ts";
import { bytesToRead, type FileReader, readAttachments } from "../prompt/attachments.ts";
import { writeOpening } from "../prompt/opening.ts";
import { requestedFiles } from "../prompt/requested-files.ts";
import { tagged } from "../prompt/tags.ts";
import { LiveAnswer } from "../reply/live-answer.ts";
import { isCorrection } from "../reply/model-text.ts";
import { composeReply } from "../reply/reply.ts";
import type { Ending } from "../reply/sentences.ts";
import { ThreadTranscript } from "./transcript.ts";
import type { TurnContext } from "./turn-context.ts";
import type { TurnRecord } from "./turn-record.ts";

/** Inside the five minutes that Slack gives a stream. */
const DEADLINE = 4 * MINUTE;
/** After these, the request itself is what the model won't take. */
const UNACCEPTED: Ending[] = ["refused", "rejected", "too-long"];

class TooLong extends Error {}

/** Made out here, so that a timer which outlives its turn keeps none of the turn's files in memory. */
const abortOf = (controller: AbortController) => () => controller.abort();

/** One turn with Claude: brief it, run the loop, and say something however that ends. */
export class ModelTurn {
  readonly #live: LiveAnswer;
  readonly #deadline = new AbortController();
  #timer: AbortSignal | undefined;

  constructor(
    private readonly deps: TurnContext & { claude: Claude; tools: NudgeTool[] },
    private readonly record: TurnRecord,
    private readonly context: ToolContext,
  ) {
    this.#live = new LiveAnswer(deps, record, context);
  }

  async run(text: string, stopped: AbortSignal): Promise<void> {
    const { deps, record } = this;
    const transcript = await ThreadTranscript.load(deps, record);
    const deadline = this.#deadline.signal;
    const signal = AbortSignal.any([stopped, deadline]);
    try {
      // A preview left by a worker that crashed.
      if (record.progress.previewTs) await record.dropPreview();
      if (transcript.callsMade === 0) await this.#open(transcript, text, signal);
      // A turn that ends well stores its reply with its last response.
      const discarded = await this.#converse(transcript, text, signal);
      if (discarded) await this.#end(transcript, discarded.reason, discarded.content);
    } catch (error) {
      if (error instanceof TooLong) return await this.#end(transcript, "too-long");
      if (stopped.aborted || !(deadline.aborted || error instanceof ModelError)) throw error;
      const kind = error instanceof ModelError ? error.kind : "deadline";
      deps.metrics.failures.inc({ source: "model", kind });
      await this.#end(transcript, kind);
    } finally {
      this.#live.end();
    }
  }

  #open(transcript: ThreadTranscript, text: string, signal: AbortSignal, withoutMedia = false): Promise<void> {
    const { inbound } = this.record;
    const reader = { ...this.#fileReader(signal), withoutMedia };
    const speaker = { kinds: this.deps.kinds, asker: this.context.asker };
    return withRoomFor(bytesToRead(inbound.files ?? []), signal, async () =>
      transcript.begin(await writeOpening(reader, speaker, { inbound, text, unread: transcript.unread })),
    );
  }

  #fileReader(signal: AbortSignal): FileReader {
    const { chat, workspace, claude } = this.deps;
    const { maxImageBytes } = claude.provider;
    return { chat, store: workspace.store, space: spaceOf(this.record.scope), maxImageBytes, signal };
  }

  async #converse(transcript: ThreadTranscript, text: string, signal: AbortSignal): Promise<Discarded | undefined> {
    const { tools, log } = this.deps;
    const model = ({ forbidTools }: ModelRequest) => this.#ask(transcript, forbidTools, signal);
    let mayLeaveOutMedia = Boolean(this.record.inbound.files?.length);
    for (;;) {
      try {
        return await runLoop(model, { tools, context: this.context, log, signal }, transcript);
      } catch (error) {
        const kind = error instanceof ModelError ? error.kind : undefined;
        if (kind !== "rejected" && kind !== "reconfigured") throw error;
        // Whatever the API objects to in an old history, its plain text will pass.
        const isRestarted = transcript.callsMade === 0 && (await transcript.restart());
        if (kind === "rejected" && !isRestarted) {
          if (!mayLeaveOutMedia || !transcript.hasUntriedMedia) throw error;
          mayLeaveOutMedia = false;
          await this.#open(transcript, text, signal, true);
        }
        this.#live.takeBack();
      }
    }
  }

  async #ask(transcript: ThreadTranscript, forbidTools: boolean, signal: AbortSignal): Promise<ModelResponse> {
    const { budget, claude, workspace } = this.deps;
    if (transcript.turn.slice(-1).some(isCorrection)) this.#live.takeBack();
    await this.#attachRequested(transcript, signal);
    if (sizeOf(transcript.messages) !== "fine") await transcript.restart();
    if (sizeOf(transcript.messages) === "too long") throw new TooLong();

    return withMedia(workspace.store.db, transcript.messages, signal, (messages) =>
      budget.spend(this.record.job, estimateCost(messages), signal, (report) => {
        // It counts from here, since waiting behind other people's files and calls is no fault of this turn's.
        this.#timer ??= AbortSignal.timeout(DEADLINE);
        this.#timer.onabort = abortOf(this.#deadline);
        return claude.respond(
          { messages, forbidTools },
          {
            signal,
            onPartial: (partial) => this.#live.show(transcript.turn, partial),
            onRetry: () => this.#live.takeBack(),
            onTokens: (tokens, searches) => report({ ...tokens, searches }),
          },
        );
      }),
    );
  }

  async #attachRequested(transcript: ThreadTranscript, signal: AbortSignal): Promise<void> {
    const ids = requestedFiles(transcript.turn);
    if (ids.length === 0) return;
    const files = await this.deps.chat.findFiles(this.record.inbound.place, ids);
    const missing = ids.filter((id) => !files.some((file) => file.id === id));
    await withRoomFor(bytesToRead(files), signal, async () => {
      const { blocks, notices } = await readAttachments(this.#fileReader(signal), files);
      const absent = missing.map((id) => tagged("attachment", `This conversation has no file ${id}.`));
      await transcript.attach({ blocks: [...blocks, ...absent], notices });
    });
  }

  async #end(transcript: ThreadTranscript, ending: Ending, unstored: Discarded["content"] = []): Promise<void> {
    const { record, deps } = this;
    if (UNACCEPTED.includes(ending)) await transcript.retract();
    const turn = [...transcript.turn, { role: "assistant", content: unstored } as const];
    await record.finish(composeReply(record, deps.tools, turn, ending));
  }
}
