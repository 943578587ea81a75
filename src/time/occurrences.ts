import { DAY } from "../durations.ts";
import { expandRule, SEARCH_DAYS } from "./expand-rule.ts";
import type { Holidays } from "./holidays.ts";
import type { Moment } from "./resolve-when.ts";
import { elapsedStep, type Rule } from "./rule.ts";
import { dayOf, LAST_DAY, modulo, timeOf } from "./wall-clock.ts";
import { isWorkingDay, needsWorkingDay, type WorkingTime, withinHours } from "./working-time.ts";
import type { ZoneClock } from "./zone.ts";

/** A repeat without its end or its skips. */
export interface Series extends WorkingTime {
  /** Complete: the days and times that the request left out are filled in. */
  rule: Rule;
  /** INTERVAL counts from here, and nothing comes before it. */
  start: Moment;
}

/** Every occurrence strictly after `after`, in order. */
export function occurrences(series: Series, clock: ZoneClock, after: number, holidays: Holidays | undefined) {
  const from = Math.max(Math.floor(after) + 1, series.start.at);
  const step = elapsedStep(series.rule);
  return step ? byElapsedTime(series, step, clock, from, holidays) : byLocalTime(series, clock, from, holidays);
}

export function firstAfter(series: Series, clock: ZoneClock, after: number, holidays: Holidays | undefined) {
  const [first] = occurrences(series, clock, after, holidays);
  return first;
}

function* byElapsedTime(series: Series, step: number, clock: ZoneClock, from: number, holidays: Holidays | undefined) {
  const onOrAfter = (time: number) => time + modulo(series.start.at - time, step);
  const isWorkingHour = withinHours(series.workingHours);
  let latest = onOrAfter(from);
  for (let at = latest; at - latest < SEARCH_DAYS * DAY + step && dayOf(at) <= LAST_DAY; at += step) {
    const wall = clock.wall(at);
    if (needsWorkingDay(series) && !isWorkingDay(dayOf(wall), holidays)) {
      at = Math.max(at, onOrAfter(clock.endOfDay(dayOf(wall)) + 1) - step);
    } else if (isWorkingHour(timeOf(wall))) {
      latest = at;
      yield { at, wall };
    }
  }
}

// A skipped time moves forward, where it can pass or meet another, even one of the next day.
function* byLocalTime(series: Series, clock: ZoneClock, from: number, holidays: Holidays | undefined) {
  let waiting: Moment[] = [];
  for (const { day, times } of expandRule(series, clock.day(from) - 1, holidays)) {
    const placed = times.map((time) => ({ at: clock.instant(day * DAY + time), wall: day * DAY + time }));
    const moments = [...waiting, ...placed]
      .filter(({ at }) => at >= from)
      .sort((a, b) => a.at - b.at)
      .filter(({ at }, index, sorted) => at !== sorted[index - 1]?.at);
    const endOfDay = clock.endOfDay(day);
    waiting = moments.filter(({ at }) => at > endOfDay);
    yield* moments.slice(0, moments.length - waiting.length);
  }
  yield* waiting;
}
