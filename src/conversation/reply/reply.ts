import type { MessageParam, ToolUseBlockParam } from "@anthropic-ai/sdk/resources/messages";
import { acceptedCalls, blocksOf } from "../../agent/history.ts";
import type { Message, MessageKey } from "../../messages/message.ts";
import { oneLine } from "../../plumbing/text.ts";
import type { NudgeTool } from "../../tools/tool.ts";
import { claimsWithoutCard, type TurnState } from "./claims.ts";
import { citedTextOf } from "./model-text.ts";
import { CLOSING_LINE, type Ending, NO_REPLY, type Reply, saying } from "./sentences.ts";

/** After any other ending, what the model had written is half an answer, and is left out. */
const KEEPS_TEXT: Ending[] = ["answered", "empty", "out-of-steps", "cut-off"];
const MOST_NAMED = 3;

/** The model's words, then what only code can vouch for. Empty if the turn has nothing to add. */
export function composeReply(
  { inbound, progress }: TurnState,
  tools: NudgeTool[],
  turn: MessageParam[],
  ending: Ending,
): Reply {
  const failed = failedProposals(turn, tools);
  const markdown = KEEPS_TEXT.includes(ending) ? citedTextOf(turn) : "";
  const isNothingSet =
    !progress.hasCard && (failed.length > 0 || (markdown !== "" && claimsWithoutCard({ inbound, progress }, turn)));
  const lines: (MessageKey | undefined)[] = [CLOSING_LINE[ending], isNothingSet ? "turn.nothingSet" : undefined];
  const leftOff = progress.hasCard ? leftOffCard(failed) : [];
  const closing = [...lines.flatMap((key) => (key ? { key } : [])), ...leftOff];
  if (markdown || closing.length > 0) return { markdown, closing };
  const hasShownSomething = progress.hasCard || progress.editedNotes.length > 0;
  const mayBeSilent = ["follow-up", "task", "result"].includes(inbound.kind) || inbound.isUnmentioned;
  return hasShownSomething || mayBeSilent ? NO_REPLY : saying("turn.noAnswer");
}

/** The proposals that failed and were not made good. Each proposal in a later response is taken to replace one of them. */
function failedProposals(turn: MessageParam[], tools: NudgeTool[]): ToolUseBlockParam[] {
  const proposing = tools.filter((tool) => tool.proposes).map((tool) => tool.name);
  const accepted = acceptedCalls(turn.flatMap(blocksOf));
  let failed: ToolUseBlockParam[] = [];
  for (const message of turn) {
    const calls = blocksOf(message).flatMap((it) => (it.type === "tool_use" && proposing.includes(it.name) ? it : []));
    // A failed one whose text comes again is the likeliest to have been replaced.
    const isSentAgain = (call: ToolUseBlockParam) => Number(calls.some((it) => contentOf(it) === contentOf(call)));
    const left = failed.toSorted((a, b) => isSentAgain(b) - isSentAgain(a)).slice(calls.length);
    failed = [...left, ...calls.filter(({ id }) => !accepted.includes(id))];
  }
  return failed;
}

/** Undefined for a private one, since the reply may go to a channel. */
function contentOf({ input }: ToolUseBlockParam): string | undefined {
  const { content, private: isPrivate } = input as Record<string, unknown>;
  return typeof content === "string" && !isPrivate ? content : undefined;
}

function leftOffCard(failed: ToolUseBlockParam[]): Message[] {
  const texts = failed.flatMap((call) => contentOf(call) ?? []).slice(0, MOST_NAMED);
  const named = texts.map(
    (text): Message => ({ key: "turn.leftOffCard", values: { text: oneLine(text, 80).replace(/[[\]<>]/g, "") } }),
  );
  const count = failed.length - named.length;
  return count > 0 ? [...named, { key: "turn.someLeftOffCard", values: { count } }] : named;
}
