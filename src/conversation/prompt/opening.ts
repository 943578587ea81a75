import type { ContentBlockParam, TextBlockParam } from "@anthropic-ai/sdk/resources/messages";
import type { CardKinds } from "../../actions/action.ts";
import type { Asker } from "../../actions/workspace.ts";
import { imageBlocks } from "../../call-result.ts";
import type { ActionResult, Inbound } from "../../queue/inbox.ts";
import type { EarlierMessage, Unread } from "../chat.ts";
import { type Attached, type FileReader, readAttachments } from "./attachments.ts";
import { contextBlock } from "./briefing.ts";
import { messageBlock, tagged } from "./tags.ts";

/** The user message that opens a turn: what was said before, the situation, the files, and last the request. */
export async function writeOpening(
  reader: FileReader,
  { kinds, asker }: { kinds: CardKinds; asker: Asker },
  { inbound, text, unread }: { inbound: Inbound; text: string; unread: Unread | undefined },
): Promise<Attached> {
  const { chat, store } = reader;
  const [earlier, situation, { blocks, notices }] = await Promise.all([
    unread ? chat.earlierMessages(inbound.place, unread) : [],
    contextBlock(store.db, kinds, inbound, asker),
    readAttachments(reader, inbound.files ?? []),
  ]);
  const forwarded = inbound.forwarded ? [tagged("forwarded", await chat.readable(inbound.forwarded))] : [];
  const request = inbound.results ? resultBlocks(inbound.results) : [messageBlock(asker, text)];
  return { blocks: [...earlierBlock(earlier), situation, ...forwarded, ...blocks, ...request], notices };
}

function earlierBlock(messages: EarlierMessage[]): TextBlockParam[] {
  const lines = messages.map(({ author, text }) => `${author}: ${text}`);
  return lines.length > 0 ? [tagged("earlier_in_thread", lines.join("\n"))] : [];
}

/** What confirmed actions gave back. It is outside text, so it stands in a tag of its own and never in a message. */
function resultBlocks(results: ActionResult[]): ContentBlockParam[] {
  return results.flatMap(({ proposalId, subject, status, text, images }) => [
    tagged("result", text, ` proposal="${proposalId}" tool="${subject}" status="${status}"`),
    ...imageBlocks({ images }),
  ]);
}
