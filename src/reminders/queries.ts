import type { Tx } from "../db/store.ts";
import { unlessDamaged } from "../db/stored-json.ts";
import type { Db } from "../db/tables.ts";
import { overwriting } from "../db/upsert.ts";
import type { CalendarOf } from "../people/calendars.ts";
import type { Scope } from "../place.ts";
import { inChunks } from "../plumbing/lists.ts";
import { mapInTimeSlices, ROWS_PER_SLICE } from "../plumbing/time-slices.ts";
import { catchUp } from "../queue/holding.ts";
import { calendarsFor, type InTransaction } from "./calendars.ts";
import { CURRENT } from "./occurrences/statuses.ts";
import { type Reminder, type ReminderRow, toReminder, toRow } from "./rows.ts";
import { peopleOf } from "./spec.ts";

/** Leaves out a row that can't be read, so that it spoils no list. Its owner is told when it comes due. */
export function readable(rows: ReminderRow[]): Reminder[] {
  return rows.flatMap((row) => unlessDamaged(() => toReminder(row)) ?? []);
}

/** SQLite rewrites the index of every column that is set, even to the value that it had. */
const AS_TIME_PASSES = overwriting("position", "state", "due_at", "next_at", "changed_at");

async function upsert(db: Db, rows: ReminderRow[], changes: ReturnType<typeof overwriting>): Promise<void> {
  if (rows.length === 0) return;
  await db
    .insertInto("reminders")
    .values(rows)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(changes))
    .execute();
}

/** Inserts new reminders. Of those that exist, it saves only how far they have got, and not their specs. */
export function saveRows({ db }: Tx, rows: ReminderRow[]): Promise<void> {
  return upsert(db, rows, AS_TIME_PASSES);
}

/** Saves a reminder along with who owns or receives it. */
export async function saveReminder(tx: Tx, reminder: Reminder, calendarOf: CalendarOf): Promise<ReminderRow> {
  const { id, spec } = reminder;
  const row = toRow(reminder, calendarOf, tx.now);
  await upsert(tx.db, [row], overwriting(...Object.keys(row).filter((column) => column !== "id")));
  await tx.db.deleteFrom("reminder_people").where("reminder_id", "=", id).execute();
  await tx.db
    .insertInto("reminder_people")
    .values(peopleOf(spec).map((user_id) => ({ user_id, reminder_id: id })))
    .execute();
  if ((row.next_at ?? Infinity) <= tx.now) tx.wakes.add("scheduler");
  return row;
}

/** Saves what someone has changed, as a new revision. */
export async function saveRevision(within: InTransaction, reminder: Reminder): Promise<Reminder> {
  const revised = { ...reminder, revision: reminder.revision + 1 };
  const withTimes = revised.state === "cancelled" ? [] : [revised.spec];
  await saveReminder(within.tx, revised, await calendarsFor(within, ...withTimes));
  return revised;
}

export const everyReminder = (db: Db) => db.selectFrom("reminders").selectAll("reminders");

/** In the order of `ids`. */
export async function findReminders(db: Db, ids: string[]): Promise<Reminder[]> {
  if (ids.length === 0) return [];
  const found = new Map(readable(await everyReminder(db).where("id", "in", ids).execute()).map((it) => [it.id, it]));
  return ids.flatMap((id) => found.get(id) ?? []);
}

/**
 * Every change starts here. A reminder that has just fired ahead of its second can't be changed until that second,
 * so whatever commits before it is sure to be in what is posted.
 */
export async function lockRow(tx: Tx, id: string): Promise<ReminderRow | undefined> {
  const row = await everyReminder(tx.db).where("id", "=", id).forUpdate().executeTakeFirst();
  if (row) await catchUp(tx, row.changed_at);
  return row;
}

export async function lockReminder(tx: Tx, id: string): Promise<Reminder | undefined> {
  const row = await lockRow(tx, id);
  return row && readable([row])[0];
}

/** In the order of their ids, so that two callers can't deadlock. */
export async function lockReminders(tx: Tx, ids: string[]): Promise<Reminder[]> {
  const rows = await everyReminder(tx.db).where("id", "in", ids).orderBy("id").forUpdate().execute();
  for (const row of rows) await catchUp(tx, row.changed_at);
  return readable(rows);
}

export async function updateRow(db: Db, id: string, changes: Partial<ReminderRow>): Promise<void> {
  await db.updateTable("reminders").set(changes).where("id", "=", id).execute();
}

/** The reminders that a scope may see, soonest first: the active ones, and those that someone else has yet to finish. */
export function listCurrent(db: Db, { user, channel }: Scope) {
  const visible = channel
    ? db.selectFrom("reminders").where((eb) => eb("asked_in", "=", channel).or("posts_in", "=", channel))
    : db
        .selectFrom("reminders")
        .where("id", "in", db.selectFrom("reminder_people").select("reminder_id").where("user_id", "=", user));
  return visible
    .select(["id", "content", "repeats", "state"])
    .where((eb) =>
      eb("state", "=", "active").or(
        eb("state", "=", "finished").and(
          eb.exists(
            eb
              .selectFrom("recipient_statuses as status")
              .select("status.user_id")
              .whereRef("status.reminder_id", "=", "reminders.id")
              .where("status.superseded", "=", CURRENT)
              .where("status.state", "in", ["waiting", "snoozed"])
              .where("status.user_id", "<>", channel ? "" : user),
          ),
        ),
      ),
    )
    .orderBy("due_at", (order) => order.asc().nullsLast())
    .orderBy("id")
    .execute();
}

export async function loadActive(db: Db, scope: Scope): Promise<Reminder[]> {
  const ids = (await listCurrent(db, scope)).flatMap(({ id, state }) => (state === "active" ? id : []));
  return (await mapInTimeSlices(inChunks(ids, ROWS_PER_SLICE), (some) => findReminders(db, some))).flat();
}

/** The reminders that someone owns or receives, in any state. */
export async function remindersInvolving(db: Db, user: string): Promise<string[]> {
  const rows = await db
    .selectFrom("reminder_people")
    .select("reminder_id")
    .where("user_id", "=", user)
    .orderBy("reminder_id")
    .execute();
  return rows.map((row) => row.reminder_id);
}

/** Locks those of someone's reminders that match. The others are only read, so they hold nobody up. */
export async function lockInvolving(tx: Tx, user: string, matches: (reminder: Reminder) => unknown) {
  const seen = await findReminders(tx.db, await remindersInvolving(tx.db, user));
  const ids = seen.filter(matches).map(({ id }) => id);
  return ids.length > 0 ? (await lockReminders(tx, ids)).filter(matches) : [];
}

export async function countActive(db: Db, owner: string): Promise<number> {
  const { count } = await db
    .selectFrom("reminders")
    .select((eb) => eb.fn.countAll<number>().as("count"))
    .where("owner", "=", owner)
    .where("state", "=", "active")
    .executeTakeFirstOrThrow();
  return count;
}

/** When the scheduler next has something to do. */
export async function nextDueAt(db: Db): Promise<number | undefined> {
  const firsts = await Promise.all([
    db
      .selectFrom("reminders")
      .select("next_at as at")
      .where("next_at", "is not", null)
      .orderBy("at")
      .limit(1)
      .execute(),
    db
      .selectFrom("recipient_statuses")
      .select("wake_at as at")
      .where("wake_at", "is not", null)
      .orderBy("at")
      .limit(1)
      .execute(),
  ]);
  const times = firsts.flat().flatMap(({ at }) => at ?? []);
  return times.length > 0 ? Math.min(...times) : undefined;
}
