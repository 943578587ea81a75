// Where a reminder stands once it has been set or changed.

import type { CalendarOf } from "../../people/calendars.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { nextOccurrence, type Schedule, upcoming } from "../../time/schedule.ts";
import type { WorkingCalendar } from "../../time/working-time.ts";
import { ZoneClock } from "../../time/zone/zone.ts";
import { type ReminderSpec, recipientOf, repeats } from "../spec.ts";
import type { Position, Timeline } from "./position.ts";
import { scheduleSeenBy } from "./timeline.ts";

/** A day's worth, for a repeat that comes every five minutes. */
const MOST_IN_A_DAY = 300;

/** Confirmed late, a one-off is due at once, and a repeat starts at its next occurrence. */
export function newTimeline(spec: ReminderSpec, askedAt: number, confirmedAt: number): Timeline {
  return {
    spec,
    position: { firedThrough: repeats(spec) ? Math.max(askedAt, confirmedAt - 1) : askedAt, settled: [] },
  };
}

/** What has come, or been dealt with ahead of time, doesn't come again because the series was changed. */
export function changedTo(
  spec: ReminderSpec,
  before: Timeline,
  { askedAt, confirmedAt }: { askedAt: number; confirmedAt: number },
  calendarOf: CalendarOf,
): Timeline {
  const firedThrough = repeats(spec) ? confirmedAt : Math.max(askedAt, before.position.firedThrough);
  const carried = before.position.settled
    .filter(({ at }) => at > confirmedAt)
    .flatMap((it) => timesAfterChange(it.at, before.spec, spec, calendarOf, it.user).map((at) => ({ ...it, at })));
  const { settled, lastCame } = afterMove(before, spec, confirmedAt, calendarOf);
  return { spec, position: { ...before.position, firedThrough, settled: [...carried, ...settled], lastCame } };
}

/**
 * When the occurrence at `at` is after a change, for `user` or else for everyone who was to get it then.
 * That is several times if they now get it in their own zones, and none if the change has taken it away.
 */
export function timesAfterChange(
  at: number,
  before: ReminderSpec,
  after: ReminderSpec,
  calendarOf: CalendarOf,
  user?: string,
): number[] {
  const users = user ? [user] : dueAt(at, before, calendarOf);
  const times = [...byZones(users, before, after).values()].map(([id]) =>
    sameOccurrence(at, unpaused(before, id), unpaused(after, id), calendarOf(id)),
  );
  return [...new Set(times.filter((time) => time !== undefined))];
}

/** Someone's schedule with any pause left out, since it may end before a time that has been dealt with. */
function unpaused(spec: ReminderSpec, user: string): Schedule {
  const schedule = scheduleSeenBy(spec, user);
  return { ...schedule, repeat: schedule.repeat && { ...schedule.repeat, paused: undefined } };
}

/** Everyone whose schedule and working days have this time. */
function dueAt(at: number, spec: ReminderSpec, calendarOf: CalendarOf): string[] {
  const isDue = (id: string) => nextOccurrence(unpaused(spec, id), at - 1, calendarOf(id)) === at;
  return [...spec.recipients, spec.owner].map(({ id }) => id).filter(isDue);
}

/** People who share a zone both before and after a change. */
function byZones(users: string[], before: ReminderSpec, after: ReminderSpec) {
  return groupBy(users, (id) => [before, after].map((spec) => scheduleSeenBy(spec, id).zone).join());
}

/** The same local time if the new schedule has it, or else that day's only one. */
function sameOccurrence(at: number, old: Schedule, current: Schedule, calendar: WorkingCalendar): number | undefined {
  if (!old.repeat && !current.repeat) return current.first;
  const ruledAt = old.repeat?.moves?.find(({ to }) => to === at)?.from ?? at;
  const move = current.repeat?.moves?.find(({ from }) => from === ruledAt);
  if (move) return move.to;
  const [oldClock, clock] = [new ZoneClock(old.zone), new ZoneClock(current.zone)];
  const day = oldClock.day(at);
  const timesOn = (schedule: Schedule, on: ZoneClock) => timesOnDay(schedule, on, day, calendar);
  const times = timesOn(current, clock);
  const isOnlyOne = times.length === 1 && timesOn(old, oldClock).length <= 1;
  return times.find((time) => clock.wall(time) === oldClock.wall(at)) ?? (isOnlyOne ? times[0] : undefined);
}

function timesOnDay(schedule: Schedule, clock: ZoneClock, day: number, calendar: WorkingCalendar): number[] {
  const times: number[] = [];
  let at = nextOccurrence(schedule, clock.endOfDay(day - 1), calendar);
  for (; at !== undefined && at <= clock.endOfDay(day); at = nextOccurrence(schedule, at, calendar)) times.push(at);
  return times;
}

/** After a move west, local times that have come already lie ahead again. */
function afterMove(before: Timeline, after: ReminderSpec, now: number, calendarOf: CalendarOf) {
  const lastCame = { ...before.position.lastCame };
  const settled: Position["settled"] = [];
  const schedulesOf = (id: string) => [before.spec, after].map((spec) => unpaused(spec, id));
  const stayed = after.recipients.filter(({ id }) => recipientOf(before.spec, id)).map(({ id }) => id);
  const moves = byZones(stayed.length > 0 ? stayed : [after.owner.id], before.spec, after);
  for (const users of moves.values()) {
    const [old, current] = schedulesOf(users[0]);
    const came = old && before.position.lastCame?.[old.zone];
    if (!old?.repeat || !current?.repeat || old.zone === current.zone || came === undefined) continue;
    // A local time that is still ahead there has come only for someone who moved in from further east.
    const last = Math.min(came, new ZoneClock(old.zone).wall(now));
    lastCame[current.zone] = Math.max(last, lastCame[current.zone] ?? last);
    const whose = moves.size > 1 ? users : [undefined];
    const clock = new ZoneClock(current.zone);
    for (const at of upcoming(current, now, MOST_IN_A_DAY, calendarOf(users[0]))) {
      if (clock.wall(at) <= last) settled.push(...whose.map((user) => ({ at, user, hasCome: true })));
    }
  }
  return { settled, lastCame };
}
