import type { TextBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { Asker } from "../../actions/workspace.ts";
import { storable } from "../../plumbing/text.ts";

const TAGS = [
  "context",
  "message",
  "earlier_in_thread",
  "attachment",
  "forwarded",
  "already_handled",
  "recap",
  "correction",
  "result",
  "you",
] as const;
const OWN_TAG = new RegExp(`<(?=/?(?:${TAGS.join("|")})[\\s>])`, "gi");

/** The model tells who said what by these tags, so nothing inside one may close it or open another. */
export function tagged(tag: (typeof TAGS)[number], body: string, attributes = ""): TextBlockParam {
  const inside = storable(`${attributes}>\n${body}\n`).replace(OWN_TAG, "&lt;");
  return { type: "text", text: `<${tag}${inside}</${tag}>` };
}

export function messageBlock({ person }: Asker, text: string): TextBlockParam {
  return tagged("message", text, ` from=${JSON.stringify(person.name)}`);
}
