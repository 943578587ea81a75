import type { AppMentionEvent, GenericMessageEvent, MessageEvent } from "@slack/types";
import { type Heard, hear, hearApp, hearDeletion } from "../../conversation/intake.ts";
import { threadId } from "../../place.ts";
import type { Identity } from "../api/client.ts";
import { type SlackFile, toSharedFile } from "../api/reading/shared-files.ts";
import { wordsOf } from "../api/reading/words.ts";
import type { ListenerContext } from "./handling/listener-context.ts";

type AnyMessageEvent = MessageEvent | AppMentionEvent;

type Written = Pick<GenericMessageEvent, "ts" | "thread_ts" | "text" | "bot_id" | "files" | "attachments"> & {
  user?: string;
  subtype?: string;
};

const WRITTEN_BY_PEOPLE = [undefined, "file_share", "thread_broadcast", "me_message"];

/** An edit or a deletion belongs to the thread of the message that it is about. */
export function threadOf(event: AnyMessageEvent): string {
  const { ts, thread_ts = ts } = (("previous_message" in event && event.previous_message) || event) as Written;
  return threadId(event.channel, thread_ts);
}

/** Stores what a new, edited or deleted message means for its thread. */
export async function storeMessage(deps: ListenerContext, event: AnyMessageEvent): Promise<void> {
  const { workspace, directory, identity } = deps;
  // The notice that a channel was made private can be missed, but every later message there says so too.
  const isPrivate =
    `${event.subtype}` === "channel_convert_to_private" || (event.type === "message" && event.channel_type === "group");
  if (isPrivate) await directory.rememberPrivate(event.channel);
  const heard = toHeard(event, identity);
  if (heard) await hear(workspace.store, heard);
  const { bot_id, thread_ts, ts } = event as Written;
  if (thread_ts && bot_id && bot_id !== identity.botId) await hearApp(workspace.store, event.channel, thread_ts, ts);
  const deleted = event.type === "message" && toDeleted(event, identity);
  if (deleted) await hearDeletion(workspace.store, deleted).then(deps.checkTurns);
}

function toHeard(event: AnyMessageEvent, identity: Identity): Heard | undefined {
  const { channel } = event;
  // An edit also comes as `message_changed`, which says what the text was before.
  if (event.type === "app_mention") return event.edited ? undefined : fromPerson(channel, event as Written, identity);
  if (event.subtype !== "message_changed") return fromPerson(channel, event as Written, identity);
  const [message, previous] = [event.message as Written, event.previous_message as Written | undefined];
  // Link previews and reply counts also change a message.
  const heard = message.text === previous?.text ? undefined : fromPerson(channel, message, identity);
  return heard && { ...heard, editedTs: event.ts };
}

/** A message that has replies is not removed, but changed into a tombstone. */
function toDeleted(event: MessageEvent, identity: Identity): Heard | undefined {
  const isDeletion =
    event.subtype === "message_deleted" ||
    (event.subtype === "message_changed" && `${event.message.subtype}` === "tombstone");
  const previous = isDeletion ? (event.previous_message as Written | undefined) : undefined;
  return previous && fromPerson(event.channel, previous, identity);
}

function fromPerson(channel: string, message: Written, { botUserId }: Identity): Heard | undefined {
  const { user, ts, thread_ts, text = "", files, attachments } = message;
  if (!user || user === botUserId || message.bot_id || !WRITTEN_BY_PEOPLE.includes(message.subtype)) return undefined;
  // A forwarded message brings its files inside its attachment.
  const shared = [
    ...(files ?? []),
    ...(attachments ?? []).flatMap((it) => (it as { files?: SlackFile[] }).files ?? []),
  ];
  const mentioned = [...text.matchAll(/<(?:@(\w+)|!(?:here|channel|everyone|subteam))/g)].map(([, id]) => id);
  return {
    channel,
    ts,
    threadTs: thread_ts,
    user,
    text,
    forwarded: wordsOf({ attachments }) || undefined,
    files: shared.length > 0 ? shared.map(toSharedFile) : undefined,
    mentionsBot: mentioned.includes(botUserId),
    mentionsOthers: mentioned.some((id) => id !== botUserId),
  };
}
