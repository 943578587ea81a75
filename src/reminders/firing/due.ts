// How the scheduler finds its work.
import { sql } from "kysely";
import type { Tx } from "../../db/store.ts";
import type { Db } from "../../db/tables.ts";
import { everyReminder, readable } from "../queries.ts";
import type { Reminder, ReminderRow } from "../rows.ts";

/** The reminders for groups that have a time to come, by `dueBy` if that is given. */
export async function idsWithGroups(db: Db, dueBy = Number.MAX_SAFE_INTEGER): Promise<string[]> {
  const rows = await db
    .selectFrom("reminders")
    .select("id")
    .where("has_groups", "=", sql.lit(1))
    .where("next_at", "<=", dueBy)
    .execute();
  return rows.map(({ id }) => id);
}

/** Those for groups are left out, since Slack must be asked about them first. */
export function lockDueReminders({ db, now }: Tx, limit: number): Promise<ReminderRow[]> {
  return everyReminder(db)
    .where("next_at", "<=", now)
    .where("has_groups", "=", 0)
    .orderBy("next_at")
    .limit(limit)
    .forUpdate()
    .skipLocked()
    .execute();
}

/** The repeats that were last written at a time that is still to come. */
export async function lockRepeatsChangedAfter({ db }: Tx, time: number, limit: number): Promise<Reminder[]> {
  const rows = await everyReminder(db)
    .where("repeats", "=", sql.lit(1))
    .where("changed_at", ">", time)
    .where("state", "in", ["active", "finished"])
    .limit(limit)
    .forUpdate()
    .skipLocked()
    .execute();
  return readable(rows);
}
