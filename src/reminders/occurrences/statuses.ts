import type { Selectable } from "kysely";
import { sql } from "kysely";
import { ROWS_PER_INSERT } from "../../db/statement-sizes.ts";
import type { Tx } from "../../db/store.ts";
import type { Db, Tables } from "../../db/tables.ts";
import { overwriting } from "../../db/upsert.ts";
import type { Named } from "../../people/directory.ts";
import { inChunks } from "../../plumbing/lists.ts";
import type { Occurrence } from "./occurrences.ts";

/**
 * Where one recipient stands with one occurrence, across all its copies in Slack. `delivery_id` is their latest copy,
 * and `wake_at` when the next is due. It is `superseded` while this is not their current occurrence:
 * before it has come, and once a later one has.
 */
export type RecipientStatus = Selectable<Tables["recipient_statuses"]>;

// The values of `superseded`.
export const CURRENT = 0;
export const NOT_CURRENT = 1;
/** An earlier occurrence that a snooze has brought back: overdue, but not current. */
export const BROUGHT_BACK = 2;
export const OVERDUE = [CURRENT, BROUGHT_BACK];

export const MOST_CHASES = 20;

export const everyStatus = (db: Db) => db.selectFrom("recipient_statuses").selectAll("recipient_statuses");

export function isUnfinished({ state }: RecipientStatus): boolean {
  return state === "waiting" || state === "snoozed";
}

/** The ids of these people, or of those among them who are in one state. */
export function usersOf(statuses: RecipientStatus[], state?: RecipientStatus["state"]): string[] {
  return statuses.flatMap((status) => (state && status.state !== state ? [] : status.user_id));
}

export function newStatus(occurrence: Occurrence, person: Named, now: number): RecipientStatus {
  return {
    occurrence_id: occurrence.id,
    user_id: person.id,
    reminder_id: occurrence.reminderId,
    name: person.name,
    due_at: occurrence.dueAt,
    state: "waiting",
    superseded: occurrence.hasArrived ? CURRENT : NOT_CURRENT,
    changed_at: now,
    delivery_id: null,
    wake_at: null,
    chases: 0,
    undo: null,
  };
}

/** Someone who has a status for that occurrence already keeps it. */
export async function addStatuses(db: Db, statuses: RecipientStatus[]): Promise<void> {
  for (const rows of inChunks(statuses, ROWS_PER_INSERT)) {
    await db
      .insertInto("recipient_statuses")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

/** For an occurrence that has arrived. It takes the place of a status from ahead of time. */
export async function bringStatuses(db: Db, statuses: RecipientStatus[]): Promise<void> {
  const changes = overwriting("state", "superseded", "delivery_id", "wake_at", "changed_at");
  for (const rows of inChunks(statuses, ROWS_PER_INSERT)) {
    await db
      .insertInto("recipient_statuses")
      .values(rows)
      .onConflict((conflict) => conflict.columns(["occurrence_id", "user_id"]).doUpdateSet(changes))
      .execute();
  }
}

export async function countChase(db: Db, occurrenceId: string, users: string[]): Promise<void> {
  if (users.length === 0) return;
  await db
    .updateTable("recipient_statuses")
    .set((eb) => ({ chases: eb("chases", "+", 1) }))
    .where("occurrence_id", "=", occurrenceId)
    .where("user_id", "in", users)
    .execute();
}

/** As a new `wake_at`, it ends a chase and keeps a snooze. */
export const UNLESS_SNOOZED = sql<number | null>`case when state = 'snoozed' then wake_at end`;

/** Uses up some people's chases, or everyone's, so that neither the end of a snooze nor an Undo starts one again. */
export async function stopChases(db: Db, reminderId: string, users?: string[]): Promise<void> {
  await db
    .updateTable("recipient_statuses")
    .set({ chases: MOST_CHASES, wake_at: UNLESS_SNOOZED })
    .where("reminder_id", "=", reminderId)
    .where("superseded", "=", CURRENT)
    .$if(users !== undefined, (query) => query.where("user_id", "in", users ?? []))
    .execute();
}

/** Whether a chase may still follow. */
export function isChaseable({ superseded, chases }: RecipientStatus): boolean {
  return superseded === CURRENT && chases < MOST_CHASES;
}

export async function statusesOf(db: Db, occurrenceIds: string[]): Promise<RecipientStatus[]> {
  if (occurrenceIds.length === 0) return [];
  return everyStatus(db).where("occurrence_id", "in", occurrenceIds).orderBy("name").execute();
}

export function findStatus(db: Db, occurrenceId: string, user: string): Promise<RecipientStatus | undefined> {
  return everyStatus(db).where("occurrence_id", "=", occurrenceId).where("user_id", "=", user).executeTakeFirst();
}

/** Of the occurrences that have come for someone, the last. */
export function latestStatus(db: Db, reminderId: string, user: string): Promise<RecipientStatus | undefined> {
  return everyStatus(db)
    .where("reminder_id", "=", reminderId)
    .where("user_id", "=", user)
    .where("delivery_id", "is not", null)
    .orderBy("due_at", "desc")
    .limit(1)
    .executeTakeFirst();
}

/** Each with the text that it came with. */
export function listStatuses(db: Db, user: string, state: RecipientStatus["state"], limit: number) {
  return everyStatus(db)
    .innerJoin("occurrences", "occurrences.id", "recipient_statuses.occurrence_id")
    .select("occurrences.content")
    .where("user_id", "=", user)
    .where("state", "=", state)
    .$if(state === "waiting", (query) => query.where("superseded", "in", OVERDUE))
    .orderBy("changed_at", "desc")
    .orderBy("occurrence_id")
    .limit(limit)
    .execute();
}

export async function updateStatuses(
  { db, now }: Tx,
  occurrenceId: string,
  users: string[],
  changes: Partial<RecipientStatus>,
): Promise<void> {
  if (users.length === 0) return;
  await db
    .updateTable("recipient_statuses")
    .set({ ...changes, changed_at: now })
    .where("occurrence_id", "=", occurrenceId)
    .where("user_id", "in", users)
    .execute();
}

/** Ends what is waiting or snoozed, for some people or for all. Returns the occurrences touched, newest first. */
export async function excuseUnfinished({ db, now }: Tx, reminderId: string, users?: string[]): Promise<string[]> {
  if (users?.length === 0) return [];
  const rows = await db
    .updateTable("recipient_statuses")
    .set({ state: "excused", wake_at: null, changed_at: now })
    .where("reminder_id", "=", reminderId)
    .where("state", "in", ["waiting", "snoozed"])
    .$if(users !== undefined, (query) => query.where("user_id", "in", users ?? []))
    .returning(["occurrence_id", "due_at"])
    .execute();
  return [...new Set(rows.sort((a, b) => b.due_at - a.due_at).map((row) => row.occurrence_id))];
}

/** Locks each status's reminder too, as every change does first. */
export function lockWaking({ db, now }: Tx, limit: number): Promise<RecipientStatus[]> {
  return everyStatus(db)
    .innerJoin("reminders", "reminders.id", "recipient_statuses.reminder_id")
    .where("wake_at", "<=", now)
    .orderBy("wake_at")
    .orderBy("occurrence_id")
    .limit(limit)
    .forUpdate()
    .skipLocked()
    .execute();
}
