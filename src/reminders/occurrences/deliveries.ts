import { z } from "zod";
import { ROWS_PER_INSERT } from "../../db/statement-sizes.ts";
import type { Tx } from "../../db/store.ts";
import { parseStored } from "../../db/stored-json.ts";
import type { Db } from "../../db/tables.ts";
import { addPosts, stored } from "../../outbox/posts.ts";
import { type Named, namedSchema } from "../../people/directory.ts";
import { placeSchema } from "../../place.ts";
import { inChunks } from "../../plumbing/lists.ts";
import { noteRefSchema } from "../spec.ts";
import type { Occurrence } from "./occurrences.ts";

export const DELIVERY_SOURCE = "delivery";

const detailsSchema = z.object({
  kind: z.enum(["first", "snooze", "chase", "warning"]),
  place: placeSchema,
  /** Those whom it mentions. */
  people: z.array(namedSchema),
  /** Set on the one copy that pings @here or @channel. */
  broadcasts: z.boolean().optional(),
  /** The zone of the schedule that it came by. */
  zone: z.string(),
  /** Set if it shows a file. `excerpt` is the file's opening as it was at firing, unless it had been deleted. */
  note: noteRefSchema.extend({ excerpt: z.object({ text: z.string(), isWhole: z.boolean() }).optional() }).optional(),
});

/** One copy of an occurrence in Slack. Its buttons carry its id. */
export interface Delivery extends z.output<typeof detailsSchema> {
  id: string;
  occurrenceId: string;
  dueAt: number;
}

export function toDelivery(row: { id: string; occurrence_id: string; due_at: number; details: string }): Delivery {
  return { id: row.id, occurrenceId: row.occurrence_id, dueAt: row.due_at, ...parseStored(detailsSchema, row.details) };
}

/** `user_id` is set for a copy that only one person sees. */
function toRow({ id, occurrenceId, dueAt, ...details }: Delivery) {
  const user_id = details.people.find((person) => person.id === details.place.channel)?.id ?? null;
  return { id, occurrence_id: occurrenceId, user_id, due_at: dueAt, details: JSON.stringify(details) };
}

/** Who gets a copy by DM if its place is gone: the owner, unless it is someone's own snooze. */
export function fallbackOf({ kind, people: [person] }: Delivery, { owner }: Occurrence): Named {
  return (kind === "snooze" && person) || owner;
}

export interface NewCopy {
  delivery: Delivery;
  occurrence: Occurrence;
}

/** Stores deliveries, and queues their posts. */
export async function queueDeliveries(tx: Tx, deliveries: NewCopy[]): Promise<void> {
  for (const chunk of inChunks(deliveries, ROWS_PER_INSERT)) {
    await tx.db
      .insertInto("deliveries")
      .values(chunk.map(({ delivery }) => toRow(delivery)))
      .execute();
    await addPosts(
      tx,
      chunk.map(({ delivery, occurrence }) => {
        const { id, place, dueAt } = delivery;
        return {
          kind: "send",
          content: stored(DELIVERY_SOURCE),
          id,
          place,
          dueAt,
          user: fallbackOf(delivery, occurrence).id,
        };
      }),
    );
  }
}

export async function updateDelivery(db: Db, delivery: Delivery): Promise<void> {
  await db
    .updateTable("deliveries")
    .set({ details: toRow(delivery).details })
    .where("id", "=", delivery.id)
    .execute();
}

export async function findDelivery(db: Db, id: string): Promise<Delivery | undefined> {
  const row = await db.selectFrom("deliveries").selectAll().where("id", "=", id).executeTakeFirst();
  return row && toDelivery(row);
}

export async function hasLaterDelivery(db: Db, { occurrenceId, dueAt }: Delivery): Promise<boolean> {
  const later = db.selectFrom("deliveries").select("id").where("occurrence_id", "=", occurrenceId);
  return Boolean(await later.where("due_at", ">", dueAt).limit(1).executeTakeFirst());
}

/** Whether the outbox still has something to send for a copy. */
export async function isQueued(db: Db, id: string): Promise<boolean> {
  return Boolean(await db.selectFrom("outbox").select("seq").where("lane", "=", id).limit(1).executeTakeFirst());
}

/** The copy that arrived last in a thread, or anywhere in a channel since some time. */
export async function latestDelivery(
  db: Db,
  channel: string,
  within: { threadTs: string } | { since: number },
): Promise<Delivery | undefined> {
  const row = await db
    .selectFrom("messages")
    .innerJoin("deliveries", "deliveries.id", "messages.id")
    .selectAll("deliveries")
    .where("channel", "=", channel)
    .where((eb) => ("since" in within ? eb("posted_at", ">", within.since) : eb("thread_ts", "=", within.threadTs)))
    .orderBy("posted_at", "desc")
    .orderBy("ts", "desc")
    .limit(1)
    .executeTakeFirst();
  return row && toDelivery(row);
}

/** The click behind a redraw. Its URL can rewrite only the copy that was clicked. */
export interface ClickedCopy {
  deliveryId: string;
  url: string | undefined;
}

/** Redraws the copies of occurrences: those that `users` can see, or all of them. */
export async function redrawCopies(
  tx: Tx,
  occurrenceIds: string[],
  { by, users, clicked }: { by: string; users?: string[]; clicked?: ClickedCopy },
): Promise<void> {
  if (occurrenceIds.length === 0) return;
  const rows = await tx.db
    .selectFrom("deliveries")
    .select("id")
    .where("occurrence_id", "in", occurrenceIds)
    .$if(users !== undefined, (query) =>
      query.where((eb) => eb("user_id", "is", null).or("user_id", "in", users ?? [])),
    )
    .orderBy("due_at", "desc")
    .execute();
  for (const chunk of inChunks(rows, ROWS_PER_INSERT)) {
    await addPosts(
      tx,
      chunk.map(({ id }) => ({
        kind: "redraw",
        content: stored(DELIVERY_SOURCE),
        id,
        user: by,
        place: { channel: by },
        clickUrl: id === clicked?.deliveryId ? clicked.url : undefined,
      })),
    );
  }
}
