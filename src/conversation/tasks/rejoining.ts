// A task that waits gives way to people in its thread. What it had done by then stands, and must not be done twice.
import { withoutThinking } from "../../agent/history.ts";
import type { Tx } from "../../db/store.ts";
import type { Inbound } from "../../queue/inbox.ts";
import { updateThread } from "../../queue/threads.ts";
import { appendHistory, readHistory, shortenHistory } from "../history/history.ts";
import { withoutMedia } from "../history/media.ts";
import { recap } from "../history/recap.ts";
import type { TurnProgress } from "../turn/turn-record.ts";

/** Moves a half-run task's messages behind what has been said since, so that it goes on from its last call. */
export async function rejoinThread(tx: Tx, inbound: Inbound, progress: TurnProgress): Promise<void> {
  const { firstSeq = 0, lastSeq = 0 } = progress;
  // This locks the thread, so that nothing which is being erased is written back.
  await updateThread(tx.db, inbound.threadId, { active_at: tx.now });
  const entries = await readHistory(tx.db, inbound.threadId);
  const own = entries.filter(({ seq }) => seq >= firstSeq && seq <= lastSeq);
  const messages = withoutThinking(own.map(({ message }) => withoutMedia(message)));
  await shortenHistory(tx.db, entries, recap(entries.filter((entry) => !own.includes(entry))));

  if (messages.some(({ role }) => role === "assistant")) {
    progress.firstSeq = (await appendHistory(tx, inbound, messages)).entries[0]?.seq;
    return;
  }
  // It had made no call, or the thread has been shortened to its plain text since. So it starts afresh.
  progress.firstSeq = undefined;
  progress.isAdmitted = true;
}
