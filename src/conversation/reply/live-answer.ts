import type { ContentBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { parse as parsePartial } from "partial-json";
import { blocksOf } from "../../agent/history.ts";
import type { PartialResponse } from "../../agent/model.ts";
import type { Log } from "../../log.ts";
import type { NudgeTool, ToolContext } from "../../tools/tool.ts";
import type { Chat, Preview, Progress } from "../chat.ts";
import { SILENCE } from "../prompt/system-prompt.ts";
import type { TurnRecord } from "../turn/turn-record.ts";
import { textOf } from "./model-text.ts";

/** A short opening in a channel may be about a reminder that the next block makes private, so it is held back. */
const SHORTEST_IN_CHANNEL = 200;

/** Shows the model's text and tool steps as they arrive. */
export class LiveAnswer {
  #preview: Preview | undefined;

  constructor(
    private readonly deps: { chat: Chat; tools: NudgeTool[]; log: Log },
    private readonly record: TurnRecord,
    private readonly context: ToolContext,
  ) {}

  show(stored: MessageParam[], partial: PartialResponse): void {
    if (this.context.task || this.record.progress.isSecret) return;
    this.#preview ??= this.#open();
    this.#preview.show(() => this.#progress(stored, partial));
  }

  /** The next `show` starts a new preview. */
  takeBack(): void {
    this.end();
    this.#preview = undefined;
    this.record.dropPreview().catch(this.#report);
  }

  end(): void {
    this.#preview?.end();
  }

  #open(): Preview {
    const { place, user } = this.record.inbound;
    const preview: Preview = this.deps.chat.openPreview(place, user, (ts) =>
      this.record.keepPreview(ts, () => this.#preview === preview),
    );
    return preview;
  }

  readonly #report = (error: unknown) => this.deps.log.debug({ err: error }, "preview not recorded");

  #progress(stored: MessageParam[], { content, rawInputs }: PartialResponse): Progress {
    const messages: MessageParam[] = [...stored, { role: "assistant", content }];
    const blocks = messages.flatMap(blocksOf);
    const steps = blocks.flatMap((block) => {
      if (block.type !== "tool_use" && block.type !== "server_tool_use") return [];
      const input = partialInput(rawInputs.get(block.id)) ?? block.input;
      const step = this.#toolOf(block.name)?.step({ ...(input as object) }, this.context);
      return step ? [{ ...step, id: block.id, status: stepStatus(block.id, blocks) }] : [];
    });
    const text = textOf(messages);
    const isHeld = this.context.asker.scope.channel ? text.length < SHORTEST_IN_CHANNEL : SILENCE.startsWith(text);
    const shown = isHeld ? "" : text;
    // A turn that only proposes ends in its card, so a stream would be opened only to be deleted.
    const onlyProposes = !shown && blocks.every((block) => !("name" in block) || this.#toolOf(block.name)?.proposes);
    return this.record.progress.isSecret || onlyProposes ? { text: "", steps: [] } : { text: shown, steps };
  }

  #toolOf(name: string): NudgeTool | undefined {
    return this.deps.tools.find((tool) => tool.name === name);
  }
}

function stepStatus(id: string, blocks: ContentBlockParam[]): Progress["steps"][number]["status"] {
  const result = blocks.find((block) => "tool_use_id" in block && block.tool_use_id === id);
  if (!result) return "in_progress";
  const hasFailed = result.type === "web_search_tool_result" ? !Array.isArray(result.content) : "is_error" in result;
  return hasFailed ? "error" : "complete";
}

function partialInput(json: string | undefined): unknown {
  try {
    return json && parsePartial(json);
  } catch {
    // Broken input gets its error result later. Until then there is just less to show.
    return undefined;
  }
}
