import type { Db } from "../../db/tables.ts";
import { removeHistory } from "./history.ts";

// A thread's fingerprint names the prompt and tools that its history was made with. These two match none.

/** The API would not take this history back as it is. The next turn starts from its plain text. */
export const MIXED = "mixed";

/** The history was dropped because someone deleted a message. The next turn reads what Slack still has. */
export const LOST = "lost";

/** A thread's row once it has no history. */
const UNREAD = { read_ts: "", fingerprint: null };

/** A part of an attachment is as large as hundreds of messages. */
const PARTS_PER_SLICE = 3;

/** The threads in which a person spoke, or in which the model was shown their id beside something of theirs. */
export async function threadsMentioning(db: Db, user: string): Promise<string[]> {
  const rows = await db
    .selectFrom("history_people")
    .innerJoin("history", "history.seq", "history_people.seq")
    .select("thread_id")
    .distinct()
    .where("history_people.user_id", "=", user)
    .execute();
  return rows.map(({ thread_id }) => thread_id);
}

/** Deletes what was said in these threads, so that the next turn in each starts afresh. */
export async function forgetConversations(db: Db, threadIds: string[]): Promise<void> {
  if (threadIds.length === 0) return;
  await db.updateTable("threads").set(UNREAD).where("id", "in", threadIds).execute();
  await db.deleteFrom("history").where("thread_id", "in", threadIds).execute();
}

/** The whole history goes, since answers may quote the message. */
export async function forgetAfterDeletion(db: Db, threadId: string): Promise<void> {
  await db.updateTable("threads").set({ read_ts: "", fingerprint: LOST }).where("id", "=", threadId).execute();
  await removeHistory(db, threadId);
}

/** Deletes one slice of the messages written before a time. Returns how many rows went, so 0 when none is left. */
export async function forgetOldTurns(db: Db, before: number, limit: number): Promise<number> {
  const old = await db
    .selectFrom("history")
    .select(["seq", "thread_id"])
    .where("written_at", "<", before)
    .orderBy("written_at")
    .limit(limit)
    .execute();
  if (old.length === 0) return 0;
  const seqs = old.map(({ seq }) => seq);
  const threads = db.updateTable("threads").where("id", "in", [...new Set(old.map(({ thread_id }) => thread_id))]);
  await threads.set({ fingerprint: MIXED }).execute();

  const parts = await db
    .selectFrom("attachments")
    .select(["id", "part"])
    .where("seq", "in", seqs)
    .limit(PARTS_PER_SLICE)
    .execute();
  for (const { id, part } of parts)
    await db.deleteFrom("attachments").where("id", "=", id).where("part", "=", part).execute();
  if (parts.length === PARTS_PER_SLICE) return parts.length;

  await db.deleteFrom("history").where("seq", "in", seqs).execute();
  await threads
    .set(UNREAD)
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom("history").select("seq").whereRef("thread_id", "=", "threads.id"))),
    )
    .execute();
  return old.length;
}
