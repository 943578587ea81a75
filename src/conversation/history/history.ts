import type { MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { z } from "zod";
import type { Tx } from "../../db/store.ts";
import { parseStored, unlessDamaged } from "../../db/stored-json.ts";
import type { Db } from "../../db/tables.ts";
import { inChunks } from "../../plumbing/lists.ts";
import { liftMedia, type Media } from "./media.ts";

/** Blocks go back to the API exactly as they came, so only their outline is checked. */
const messageSchema = z.object({
  role: z.enum(["user", "assistant"]),
  content: z.union([z.string(), z.array(z.custom<object>((block) => block instanceof Object))]),
});

/** Anything in JSON that is shaped like a Slack user id, and isn't a stretch of base64. */
const USER_ID = /(?<=^|[^A-Za-z0-9+]|\\[nrt])[UW](?:[A-Z]*\d[A-Z0-9]*|[A-Z]{8,})(?![A-Za-z0-9+])/g;

export interface HistoryEntry {
  seq: number;
  writtenAt: number;
  /** Its images and PDFs are only named. `withMedia` loads them. */
  message: MessageParam;
}

function toEntry(row: { seq: number; written_at: number; message: string }): HistoryEntry {
  return { seq: row.seq, writtenAt: row.written_at, message: parseStored(messageSchema, row.message) as MessageParam };
}

export async function readHistory(db: Db, threadId: string): Promise<HistoryEntry[]> {
  const rows = await db.selectFrom("history").selectAll().where("thread_id", "=", threadId).orderBy("seq").execute();
  return rows.map(toEntry);
}

/** The latest messages in all threads of a person's DM, oldest first. None if one of them is damaged. */
export async function readDmHistory(db: Db, channel: string, user: string, limit: number): Promise<HistoryEntry[]> {
  const rows = await db
    .selectFrom("history_people")
    .innerJoin("history", "history.seq", "history_people.seq")
    .selectAll("history")
    .where("history_people.user_id", "=", user)
    .where("thread_id", "like", `${channel}:%`)
    .orderBy("history_people.seq", "desc")
    .limit(limit)
    .execute();
  return unlessDamaged(() => rows.reverse().map(toEntry)) ?? [];
}

/** Whether a thread has any history or, with `seq`, that one message. */
export async function hasHistory(db: Db, threadId: string, seq?: number): Promise<boolean> {
  const rows = db.selectFrom("history").select("seq").where("thread_id", "=", threadId).limit(1);
  return Boolean(await (seq === undefined ? rows : rows.where("seq", "=", seq)).executeTakeFirst());
}

/** The number of a thread's latest message, or 0. */
export async function latestSeq(db: Db, threadId: string): Promise<number> {
  const rows = db.selectFrom("history").select("seq").where("thread_id", "=", threadId).orderBy("seq", "desc");
  return (await rows.limit(1).executeTakeFirst())?.seq ?? 0;
}

/** Adds messages, and notes whom each names. Their images and PDFs are returned, for `saveMedia`. */
export async function appendHistory(
  { db, now }: Tx,
  { threadId, user }: { threadId: string; user: string },
  messages: MessageParam[],
  writtenAt = now,
): Promise<{ entries: HistoryEntry[]; media: Media[] }> {
  const added = { entries: [] as HistoryEntry[], media: [] as Media[] };
  const people: { user_id: string; seq: number }[] = [];
  for (const whole of messages) {
    const { message, lifted } = liftMedia(whole);
    const json = JSON.stringify(message);
    const { seq } = await db
      .insertInto("history")
      .values({ thread_id: threadId, user_id: user, message: json, written_at: writtenAt })
      .returning("seq")
      .executeTakeFirstOrThrow();
    for (const user_id of new Set([user, ...(json.match(USER_ID) ?? [])])) people.push({ user_id, seq });
    added.entries.push({ seq, writtenAt, message });
    added.media.push(...lifted.map((file) => ({ ...file, seq })));
  }
  for (const rows of inChunks(people, 500)) await db.insertInto("history_people").values(rows).execute();
  return added;
}

/** Deletes a thread's messages from one on. */
export async function removeHistory(db: Db, threadId: string, fromSeq = 0): Promise<void> {
  await db.deleteFrom("history").where("thread_id", "=", threadId).where("seq", ">=", fromSeq).execute();
}

/** Leaves only shortened copies of some messages. Each keeps its time, so it expires when the original would have. */
export async function shortenHistory(db: Db, all: HistoryEntry[], kept: HistoryEntry[]): Promise<void> {
  const seqs = all.map(({ seq }) => seq);
  const newest = kept.at(-1)?.seq;
  if (newest !== undefined) {
    // An answer that is kept may quote someone whom only a deleted tool result named.
    const named = await db.selectFrom("history_people").select("user_id").distinct().where("seq", "in", seqs).execute();
    const people = named.map(({ user_id }) => ({ user_id, seq: newest }));
    for (const rows of inChunks(people, 500)) {
      await db
        .insertInto("history_people")
        .values(rows)
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    }
  }
  await db.deleteFrom("attachments").where("seq", "in", seqs).execute();
  for (const { seq, message } of all) {
    const copy = kept.find((entry) => entry.seq === seq)?.message;
    if (!copy) await db.deleteFrom("history").where("seq", "=", seq).execute();
    else if (copy !== message) {
      await db
        .updateTable("history")
        .set({ message: JSON.stringify(copy) })
        .where("seq", "=", seq)
        .execute();
    }
  }
}
