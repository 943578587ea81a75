// Which of someone's statuses on a reminder is current. Only that one is counted, chased and nudged.
import type { Db } from "../../db/tables.ts";
import { CURRENT, everyStatus, NOT_CURRENT, OVERDUE, type RecipientStatus, UNLESS_SNOOZED } from "./statuses.ts";

/** As an occurrence arrives, forgets who was only warned of it, and counts those who were done early. */
export async function dropWarned(db: Db, occurrenceId: string): Promise<void> {
  await db
    .deleteFrom("recipient_statuses")
    .where("occurrence_id", "=", occurrenceId)
    .where("state", "<>", "done")
    .execute();
  await db
    .updateTable("recipient_statuses")
    .set({ superseded: CURRENT })
    .where("occurrence_id", "=", occurrenceId)
    .execute();
}

/** Counts someone who was done early with the occurrence at `dueAt`, if they were. */
export async function countDoneEarly(db: Db, reminderId: string, user: string, dueAt: number): Promise<void> {
  await db
    .updateTable("recipient_statuses")
    .set({ superseded: CURRENT })
    .where("reminder_id", "=", reminderId)
    .where("user_id", "=", user)
    .where("due_at", "=", dueAt)
    .where("state", "=", "done")
    .execute();
}

/** Where everyone stands with their latest occurrence. */
export async function currentStatuses(db: Db, reminderIds: string[]): Promise<RecipientStatus[]> {
  if (reminderIds.length === 0) return [];
  return everyStatus(db)
    .where("reminder_id", "in", reminderIds)
    .where("superseded", "=", CURRENT)
    .orderBy("name")
    .execute();
}

/** It is no longer overdue or chased. A snooze still comes. */
const SUPERSEDED = { superseded: NOT_CURRENT, wake_at: UNLESS_SNOOZED };

export async function supersede(db: Db, reminderId: string, users: string[]): Promise<void> {
  if (users.length === 0) return;
  await db
    .updateTable("recipient_statuses")
    .set(SUPERSEDED)
    .where("reminder_id", "=", reminderId)
    .where("superseded", "in", OVERDUE)
    .where("user_id", "in", users)
    .execute();
}

/** Supersedes, on these reminders, whatever a later occurrence has followed for the same person. */
export async function supersedeEarlier(db: Db, reminderIds: string[]): Promise<void> {
  if (reminderIds.length === 0) return;
  await db
    .updateTable("recipient_statuses")
    .set(SUPERSEDED)
    .where("reminder_id", "in", reminderIds)
    .where("superseded", "in", OVERDUE)
    .where((eb) =>
      eb.exists(
        eb
          .selectFrom("recipient_statuses as later")
          .select("later.user_id")
          .whereRef("later.reminder_id", "=", "recipient_statuses.reminder_id")
          .whereRef("later.user_id", "=", "recipient_statuses.user_id")
          .whereRef("later.due_at", ">", "recipient_statuses.due_at")
          .where("later.superseded", "=", CURRENT),
      ),
    )
    .execute();
}
