// When those who aren't done are reminded again, and how their owner hears the end of it.

import type { Tx } from "../../db/store.ts";
import { translatorFor } from "../../messages/translator.ts";
import { findMessage } from "../../outbox/messages.ts";
import { tell } from "../../outbox/posts.ts";
import { type CalendarOf, type Calendars, endOfTimeOff, type PersonalCalendar } from "../../people/calendars.ts";
import type { Named } from "../../people/directory.ts";
import { readLastZone } from "../../people/settings.ts";
import { MINUTE, SECOND } from "../../plumbing/durations.ts";
import { oneLine } from "../../plumbing/text.ts";
import { nextOccurrence } from "../../time/schedule.ts";
import { nextWorkingTime } from "../../time/working-time.ts";
import { ZoneClock } from "../../time/zone/zone.ts";
import type { Copy } from "../occurrences/copies.ts";
import { isQueued } from "../occurrences/deliveries.ts";
import {
  findOccurrence,
  lastNudge,
  markReported,
  type Occurrence,
  occurrencesOfRound,
} from "../occurrences/occurrences.ts";
import {
  currentStatuses,
  isChaseable,
  isUnfinished,
  type RecipientStatus,
  statusesOf,
  stopChases,
  updateStatuses,
} from "../occurrences/statuses.ts";
import type { Reminder } from "../rows.ts";
import { repeats } from "../spec.ts";
import type { Timeline } from "../timeline/position.ts";
import { comingTimes, scheduleSeenBy } from "../timeline/timeline.ts";
import { namesOf } from "../words/names.ts";

/** A chase counts from the last ping. One that was on time counts from its due time, so that chases keep round times. */
export function nextChase({ chase }: Occurrence, dueAt: number, now: number): number | null {
  return chase === undefined ? null : (now - dueAt < MINUTE ? dueAt : now) + chase;
}

const wholeMinute = (at: number) => at - (at % MINUTE);

/**
 * The time before which a chase would come too soon after this copy, because Slack took the copy late or has yet to.
 * Chases would otherwise pile up during an outage, and all ping at once afterwards.
 */
export async function quietUntil({ db, now }: Tx, { delivery, occurrence }: Copy): Promise<number> {
  const message = await findMessage(db, delivery.id);
  // However short the chase, rounding must not let it overtake a copy that is still to be sent.
  const whileQueued = Math.max(wholeMinute(now) + (occurrence.chase ?? MINUTE), now + SECOND);
  if (!message) return (await isQueued(db, delivery.id)) ? whileQueued : 0;
  const isNudged = (await lastNudge(db, [occurrence.id])) > delivery.dueAt;
  return isNudged ? 0 : wholeMinute(message.posted_at) + (occurrence.chase ?? 0);
}

/** A DM that had to go to the owner instead was for an account that is closed. Every chase would do the same. */
export async function isUnreachable({ db }: Tx, { delivery: { id, place, people } }: Copy): Promise<boolean> {
  return place.channel === people[0]?.id && Boolean((await findMessage(db, id))?.redirected);
}

/** `at`, or the next time after it at which this person is at work. */
function whenAtWork(at: number, zone: string, calendar: PersonalCalendar): number {
  const time = nextWorkingTime(at, zone, calendar);
  const awayUntil = endOfTimeOff(calendar, time, zone);
  return awayUntil === undefined ? time : whenAtWork(awayUntil + 1, zone, calendar);
}

/** When someone's chase, wanted from `since`, fell due. Undefined if they can't be chased now, and then it is put off. */
export async function dueOrPutOff(tx: Tx, copy: Copy, person: Named, calendarOf: CalendarOf, since = tx.now) {
  // They may have moved since the reminder was set.
  const zone = (await readLastZone(tx.db, person.id)) ?? person.zone ?? copy.delivery.zone;
  const calendar = calendarOf(person.id);
  const wake_at = whenAtWork(Math.max(since, tx.now), zone, calendar);
  if (wake_at <= tx.now) return whenAtWork(since, zone, calendar);
  await updateStatuses(tx, copy.occurrence.id, [person.id], { wake_at });
  return undefined;
}

/** Slack may take a chase so late that someone's working day is over. Returns those who can still be chased now. */
export async function putOffUnlessAtWork(tx: Tx, calendars: Calendars, copy: Copy, people: Named[]): Promise<Named[]> {
  const ids = people.map(({ id }) => id);
  const calendarOf = await calendars.load(tx.db, ids);
  const atWork: Named[] = [];
  for (const person of people) if (await dueOrPutOff(tx, copy, person, calendarOf)) atWork.push(person);
  return atWork;
}

/**
 * Whether a repeat has a time for this person between its last firing and now, which ends their chase even if they are
 * excused from it. Nothing earlier counts, since today's schedule may not be the one that held then, as after a pause.
 */
export function isTimeUp({ spec, position }: Timeline, user: string, calendarOf: CalendarOf, now: number): boolean {
  const next = repeats(spec)
    ? nextOccurrence(scheduleSeenBy(spec, user), position.firedThrough, calendarOf(user))
    : undefined;
  return next !== undefined && next <= now;
}

/** A firing moves a reminder past the times that people were excused from, so their chases must end with it. */
export async function endMissedChases(tx: Tx, reminder: Reminder, hasMissed: (user: string) => boolean) {
  if (reminder.spec.chase === undefined) return;
  const current = await currentStatuses(tx.db, [reminder.id]);
  const missed = current.filter((status) => isChaseable(status) && hasMissed(status.user_id));
  if (missed.length === 0) return;
  await stopChases(
    tx.db,
    reminder.id,
    missed.map(({ user_id }) => user_id),
  );
  await reportOn(tx, reminder, missed, false);
}

/** Tells the owner, once, when nobody is left to chase for an occurrence. */
export async function reportIfOver(tx: Tx, reminder: Reminder, occurrence: Occurrence, calendarOf: CalendarOf) {
  if (occurrence.chase === undefined || !occurrence.hasArrived || reminder.state === "cancelled") return;
  // In other zones, the same local time may be still to come.
  const isStillToCome = comingTimes(reminder, calendarOf).some(
    ({ at, schedule, people }) => people.length > 0 && new ZoneClock(schedule.zone).wall(at) === occurrence.round,
  );
  if (!isStillToCome) await report(tx, reminder, occurrence, false);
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
