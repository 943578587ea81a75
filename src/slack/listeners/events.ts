import type { AppMentionEvent, GenericMessageEvent, MessageEvent, SlackEvent } from "@slack/types";
import { type Heard, hear, hearApp, hearDeletion, stopTurn } from "../../conversation/intake.ts";
import { dropCoOwner } from "../../reminders/co-owners.ts";
import { dropClosedAccount, rerouteToDm } from "../../reminders/departures.ts";
import { followZone } from "../../reminders/own-zones.ts";
import { offerZoneMove } from "../../reminders/zone-move.ts";
import type { Identity } from "../api/client.ts";
import { type SlackFile, toSharedFile } from "../api/reading/shared-files.ts";
import { wordsOf } from "../api/reading/words.ts";
import type { ListenerContext } from "./handling/listener-context.ts";

type Written = Pick<GenericMessageEvent, "ts" | "thread_ts" | "text" | "bot_id" | "files" | "attachments"> & {
  user?: string;
  subtype?: string;
};

const WRITTEN_BY_PEOPLE = [undefined, "file_share", "thread_broadcast", "me_message"];

/** Handles the events that change what is stored, before they are acked. False for any other event. */
export async function storeEvent(deps: ListenerContext, event: SlackEvent): Promise<boolean> {
  const { workspace, directory, identity } = deps;
  switch (event.type) {
    case "app_mention":
    case "message": {
      // The notice that a channel was made private can be missed, but every later message there says so too.
      const isPrivate =
        `${event.subtype}` === "channel_convert_to_private" ||
        (event.type === "message" && event.channel_type === "group");
      if (isPrivate) await directory.rememberPrivate(event.channel);
      const heard = toHeard(event, identity);
      if (heard) await hear(workspace.store, heard);
      const { bot_id, thread_ts, ts } = event as Written;
      if (thread_ts && bot_id && bot_id !== identity.botId)
        await hearApp(workspace.store, event.channel, thread_ts, ts);
      const deleted = event.type === "message" && toDeleted(event, identity);
      if (deleted) await hearDeletion(workspace.store, deleted).then(deps.checkTurns);
      return true;
    }
    case "user_change": {
      const person = await directory.refresh(event.user);
      if (person?.standing === "deactivated") await dropClosedAccount(workspace, person);
      else if (person) {
        await followZone(workspace, person);
        await offerZoneMove(workspace, person);
      }
      return true;
    }
    case "member_left_channel":
      await rerouteToDm(workspace, event.user, event.channel);
      await dropCoOwner(workspace, event.user, event.channel);
      return true;
    case "agent_session_stopped": {
      const ts = await stopTurn(workspace.store, event.channel, event.thread_ts);
      await deps.checkTurns();
      deps.status.set(event.channel, event.thread_ts);
      // Slack has most likely stopped it already, so the ack doesn't wait for this.
      if (ts) deps.streams.stop({ channel: event.channel, ts }).catch(() => {});
      return true;
    }
    default:
      return false;
  }
}

function toHeard(event: MessageEvent | AppMentionEvent, identity: Identity): Heard | undefined {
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
