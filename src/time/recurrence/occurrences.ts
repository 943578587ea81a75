// A pattern's times as instants, before any skip, move or pause.
import { DAY } from "../../plumbing/durations.ts";
import { type Direction, nearestWorkingDay, type WorkingCalendar, WorkingWindow } from "../working-time.ts";
import { dayOf, LAST_DAY, modulo, timeOf } from "../zone/wall-clock.ts";
import type { Moment, ZoneClock } from "../zone/zone.ts";
import { expandRule, SEARCH_DAYS } from "./expand-rule.ts";
import type { Pattern } from "./recurrence.ts";
import { elapsedStep } from "./rule.ts";

/** Where, and for whom, a pattern is read. */
export interface Reader {
  clock: ZoneClock;
  calendar: WorkingCalendar | undefined;
}

export interface PatternTime extends Moment {
  /** The rule's own time, if that is on a day off and this is the working day that stands in for it. */
  ruled?: Moment;
}

const END_OF_TIME = (LAST_DAY + 2) * DAY;

export function ruledTime(time: PatternTime): Moment {
  return time.ruled ?? time;
}

/** Every occurrence strictly after `after`, in order, of those that the rule makes up to `until`. */
export function occurrences(pattern: Pattern, reader: Reader, after: number, until?: number): Iterable<PatternTime> {
  const { orWorkingDay } = pattern;
  if (!orWorkingDay) return ruleTimes(pattern, reader, after, until);
  // Times from the days off that have just passed may still be to come.
  const { clock, calendar } = reader;
  const from =
    orWorkingDay === "after" ? clock.endOfDay(nearestWorkingDay(clock.day(after) - 1, "before", calendar)) : after;
  return onWorkingDays(ruleTimes(pattern, reader, from, until), orWorkingDay, reader, after);
}

export function firstAfter(pattern: Pattern, reader: Reader, after: number, until?: number): PatternTime | undefined {
  const [first] = occurrences(pattern, reader, after, until);
  return first;
}

/** As `occurrences`, with none moved off a day off. */
export function ruleTimes(pattern: Pattern, reader: Reader, after: number, until = END_OF_TIME): Iterable<Moment> {
  const opens = pattern.opens === undefined ? pattern.start.at : reader.clock.instant(pattern.opens);
  const from = Math.max(Math.floor(after) + 1, opens);
  const step = elapsedStep(pattern.rule);
  return step ? byElapsedTime(pattern, step, reader, from, until) : byLocalTime(pattern, reader, from, until);
}

export function onWorkingDay(ruled: Moment, direction: Direction | undefined, reader: Reader): PatternTime {
  if (!direction) return ruled;
  const wall = nearestWorkingDay(dayOf(ruled.wall), direction, reader.calendar) * DAY + timeOf(ruled.wall);
  return wall === ruled.wall ? ruled : { at: reader.clock.instant(wall), wall, ruled };
}

/** Several days can move to the same one, where their times are put in order and equal ones become one. */
function* onWorkingDays(times: Iterable<Moment>, direction: Direction, reader: Reader, after: number) {
  let sameDay: PatternTime[] = [];
  for (const ruled of times) {
    const time = onWorkingDay(ruled, direction, reader);
    if (sameDay[0] && dayOf(sameDay[0].wall) !== dayOf(time.wall)) {
      yield* inOrder(sameDay);
      sameDay = [];
    }
    if (time.at > after) sameDay.push(time);
  }
  yield* inOrder(sameDay);
}

/** Of equal times, a day's own is kept, so that skipping a day off never takes a working day's with it. */
function inOrder(times: PatternTime[]): PatternTime[] {
  if (times.length < 2) return times;
  return times
    .sort((a, b) => a.at - b.at || Number("ruled" in a) - Number("ruled" in b))
    .filter(({ at }, index) => at !== times[index - 1]?.at);
}

function* byElapsedTime(pattern: Pattern, step: number, { clock, calendar }: Reader, from: number, until: number) {
  const onOrAfter = (time: number) => time + modulo(pattern.start.at - time, step);
  const working = new WorkingWindow(pattern, calendar);
  let latest = onOrAfter(from);
  for (let at = latest; at - latest < SEARCH_DAYS * DAY + step && at <= until && dayOf(at) <= LAST_DAY; ) {
    const next = working.advance(at, clock);
    if (next === at) {
      latest = at;
      yield clock.moment(at);
    }
    at = onOrAfter(Math.max(next, at + 1));
  }
}

function* byLocalTime(pattern: Pattern, { clock, calendar }: Reader, from: number, until: number) {
  // A skipped time moves forward, where it can pass or meet another, even one of the next day.
  let waiting: Moment[] = [];
  const isWanted = (at: number) => at >= from && at <= until;
  for (const { day, times } of expandRule(pattern, { from: clock.day(from) - 1, to: dayOf(until) + 1, calendar })) {
    const midnight = day * DAY;
    if (waiting.length === 0 && clock.nextChange(midnight - DAY) > midnight + 2 * DAY) {
      const offset = clock.offset(midnight);
      for (const time of times) {
        if (isWanted(midnight + time - offset)) yield { at: midnight + time - offset, wall: midnight + time };
      }
      continue;
    }
    const placed = times.map((time) => ({ at: clock.instant(midnight + time), wall: midnight + time }));
    const moments = inOrder([...waiting, ...placed.filter(({ at }) => isWanted(at))]);
    const endOfDay = clock.endOfDay(day);
    waiting = moments.filter(({ at }) => at > endOfDay);
    yield* moments.slice(0, moments.length - waiting.length);
  }
  yield* waiting;
}
