// How an owner hears, once, that a chase has ended.

import type { Tx } from "../../db/store.ts";
import { translatorFor } from "../../messages/translator.ts";
import { tell } from "../../outbox/posts.ts";
import type { CalendarOf } from "../../people/calendars.ts";
import { oneLine } from "../../plumbing/text.ts";
import { currentStatuses } from "../occurrences/current.ts";
import { findOccurrence, markReported, type Occurrence, occurrencesOfRound } from "../occurrences/occurrences.ts";
import {
  isChaseable,
  isUnfinished,
  type RecipientStatus,
  statusesOf,
  stopChases,
  usersOf,
} from "../occurrences/statuses.ts";
import type { Reminder } from "../rows.ts";
import { receives } from "../spec.ts";
import { comingTimes, roundOf } from "../timeline/timeline.ts";
import { namesOf } from "../words/names.ts";

/** Ends the chases of those whose next time has just gone by without them. A later chase could no longer tell. */
export async function endMissedChases(tx: Tx, reminder: Reminder, hasMissed: (user: string) => boolean) {
  if (reminder.spec.chase === undefined) return;
  const current = await currentStatuses(tx.db, [reminder.id]);
  const missed = current.filter((status) => isChaseable(status) && hasMissed(status.user_id));
  if (missed.length === 0) return;
  await stopChases(tx.db, reminder.id, usersOf(missed));
  await reportOn(tx, reminder, missed, false);
}

/** Tells the owner, once, when nobody is left to chase for an occurrence. */
export async function reportIfOver(tx: Tx, reminder: Reminder, occurrence: Occurrence, calendarOf: CalendarOf) {
  if (occurrence.chase === undefined || !occurrence.hasArrived || reminder.state === "cancelled") return;
  // In other zones, the same local time may be still to come.
  const isStillToCome = comingTimes(reminder, calendarOf).some(
    (time) => time.people.length > 0 && roundOf(time) === occurrence.round,
  );
  if (!isStillToCome) await report(tx, reminder, occurrence, false);
}

/** A report may have waited only for people in later zones, whom a change has taken off before it came to them. */
export async function reportUnawaited(tx: Tx, before: Reminder, reminder: Reminder, calendarOf: CalendarOf) {
  const { spec } = reminder;
  if (spec.chase === undefined) return;
  const dropped = comingTimes(before, calendarOf).filter(({ people }) => people.some(({ id }) => !receives(spec, id)));
  const current = await currentStatuses(tx.db, [reminder.id]);
  for (const id of new Set(current.map(({ occurrence_id }) => occurrence_id))) {
    const occurrence = await findOccurrence(tx.db, id);
    if (occurrence && dropped.some((time) => roundOf(time) === occurrence.round))
      await reportIfOver(tx, reminder, occurrence, calendarOf);
  }
}

/** The next occurrence ends the chase of these people. */
export async function reportOvertaken(tx: Tx, reminder: Reminder, users: string[]): Promise<void> {
  const current = await currentStatuses(tx.db, [reminder.id]);
  const theirs = current.filter(({ user_id }) => users.includes(user_id));
  await reportOn(tx, reminder, theirs, true);
}

async function reportOn(tx: Tx, reminder: Reminder, statuses: RecipientStatus[], isOvertaken: boolean) {
  for (const id of new Set(statuses.filter(isUnfinished).map(({ occurrence_id }) => occurrence_id))) {
    const occurrence = await findOccurrence(tx.db, id);
    if (occurrence?.chase !== undefined) await report(tx, reminder, occurrence, isOvertaken);
  }
}

/** It waits while anyone will still be pinged, unless the next occurrence has overtaken this one. */
async function report(
  tx: Tx,
  { spec: { owner } }: Reminder,
  occurrence: Occurrence,
  isOvertaken: boolean,
): Promise<void> {
  const round = await occurrencesOfRound(tx.db, occurrence);
  const statuses = (await statusesOf(tx.db, round)).filter(({ state }) => state !== "excused");
  const waiting = statuses.filter(isUnfinished);
  const isForOthers = statuses.some(({ user_id }) => user_id !== owner.id);
  if (!isForOthers || (!isOvertaken && waiting.some(({ wake_at }) => wake_at !== null))) return;
  if (!(await markReported(tx.db, round))) return;

  const t = await translatorFor(owner.style);
  const values = {
    content: oneLine(occurrence.content, 200),
    done: statuses.length - waiting.length,
    total: statuses.length,
    names: namesOf(waiting, t, ({ name }) => name),
  };
  await tell(tx, owner.id, { key: waiting.length > 0 ? "chase.ended" : "chase.allDone", values });
}
