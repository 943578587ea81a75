// When those who aren't done are reminded again.

import type { Tx } from "../../db/store.ts";
import { findMessage } from "../../outbox/messages.ts";
import { type CalendarOf, endOfTimeOff, type PersonalCalendar } from "../../people/calendars.ts";
import type { Named } from "../../people/directory.ts";
import { readLastZone } from "../../people/settings.ts";
import { MINUTE, SECOND } from "../../plumbing/durations.ts";
import { nextOccurrence } from "../../time/schedule.ts";
import { nextWorkingTime } from "../../time/working-time.ts";
import type { Copy } from "../occurrences/copies.ts";
import { isQueued } from "../occurrences/deliveries.ts";
import { lastNudge, type Occurrence } from "../occurrences/occurrences.ts";
import { updateStatuses } from "../occurrences/statuses.ts";
import { repeats } from "../spec.ts";
import type { Timeline } from "../timeline/position.ts";
import { scheduleSeenBy } from "../timeline/timeline.ts";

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

/**
 * Holds a chase for someone's working time. If they are at work now and `since` has come, this returns when it fell
 * due. Otherwise it stores when to try again, and returns undefined.
 */
export async function dueOrPutOff(tx: Tx, copy: Copy, person: Named, calendarOf: CalendarOf, since = tx.now) {
  // They may have moved since the reminder was set.
  const zone = (await readLastZone(tx.db, person.id)) ?? person.zone ?? copy.delivery.zone;
  const calendar = calendarOf(person.id);
  const wake_at = whenAtWork(Math.max(since, tx.now), zone, calendar);
  if (wake_at <= tx.now) return whenAtWork(since, zone, calendar);
  await updateStatuses(tx, copy.occurrence.id, [person.id], { wake_at });
  return undefined;
}

/**
 * Whether a repeat has a time for this person between its last firing and now, which ends their chase even if they are
 * excused from it. Nothing earlier counts, since today's schedule may not be the one that held then, as after a pause.
 */
export function isTimeUp({ spec, position }: Timeline, user: string, calendarOf: CalendarOf, now: number): boolean {
  const had = position.settled.filter((it) => it.hasCome && (it.user ?? user) === user);
  const after = Math.max(position.firedThrough, ...had.map(({ at }) => at));
  const next = repeats(spec) ? nextOccurrence(scheduleSeenBy(spec, user), after, calendarOf(user)) : undefined;
  return next !== undefined && next <= now;
}
