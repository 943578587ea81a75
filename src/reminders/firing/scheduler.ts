import { setImmediate as nextLoop } from "node:timers/promises";
import { tendForgottenCards } from "../../actions/forgotten-cards.ts";
import type { Workspace } from "../../actions/workspace.ts";
import type { Store, Tx } from "../../db/store.ts";
import type { Log } from "../../log.ts";
import type { Calendars } from "../../people/calendars.ts";
import { HOUR } from "../../plumbing/durations.ts";
import { oneAtATime } from "../../plumbing/one-at-a-time.ts";
import { calendarsFor } from "../calendars.ts";
import { saveRows } from "../queries.ts";
import { toRow } from "../rows.ts";
import { lockDueReminders, lockRepeatsChangedAfter } from "./due.ts";
import { fireRows } from "./fire-rows.ts";
import { fireFollowUps } from "./follow-ups.ts";
import { fireGroupReminders } from "./groups.ts";

const BATCH = 100;

async function drain(store: Store, batch: (tx: Tx) => Promise<boolean>): Promise<void> {
  // SQLite never yields by itself, and clicks must be answered in the middle of a burst.
  while (await store.transaction(batch)) await nextLoop();
}

/** Returns the function that does whatever is due. It keeps nothing in memory, so a missed tick loses nothing. */
export function createScheduler(workspace: Workspace, log: Log): () => Promise<void> {
  const { store, calendars } = workspace;
  // These wait for Slack, and nothing else may wait for them.
  const fireGroups = oneAtATime(() => fireGroupReminders(workspace, log));
  const fireOthers = oneAtATime(async () => {
    await drain(store, (tx) => fireDueReminders(tx, calendars, log));
    await drain(store, (tx) => fireFollowUps(tx, calendars, log));
    await tendForgottenCards(store);
  });
  return async () => void (await Promise.all([fireOthers(), fireGroups()]));
}

/** True if more may be due. */
export async function fireDueReminders(tx: Tx, calendars: Calendars, log: Log): Promise<boolean> {
  const rows = await lockDueReminders(tx, BATCH);
  await fireRows(tx, rows, calendars, log);
  return rows.length === BATCH;
}

/**
 * A clock that was a year ahead has moved the repeats on by a year, and they would be silent until then.
 * This brings them back. An occurrence that came meanwhile is stored, and so doesn't come again.
 */
export function rewindRepeats({ store, calendars }: Workspace): Promise<void> {
  return drain(store, async (tx) => {
    const reminders = await lockRepeatsChangedAfter(tx, tx.now + HOUR, BATCH);
    const calendarOf = await calendarsFor({ tx, calendars }, ...reminders.map(({ spec }) => spec));
    for (const { position } of reminders) position.firedThrough = Math.min(position.firedThrough, tx.now);
    await saveRows(
      tx,
      reminders.map((reminder) => toRow(reminder, calendarOf, tx.now)),
    );
    return reminders.length === BATCH;
  });
}
