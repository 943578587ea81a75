import { sql } from "kysely";
import { createKeyv } from "../src/db/key-values.ts";
import { openStore, type Store, sqliteFile } from "../src/db/store.ts";
import { Calendars } from "../src/people/calendars.ts";
import type { Named } from "../src/people/directory.ts";
import { isDm, type Place } from "../src/place.ts";
import { DAY } from "../src/plumbing/durations.ts";
import { newId } from "../src/plumbing/ids.ts";
import { inChunks } from "../src/plumbing/lists.ts";
import { saveRows } from "../src/reminders/queries.ts";
import { type Reminder, toRow } from "../src/reminders/rows.ts";
import { peopleOf } from "../src/reminders/spec.ts";
import { planSchedule, type Schedule } from "../src/time/schedule.ts";
import { several } from "./figures.ts";
import { onPostgres } from "./postgres.ts";

export const ZONE = "Europe/Berlin";
const CONTENT = "Check that the release notes for the next version are ready";
const RULES = ["FREQ=DAILY", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", "FREQ=MONTHLY"];
const ORIGINALS = 1000;
const BATCH = 500;

export const onceAt = (first: number): Schedule => ({ zone: ZONE, first, assumedTime: false });

/** Between two days and a year away. One in five repeats. */
export function laterSchedule(index: number): Schedule {
  const when = { add: `P${2 + (index % 360)}D`, time: `${10 + (index % 8)}:${index % 3 ? "00" : "30"}` };
  const repeat = index % 5 === 4 ? RULES[index % RULES.length] : undefined;
  return planSchedule({ when, repeat }, { now: Date.now(), zone: ZONE });
}

export function reminderFor(person: Named, place: Place, schedule: Schedule, content = CONTENT): Reminder {
  const owner = { id: person.id, name: person.name, zone: ZONE, style: { locale: "en-US" } };
  const askedIn = place.channel.startsWith("C") ? place.channel : undefined;
  const spec = { content, owner, schedules: [schedule], recipients: [{ ...owner, byDm: false }], place, askedIn };
  return {
    id: newId(),
    revision: 0,
    state: "active",
    spec,
    position: { firedThrough: schedule.first - 1, settled: [] },
  };
}

/** The bot must not be running. A SQLite database is left whole in its one file, so that it can be copied. */
export async function withStore(url: string, work: (store: Store) => Promise<unknown>): Promise<void> {
  const store = await openStore(url, Date.now);
  await work(store);
  if (store.engine === "sqlite") await sql`pragma wal_checkpoint(truncate)`.execute(store.db);
  await store.close();
}

/** Saves reminders as Confirm does. */
export function plant(url: string, reminders: Reminder[]): Promise<void> {
  return withStore(url, async (store) => {
    const calendarOf = await new Calendars().load(store.db, []);
    await store.transaction(async (tx) => {
      for (const batch of inChunks(reminders, BATCH)) {
        const people = batch.flatMap(({ id, spec }) => peopleOf(spec).map((user_id) => ({ user_id, reminder_id: id })));
        await saveRows(
          tx,
          batch.map((reminder) => toRow(reminder, calendarOf, tx.now)),
        );
        await tx.db.insertInto("reminder_people").values(people).execute();
      }
    });
    // Without this, firing would ask Slack about each channel.
    const keyv = await createKeyv(store);
    for (const channel of new Set(reminders.flatMap(({ spec }) => spec.place?.channel ?? []))) {
      if (!isDm(channel)) await keyv.set(`private:${channel}`, false);
    }
  });
}

/** Runs statements that write a million rows. */
export function inBulk(url: string, statements: string[]): Promise<void> {
  // Autovacuum would otherwise start in the middle of a measure.
  if (!sqliteFile(url)) return onPostgres(url, ...statements, "vacuum analyze", "checkpoint");
  return withStore(url, async ({ db }) => {
    const quickly = ["pragma cache_size = -1000000", "pragma foreign_keys = off"];
    for (const statement of [...quickly, ...statements]) await sql.raw(statement).execute(db);
  });
}

/** Saves 1,000 reminders through the store, and copies them in SQL to other owners and channels, 100 to each owner. */
export async function seed(url: string, pending: number): Promise<void> {
  const originals = several(Math.min(pending, ORIGINALS), (index) => {
    const owner = { id: `USEED${index % 10}`, name: "Colleague" };
    const place = { channel: `CSEED${index % 4}`, threadTs: `${Math.floor((Date.now() - DAY) / 1000)}.${1e5 + index}` };
    return reminderFor(owner, place, laterSchedule(index));
  });
  await plant(url, originals);
  if (pending <= ORIGINALS) return;

  const moved = (column: string) => `replace(${column}, 'SEED', 'SEED' || n || 'X')`;
  const copying = [
    `with recursive copies (n) as (select 1 union all select n + 1 from copies where n < ${pending / ORIGINALS - 1})
      insert into reminders (id, owner, content, spec, position, asked_in, posts_in, state, repeats, revision, due_at, next_at, changed_at)
      select id || '-' || n, ${moved("owner")}, content, ${moved("spec")}, position, ${moved("asked_in")},
        ${moved("posts_in")}, state, repeats, revision, due_at, next_at, changed_at
      from copies cross join reminders`,
    "insert into reminder_people (user_id, reminder_id) select owner, id from reminders where owner like '%X%'",
  ];
  await inBulk(url, copying);
}
