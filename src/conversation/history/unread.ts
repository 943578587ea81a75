import type { Db } from "../../db/tables.ts";
import { type Inbound, messageKey, wasReceived } from "../../queue/inbox.ts";
import type { Thread } from "../../queue/threads.ts";
import type { Unread } from "../chat.ts";
import { LOST } from "./forgetting.ts";

/** The part of its thread that a turn reads from Slack. What people say to each other takes a mention. */
export function unreadOf(db: Db, { kind, place, ts }: Inbound, thread: Thread): Omit<Unread, "withOwn"> | undefined {
  if (!ts) return undefined;
  if (kind === "message" && thread.heard_ts > thread.read_ts) return { after: thread.read_ts, before: ts };
  if (thread.fingerprint !== LOST) return undefined;
  // A result bears the timestamp of its request, which is just what it needs to read.
  const before = kind === "result" ? undefined : ts;
  return { after: "", before, only: (written) => wasReceived(db, messageKey(place.channel, written)) };
}
