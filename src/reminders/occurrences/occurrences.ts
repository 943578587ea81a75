import type { Selectable } from "kysely";
import { z } from "zod";
import { parseStored } from "../../db/stored-json.ts";
import type { Db, Tables } from "../../db/tables.ts";
import { overwriting } from "../../db/upsert.ts";
import { DAY } from "../../plumbing/durations.ts";
import { newOrderedId } from "../../plumbing/ids.ts";
import type { Reminder } from "../rows.ts";
import { isAnnouncement, repeats, specSchema } from "../spec.ts";
import { type Coming, roundOf } from "../timeline/timeline.ts";

/** What an occurrence keeps of its reminder, so that a later change to the series can't touch it. */
const detailsSchema = specSchema
  .pick({ owner: true, place: true, link: true, note: true, unlessReplied: true, chase: true, broadcast: true })
  .extend({
    repeats: z.boolean(),
    isAnnouncement: z.boolean().optional(),
    /** Its local date and time, which is the same in every zone where each person gets it in their own. */
    round: z.number().optional(),
  });

/** One time that a reminder comes. It exists ahead of that time only if it has a warning, or someone is done early. */
export interface Occurrence extends z.output<typeof detailsSchema> {
  id: string;
  reminderId: string;
  dueAt: number;
  hasArrived: boolean;
  content: string;
}

type Row = Pick<Selectable<Tables["occurrences"]>, "id" | "reminder_id" | "due_at" | "arrived" | "content" | "details">;

export function toOccurrence({ id, reminder_id, due_at, arrived, content, details }: Row): Occurrence {
  const identity = { id, reminderId: reminder_id, dueAt: due_at, hasArrived: arrived === 1 };
  return { ...identity, content, ...parseStored(detailsSchema, details) };
}

export function occurrenceOf({ id, spec }: Reminder, time: Coming, hasArrived: boolean): Occurrence {
  const { content, owner, place, link, note, unlessReplied, chase, broadcast } = spec;
  return {
    id: newOrderedId(),
    reminderId: id,
    dueAt: time.at,
    hasArrived,
    round: roundOf(time),
    content,
    owner,
    place,
    link,
    note,
    unlessReplied,
    chase,
    broadcast,
    repeats: repeats(spec),
    isAnnouncement: isAnnouncement(spec) || undefined,
  };
}

/**
 * Stores occurrences, and returns each with the id that it has there.
 * One that has arrived before comes back undefined, so that no clock can make it come twice.
 */
export async function saveOccurrences(db: Db, occurrences: Occurrence[]): Promise<(Occurrence | undefined)[]> {
  if (occurrences.length === 0) return [];
  const rows = occurrences.map(({ id, reminderId, dueAt, hasArrived, content, ...details }) => ({
    id,
    reminder_id: reminderId,
    due_at: dueAt,
    arrived: Number(hasArrived),
    reported: 0,
    content,
    details: JSON.stringify(details),
  }));
  const saved = await db
    .insertInto("occurrences")
    .values(rows)
    .onConflict((conflict) =>
      conflict
        .columns(["reminder_id", "due_at"])
        .doUpdateSet(overwriting("arrived", "content", "details"))
        .where("occurrences.arrived", "=", 0),
    )
    .returning(["id", "reminder_id", "due_at"])
    .execute();
  const ids = new Map(saved.map(({ id, reminder_id, due_at }) => [`${reminder_id} ${due_at}`, id]));
  return occurrences.map((occurrence) => {
    const id = ids.get(`${occurrence.reminderId} ${occurrence.dueAt}`);
    return id === undefined ? undefined : { ...occurrence, id };
  });
}

export async function findOccurrence(db: Db, id: string): Promise<Occurrence | undefined> {
  const row = await db.selectFrom("occurrences").selectAll().where("id", "=", id).executeTakeFirst();
  return row && toOccurrence(row);
}

export function occurrencesAhead(db: Db, reminderIds: string[]) {
  return db
    .selectFrom("occurrences")
    .select(["id", "reminder_id", "due_at"])
    .where("reminder_id", "in", reminderIds)
    .where("arrived", "=", 0)
    .orderBy("due_at")
    .execute();
}

export async function updateOccurrence(db: Db, id: string, changes: Partial<Selectable<Tables["occurrences"]>>) {
  await db.updateTable("occurrences").set(changes).where("id", "=", id).execute();
  if (changes.due_at === undefined) return;
  await db.updateTable("recipient_statuses").set({ due_at: changes.due_at }).where("occurrence_id", "=", id).execute();
}

/** Gives an occurrence a new chase. Its owner hears when that ends, even if they heard the end of an earlier one. */
export async function setChase(db: Db, id: string, chase: number): Promise<void> {
  const row = await db.selectFrom("occurrences").select("details").where("id", "=", id).executeTakeFirstOrThrow();
  const details = JSON.stringify({ ...parseStored(detailsSchema, row.details), chase });
  await updateOccurrence(db, id, { details, reported: 0 });
}

export async function findOccurrenceAt(db: Db, reminderId: string, dueAt: number): Promise<Occurrence | undefined> {
  const row = await db
    .selectFrom("occurrences")
    .selectAll()
    .where("reminder_id", "=", reminderId)
    .where("due_at", "=", dueAt)
    .executeTakeFirst();
  return row && toOccurrence(row);
}

/** The ids of an occurrence and of those at the same local time in other zones. */
export async function occurrencesOfRound(db: Db, { id, reminderId, dueAt, round }: Occurrence): Promise<string[]> {
  const rows = await db
    .selectFrom("occurrences")
    .selectAll()
    .where("reminder_id", "=", reminderId)
    .where((eb) => eb.between("due_at", dueAt - 2 * DAY, dueAt + 2 * DAY))
    .execute();
  return rows.map(toOccurrence).flatMap((other) => (other.id === id || other.round === round ? other.id : []));
}

/** False if the owner has had the report on any of them. */
export async function markReported(db: Db, ids: string[]): Promise<boolean> {
  const marked = await db
    .updateTable("occurrences")
    .set({ reported: 1 })
    .where("id", "in", ids)
    .where("reported", "=", 0)
    .returning("id")
    .execute();
  return marked.length === ids.length;
}

/** When the owner last nudged anyone about these by hand. */
export async function lastNudge(db: Db, ids: string[]): Promise<number> {
  const rows = await db.selectFrom("occurrences").select("nudged_at").where("id", "in", ids).execute();
  return Math.max(0, ...rows.map(({ nudged_at }) => nudged_at ?? 0));
}

export async function hasLaterOccurrence(db: Db, { reminderId, dueAt }: Occurrence): Promise<boolean> {
  const later = db
    .selectFrom("occurrences")
    .select("id")
    .where("reminder_id", "=", reminderId)
    .where("due_at", ">", dueAt);
  return Boolean(await later.where("arrived", "=", 1).limit(1).executeTakeFirst());
}

export async function latestOccurrences(db: Db, reminderId: string, limit: number): Promise<string[]> {
  const rows = await db
    .selectFrom("occurrences")
    .select("id")
    .where("reminder_id", "=", reminderId)
    .orderBy("due_at", "desc")
    .limit(limit)
    .execute();
  return rows.map(({ id }) => id);
}
