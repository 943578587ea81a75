import { DateTime } from "luxon";
import { InputError } from "../../messages/input-error.ts";
import { DAY, MINUTE } from "../../plumbing/durations.ts";
import { ToolError } from "../../tool-error.ts";
import { findDays } from "../when/dates.ts";
import { moveMoment, readDuration } from "../when/duration.ts";
import { withinCalendar } from "../zone/wall-clock.ts";
import type { Moment, ZoneClock } from "../zone/zone.ts";
import { occurrences, onWorkingDay, type Reader, ruledTime, ruleTimes } from "./occurrences.ts";
import type { End, Pattern } from "./recurrence.ts";

/** Only counting can find the end of a COUNT, as days off and short months break any formula. These bound the work. */
const MOST_TIMES = 1000;
const MOST_YEARS = 30;
const LONGEST_COUNT = MOST_YEARS * 365 * DAY;

export function checkCount(count: number | undefined): void {
  if (count !== undefined && (count < 1 || count > MOST_TIMES)) throw countOutOfRange();
}

function countOutOfRange(): InputError {
  return new InputError("time.error.count", { most: MOST_TIMES, years: MOST_YEARS });
}

/** The end after that many occurrences from `first` on. */
export function endAfterCount(pattern: Pattern, first: number, times: number, reader: Reader): End {
  const end = { until: pattern.start.at, last: first, count: 0 };
  for (const time of occurrences(pattern, reader, first - 1, first + LONGEST_COUNT)) {
    end.until = Math.max(end.until, ruledTime(time).at);
    end.last = time.at;
    if (++end.count >= times) return end;
  }
  throw countOutOfRange();
}

/** How many occurrences there are from `first` to the end, unless that is more than a COUNT may be. */
export function countFrom(pattern: Pattern, first: number, { until }: End, reader: Reader): number | undefined {
  if (until - first > LONGEST_COUNT) return undefined;
  let count = 0;
  for (const _ of occurrences(pattern, reader, first - 1, until)) if (++count > MOST_TIMES) return undefined;
  return Math.max(count, 1);
}

export function endAt(pattern: Pattern, until: number, reader: Reader): End {
  if (until < pattern.start.at) throw new InputError("time.error.endsBeforeStart");
  // Occurrences can only be read forwards, so the last is found by halving.
  let last = pattern.start;
  for (let limit = until; limit - last.at >= MINUTE; ) {
    const middle = Math.floor((last.at + limit) / 2);
    const [next] = ruleTimes(pattern, reader, middle, limit);
    if (next) last = next;
    else limit = middle;
  }
  return { until, last: onWorkingDay(last, pattern.orWorkingDay, reader).at };
}

/** The last instant that an UNTIL allows. A duration counts from `first`, and a short date from `fromDay`. */
export function readUntil(until: string, first: Moment, fromDay: number, clock: ZoneClock): number {
  const text = until.normalize("NFKC").trim().toUpperCase();
  if (/^[+-]?P/.test(text)) return moveMoment(first, readDuration(text), clock) - 1;
  if (/^(\d{8}|(\d{4}-)?(\d\d?-|W)?\d\d?)$/.test(text)) {
    return clock.endOfDay(findDays(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"), fromDay).last);
  }
  const time = DateTime.fromISO(text, { zone: "utc" });
  if (!/^\d{4}-?\d\d-?\d\dT[\d:]+Z?$/.test(text) || !time.isValid) {
    throw new ToolError(
      `UNTIL=${text} is not an end. Use a date (YYYYMMDD or MM-DD), a local time (YYYYMMDDTHHMMSS) or a duration (P2W).`,
    );
  }
  return withinCalendar(text.endsWith("Z") ? time.toMillis() : clock.instant(time.toMillis()));
}
