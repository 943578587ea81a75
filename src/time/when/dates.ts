import { InputError } from "../../messages/input-error.ts";
import { DAY } from "../../plumbing/durations.ts";
import { ToolError } from "../../tool-error.ts";
import { dayFrom, daysInMonth, partsOf, weekdayOnOrAfter, withinCalendar } from "../zone/wall-clock.ts";
import type { ZoneClock } from "../zone/zone.ts";

/** YYYY-MM-DD, MM-DD or DD, or an ISO week with or without its year. */
export type PartialDate = { year?: number; month?: number; date: number } | { year?: number; week: number };

const LEAP_YEAR = 2000;

export function readDate(text: string): PartialDate {
  const tidy = text.normalize("NFKC").trim();
  const numbers = (pattern: RegExp) => pattern.exec(tidy)?.map((part) => (part ? Number(part) : undefined)) ?? [];
  const [, weekYear, week] = numbers(/^(?:(\d{4})[- ]?)?W ?(\d\d?)$/i);
  if (week !== undefined) {
    const exists = week >= 1 && week <= (weekYear === undefined ? 53 : weeksIn(weekYear));
    if (!exists) throw new InputError("time.error.noSuchWeek", { text: tidy.toUpperCase() });
    return { year: weekYear, week };
  }
  const [, year, month, date] = numbers(/^(?:(?:(\d{4})-)?(\d\d?)-)?(\d\d?)$/);
  if (date === undefined) throw new ToolError(`"${text}" is not a date. Use YYYY-MM-DD, MM-DD, DD or a week (W12).`);
  const monthExists = month === undefined || (month >= 1 && month <= 12);
  if (!monthExists || date < 1 || date > daysInMonth(year ?? LEAP_YEAR, month ?? 1)) {
    throw new InputError("time.error.noSuchDate", { text });
  }
  return { year, month, date };
}

/**
 * The first day with that date which `fits`, from the month or year of `today` on. A full date is taken as it is.
 * A week gives its Monday.
 */
export function findDay(partial: PartialDate, today: number, fits: (day: number) => boolean): number {
  const current = partsOf(today);
  for (let step = 0; ; step++) {
    const day = candidate(partial, current, step);
    if (day === undefined) continue;
    withinCalendar(day * DAY);
    if (partial.year !== undefined || fits(day)) return day;
  }
}

/** A repeat's dates are looked for from here. The asker's "4th" is not next month's where the 5th has begun. */
export function earliestToday(clock: ZoneClock, { now, askerDay }: { now: number; askerDay?: number }): number {
  return Math.min(clock.day(now), askerDay ?? Number.POSITIVE_INFINITY);
}

/** The day or week that `text` names. A short form is the first such that isn't over by `today`. */
export function findDays(text: string, today: number): { first: number; last: number } {
  const partial = readDate(text);
  const moreDays = "week" in partial ? 6 : 0;
  const first = findDay(partial, today, (day) => day + moreDays >= today);
  return { first, last: first + moreDays };
}

function candidate(partial: PartialDate, current: { year: number; month: number }, step: number): number | undefined {
  if ("week" in partial) {
    // The first days of January can be in the last week of the year before.
    const year = partial.year ?? current.year - 1 + step;
    const monday = firstMonday(year) + (partial.week - 1) * 7;
    const isLastYears = partial.year === undefined && monday + 6 < dayFrom(current.year, 1, 1);
    return partial.week > weeksIn(year) || isLastYears ? undefined : monday;
  }
  const year = partial.year ?? current.year + (partial.month === undefined ? 0 : step);
  const month = partial.month ?? current.month + step;
  return partial.date > daysInMonth(year, month) ? undefined : dayFrom(year, month, partial.date);
}

/** Week 1 is the one with 4 January in it. */
function firstMonday(year: number): number {
  return weekdayOnOrAfter(dayFrom(year, 1, 4) - 6, 1);
}

function weeksIn(year: number): number {
  return (firstMonday(year + 1) - firstMonday(year)) / 7;
}
