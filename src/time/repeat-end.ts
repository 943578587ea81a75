import { DateTime } from "luxon";
import { DAY, MINUTE } from "../durations.ts";
import { InputError } from "../input-error.ts";
import { findDay, readDate } from "./dates.ts";
import { moveDay, readDuration } from "./duration.ts";
import type { Holidays } from "./holidays.ts";
import { firstAfter, occurrences, type Series } from "./occurrences.ts";
import type { Moment } from "./resolve-when.ts";
import { dayOf, timeOf, withinCalendar } from "./wall-clock.ts";
import type { ZoneClock } from "./zone.ts";

/** COUNT and UNTIL both become an instant when a repeat is planned, so that firing never has to count. */
export interface End {
  /** Nothing fires after this instant. */
  until: number;
  /** The last occurrence, to show to people. */
  last: number;
  count?: number;
}

export function endAfterCount(series: Series, times: number, clock: ZoneClock, holidays: Holidays | undefined): End {
  let last = series.start.at;
  let count = 0;
  for (const { at } of occurrences(series, clock, last - 1, holidays)) {
    last = at;
    if (++count >= times) break;
  }
  return { until: last, last, count };
}

export function endAt(series: Series, until: number, clock: ZoneClock, holidays: Holidays | undefined): End {
  if (until < series.start.at) {
    throw new InputError("That repeat would end before it first fires. Give it a later end or an earlier start.");
  }
  // Occurrences can only be read forwards, so the last is found by halving.
  let last = series.start.at;
  for (let limit = until; limit - last >= MINUTE; ) {
    const middle = Math.floor((last + limit) / 2);
    const next = firstAfter(series, clock, middle, holidays);
    if (next && next.at <= until) last = next.at;
    else limit = middle;
  }
  return { until, last };
}

/** The last instant that an UNTIL allows. A duration counts from `first`, and a short date from `fromDay`. */
export function readUntil(text: string, first: Moment, fromDay: number, clock: ZoneClock): number {
  if (/^[+-]?P/.test(text)) {
    const duration = readDuration(text);
    const wall = withinCalendar(moveDay(dayOf(first.wall), duration) * DAY + timeOf(first.wall));
    return withinCalendar((wall === first.wall ? first.at : clock.instant(wall)) + (duration.clock ?? 0)) - 1;
  }
  if (/^(\d{8}|(\d{4}-)?\d\d?-\d\d?)$/.test(text)) {
    return clock.endOfDay(findDay(readDate(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")), fromDay));
  }
  const time = DateTime.fromISO(text, { zone: "utc" });
  if (!/^\d{4}-?\d\d-?\d\dT[\d:]+Z?$/.test(text) || !time.isValid) {
    throw new InputError(
      `UNTIL=${text} is not an end. Use a date (YYYYMMDD or MM-DD), a local time (YYYYMMDDTHHMMSS) or a duration (P2W).`,
    );
  }
  return withinCalendar(text.endsWith("Z") ? time.toMillis() : clock.instant(time.toMillis()));
}
