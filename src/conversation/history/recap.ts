// A recap is the plain text of a history. With no thinking, calls or files in it, nothing in it can be rejected.
import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { blocksOf } from "../../agent/history.ts";
import { shorten } from "../../plumbing/text.ts";
import { tagged } from "../prompt/tags.ts";
import { textOf } from "../reply/model-text.ts";
import type { HistoryEntry } from "./history.ts";
import { mediaLength } from "./media.ts";

const MOST_MESSAGES = 200;
/** About 80,000 tokens. */
const MOST_TEXT = 320_000;
/** One turn can't be shortened, so it may go further. */
const MOST_TEXT_IN_TURN = 600_000;
/** The API takes 32 MB in all. */
const MOST_MEDIA = 28_000_000;
const RECAP_LENGTH = 16_000;
const RECAP_ENTRY = 4000;

/** `long` calls for a recap of the earlier turns, and `too long` can't be sent. */
export function sizeOf(messages: MessageParam[]): "fine" | "long" | "too long" {
  const text = JSON.stringify(messages).length;
  if (text > MOST_TEXT_IN_TURN || mediaLength(messages) > MOST_MEDIA) return "too long";
  return text > MOST_TEXT || messages.length > MOST_MESSAGES ? "long" : "fine";
}

function asRecap(text: string): MessageParam {
  return { role: "user", content: [{ type: "text", text: `<recap>\n${text}\n</recap>` }] };
}

const unwrapped = (text: string) => /^<recap>\n(.*)\n<\/recap>$/s.exec(text)?.[1];

/** The text of a message that is nothing but a recap. */
export function recapIn(message: MessageParam): string | undefined {
  const [block, ...others] = blocksOf(message);
  return message.role === "user" && block?.type === "text" && others.length === 0 ? unwrapped(block.text) : undefined;
}

/** The latest messages that have words, each as a recap of its own. */
export function recap(entries: HistoryEntry[], length = RECAP_LENGTH): HistoryEntry[] {
  const kept: HistoryEntry[] = [];
  let room = length;
  for (const entry of entries.toReversed()) {
    const whole = plainText(entry.message);
    const text = whole.slice(-room).toWellFormed();
    if (text) kept.unshift(text === recapIn(entry.message) ? entry : { ...entry, message: asRecap(text) });
    room -= text.length;
    if (room <= 0) break;
  }
  return kept;
}

/** Makes one block of the recaps that a history begins with, and puts it in the first message after them. */
export function withRecapsJoined(messages: MessageParam[]): MessageParam[] {
  const firstOther = messages.findIndex((message) => recapIn(message) === undefined);
  const count = firstOther < 0 ? messages.length : firstOther;
  if (count === 0) return messages;
  const joined = asRecap(messages.slice(0, count).map(recapIn).join("\n"));
  const [next, ...rest] = messages.slice(count);
  if (next?.role !== "user") return [joined, ...messages.slice(count)];
  return [{ role: "user", content: [...blocksOf(joined), ...blocksOf(next)] }, ...rest];
}

function plainText(message: MessageParam): string {
  if (message.role === "assistant") {
    const text = textOf([message]);
    return text && tagged("you", shorten(text, RECAP_ENTRY)).text;
  }
  const texts = blocksOf(message).flatMap((block) =>
    block.type !== "text" || block.text.startsWith("<context>")
      ? []
      : (unwrapped(block.text) ?? shortenInside(block.text)),
  );
  return texts.join("\n");
}

/** Shortens a tagged block, and keeps the last line, which closes it. */
function shortenInside(text: string): string {
  return text.length <= RECAP_ENTRY ? text : shorten(text, RECAP_ENTRY) + text.slice(text.lastIndexOf("\n"));
}
