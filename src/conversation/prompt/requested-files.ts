import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { acceptedCalls, blocksOf, hasOpenServerCall } from "../../agent/history.ts";
import { openAttachment } from "../../tools/open-attachment.ts";

/** The ids of the files that the model has just asked for, and has not been sent yet. */
export function requestedFiles(turn: MessageParam[]): string[] {
  const [calls = [], results = []] = turn.slice(-2).map(blocksOf);
  const accepted = acceptedCalls(results);
  const ids = calls.flatMap((block) =>
    block.type === "tool_use" && block.name === openAttachment.name && accepted.includes(block.id)
      ? (block.input as { id: string }).id
      : [],
  );
  return hasOpenServerCall(turn) ? [] : [...new Set(ids)];
}
