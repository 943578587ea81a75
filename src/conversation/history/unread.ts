import type { Db } from "../../db/tables.ts";
import { type Inbound, messageKey, wasReceived } from "../../queue/inbox.ts";
import type { Thread } from "../../queue/threads.ts";
import type { Unread } from "../chat.ts";
import { LOST } from "./forgetting.ts";

/**
 * The part of its thread that a turn reads from Slack. A mention reads all that the model has not seen. Any other turn
 * reads only to make up for a history that was deleted, and never what people said to each other.
 */
export async function unreadOf(
  db: Db,
  { kind, place, ts, user }: Inbound,
  thread: Thread,
  lacksHistory: () => Promise<boolean>,
): Promise<Unread | undefined> {
  if (!ts) return undefined;
  // A turn that was running at a deletion goes on to note how far it had read, though none of that is kept.
  const after = thread.fingerprint === LOST ? "" : thread.read_ts;
  if (kind === "message" && thread.heard_ts > after) return { after, before: ts, withOwn: await lacksHistory() };
  const isRequest: Unread["only"] = (message) => wasReceived(db, messageKey(place.channel, message.ts));
  // A result bears the timestamp of its request, which it must read too.
  const range = { after: "", before: kind === "result" ? undefined : ts };
  if (thread.fingerprint === LOST) return { ...range, only: isRequest, withOwn: await lacksHistory() };
  if (kind !== "result" || thread.fingerprint !== null) return undefined;
  // Someone has erased their data since the card was made. Their words, and answers that quote them, must stay out.
  return { ...range, only: async (message) => message.user === user && isRequest(message), withOwn: false };
}
