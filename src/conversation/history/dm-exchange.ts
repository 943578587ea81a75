import type { Tx } from "../../db/store.ts";
import { isDm } from "../../place.ts";
import { DAY } from "../../plumbing/durations.ts";
import type { Inbound } from "../../queue/inbox.ts";
import { appendHistory, type HistoryEntry, readDmHistory } from "./history.ts";
import { recap, recapIn, withRecapsJoined } from "./recap.ts";

const MOST_MESSAGES = 16;
const MOST_CHARACTERS = 3000;

/**
 * Each message in a DM's main box starts a new thread, though it may answer a question asked in the one before.
 * So the new thread's history begins with a copy of what was last said in that DM.
 */
export async function copyRecentExchange(tx: Tx, inbound: Inbound): Promise<HistoryEntry[]> {
  const { place, ts, user } = inbound;
  if (!isDm(place.channel) || !ts || ts !== place.threadTs) return [];
  const latest = await readDmHistory(tx.db, place.channel, user, MOST_MESSAGES);
  const originals = latest.filter(({ writtenAt, message }) => writtenAt > tx.now - DAY && !recapIn(message));
  const copies = recap(originals, MOST_CHARACTERS);
  const messages = withRecapsJoined(copies.map(({ message }) => message));
  return (await appendHistory(tx, inbound, messages, copies[0]?.writtenAt)).entries;
}
