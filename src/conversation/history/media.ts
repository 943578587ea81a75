// Images and PDFs are stored beside the history, so that they are in memory only while a call sends them.

import { setImmediate as nextLoop } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import type { ContentBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";
import { Semaphore } from "async-mutex";
import { blocksOf } from "../../agent/history.ts";
import type { Db } from "../../db/tables.ts";
import { newId } from "../../plumbing/ids.ts";
import { unlessAborted } from "../../plumbing/unless-aborted.ts";

/** Small enough that no reminder waits long for the database while a part is written or read. */
const PART_LENGTH = 512 * 1024;
/** What stands in a stored message in the place of a file's base64: its id and its length. */
const REFERENCE = /^stored:([\w-]+):(\d+)$/;
/** Sending a file takes about six times its size in memory. */
const MOST_BYTES_AT_ONCE = 21 * 1024 * 1024;
const LARGE_FILE = 2 * 1024 * 1024;
/** The semaphore loops over all its units each time that it is used, so it can't count single bytes. */
const UNIT = 64 * 1024;
const room = new Semaphore(MOST_BYTES_AT_ONCE / UNIT);

export interface Media {
  id: string;
  /** The message that it belongs to. */
  seq: number;
  data: string;
}

/** Runs work that holds files of this size, once the process has room for them. */
export async function withRoomFor<Result>(bytes: number, signal: AbortSignal, work: () => Promise<Result>) {
  if (bytes === 0) return work();
  // Left alone, V8 lets the heap grow fourfold between collections, with copies of files that are already sent.
  if (bytes > LARGE_FILE) setFlagsFromString("--heap-growing-percent=20");
  const admission = room.acquire(Math.ceil(Math.min(bytes, MOST_BYTES_AT_ONCE) / UNIT));
  try {
    await unlessAborted(admission, signal);
    return await work();
  } finally {
    void admission.then(([, release]) => release());
  }
}

/** A copy of a message with each file's data changed. Where `change` gives nothing, a note takes the file's place. */
function mapMedia(message: MessageParam, change: (data: string) => string | undefined): MessageParam {
  const mapBlock = (block: ContentBlockParam): ContentBlockParam => {
    if (block.type === "tool_result" && Array.isArray(block.content)) {
      return { ...block, content: (block.content as ContentBlockParam[]).map(mapBlock) as typeof block.content };
    }
    if ((block.type !== "image" && block.type !== "document") || block.source.type !== "base64") return block;
    const data = change(block.source.data);
    if (data === undefined) return { type: "text", text: "(This file is no longer kept.)" };
    return { ...block, source: { ...block.source, data } } as ContentBlockParam;
  };
  return message.role === "user" ? { ...message, content: blocksOf(message).map(mapBlock) } : message;
}

export const withoutMedia = (message: MessageParam) => mapMedia(message, () => undefined);

export function liftMedia(whole: MessageParam): { message: MessageParam; lifted: Omit<Media, "seq">[] } {
  const lifted: Omit<Media, "seq">[] = [];
  const message = mapMedia(whole, (data) => {
    const id = newId();
    lifted.push({ id, data });
    return `stored:${id}:${data.length}`;
  });
  return { message, lifted };
}

export async function saveMedia(db: Db, media: Media[]): Promise<void> {
  for (const { id, seq, data } of media) {
    for (let part = 0; part * PART_LENGTH < data.length; part++) {
      const piece = data.slice(part * PART_LENGTH, (part + 1) * PART_LENGTH);
      await db.insertInto("attachments").values({ id, part, seq, data: piece }).execute();
      await nextLoop();
    }
  }
}

/**
 * Deletes the files of a thread's messages, or of those in a range that leaves out its end. SQLite overwrites what it
 * deletes, so a file that went in one statement with its message would hold everything up for as long as writing it took.
 */
export async function dropMedia(db: Db, threadId: string, { from = 0, before = Number.MAX_SAFE_INTEGER } = {}) {
  const parts = await db
    .selectFrom("history")
    .innerJoin("attachments", "attachments.seq", "history.seq")
    .select(["id", "part"])
    .where("thread_id", "=", threadId)
    .where("history.seq", ">=", from)
    .where("history.seq", "<", before)
    .execute();
  for (const { id, part } of parts) {
    await db.deleteFrom("attachments").where("id", "=", id).where("part", "=", part).execute();
    await nextLoop();
  }
}

function referencesIn(messages: MessageParam[]): { reference: string; id: string; length: number }[] {
  const found: ReturnType<typeof referencesIn> = [];
  for (const message of messages) {
    mapMedia(message, (reference) => {
      const [, id, length] = REFERENCE.exec(reference) ?? [];
      if (id) found.push({ reference, id, length: Number(length) });
      return reference;
    });
  }
  return found;
}

/** How many characters of base64 these messages come to. */
export function mediaLength(messages: MessageParam[]): number {
  return referencesIn(messages).reduce((sum, { length }) => sum + length, 0);
}

/** Runs `send` on the messages with their files loaded. */
export function withMedia<Result>(
  db: Db,
  messages: MessageParam[],
  signal: AbortSignal,
  send: (whole: MessageParam[]) => Promise<Result>,
): Promise<Result> {
  return withRoomFor(mediaLength(messages) * 0.75, signal, async () => {
    const loaded = new Map<string, string | undefined>();
    for (const { reference, id, length } of referencesIn(messages))
      loaded.set(reference, await loadMedia(db, id, length));
    const dataOf = (reference: string) => (loaded.has(reference) ? loaded.get(reference) : reference);
    return send(loaded.size > 0 ? messages.map((message) => mapMedia(message, dataOf)) : messages);
  });
}

/** Undefined if some of it has been pruned, or was never written. */
async function loadMedia(db: Db, id: string, length: number): Promise<string | undefined> {
  const data = Buffer.alloc(length);
  for (let part = 0; part * PART_LENGTH < length; part++) {
    const row = await db
      .selectFrom("attachments")
      .select("data")
      .where("id", "=", id)
      .where("part", "=", part)
      .executeTakeFirst();
    if (!row) return undefined;
    data.write(row.data, part * PART_LENGTH, "latin1");
    await nextLoop();
  }
  return data.toString("latin1");
}
