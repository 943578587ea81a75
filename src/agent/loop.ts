import { addAbortListener } from "node:events";
import type { ContentBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { finishCall, prepareCall, type Toolbox } from "./calls.ts";
import { hasOpenServerCall, isThinking } from "./history.ts";
import { type Model, ModelError, type Response } from "./model.ts";

const MAX_MODEL_CALLS = 12;

/** A response with the results of its calls. `ending` is set if the turn ends with it. */
export interface Round {
  messages: MessageParam[];
  ending?: "answered" | "out-of-steps";
}

export interface Transcript<Effects> {
  messages: MessageParam[];
  /** The responses stored so far in this turn, including any from before a crash. */
  callsMade: number;
  /** Runs `work` in a transaction, and stores the round that it returns in the same one. */
  commit(work: (effects: Effects) => Promise<Round>): Promise<Round>;
}

/** A response that is neither stored nor run. */
export interface Discarded {
  reason: "empty" | "refused" | "cut-off" | "unusable";
  content: ContentBlockParam[];
}

/** Asks the model and answers its calls until it is done. Resolves with the last response if that was no use. */
export async function runLoop<Context, Effects>(
  model: Model,
  toolbox: Toolbox<Context, Effects>,
  transcript: Transcript<Effects>,
): Promise<Discarded | undefined> {
  for (;;) {
    const isLastCall = transcript.callsMade + 1 >= MAX_MODEL_CALLS;
    const response = await model({ messages: transcript.messages, forbidTools: isLastCall });
    const { content, brokenInputs } = response;
    const reason = whyDiscard(response);
    if (reason) return { reason, content };

    const assistant: MessageParam = { role: "assistant", content };
    const uses = content.filter((block) => block.type === "tool_use");
    const preparing = Promise.all(uses.map((use) => prepareCall(use, brokenInputs.get(use.id), toolbox)));
    const calls = await unlessAborted(preparing, toolbox.signal);

    const { ending } = await transcript.commit(async (effects) => {
      const results = [];
      for (const call of calls) results.push(await finishCall(call, effects));
      const needsNoAnswer =
        calls.every(({ outcome }) => "final" in outcome && outcome.final) &&
        !results.some((result) => result.is_error) &&
        !hasOpenServerCall([...transcript.messages, assistant]);
      const isDone = calls.length > 0 ? needsNoAnswer : response.stopReason !== "pause_turn";
      return {
        messages: results.length > 0 ? [assistant, { role: "user", content: results }] : [assistant],
        ending: isDone ? "answered" : isLastCall ? "out-of-steps" : undefined,
      };
    });
    if (ending) return undefined;
  }
}

/** A tool that never returns must not hold its thread for ever. It has written nothing yet, so it can be left behind. */
function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const listening = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listening[Symbol.dispose]());
  });
}

function whyDiscard({ stopReason, content }: Response): Discarded["reason"] | undefined {
  switch (stopReason) {
    case "end_turn":
    case "stop_sequence":
    case "tool_use":
    case "pause_turn":
      return content.every(isBlank) ? "empty" : undefined;
    case "refusal":
      return "refused";
    case "max_tokens":
      return "cut-off";
    case "model_context_window_exceeded":
      throw new ModelError("rejected");
    default:
      return "unusable";
  }
}

function isBlank(block: ContentBlockParam): boolean {
  return block.type === "text" ? !block.text.trim() : isThinking(block);
}
