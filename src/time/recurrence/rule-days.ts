// The calendar side of a rule: its periods, and which of their days it matches.

import { dayFrom, daysInMonth, modulo, partsOf, weekdayOf, weekdayOnOrAfter } from "../zone/wall-clock.ts";
import type { Rule } from "./rule.ts";

/** Numbers a rule's years, months, weeks or days, so that INTERVAL is a step between numbers. */
interface Periods {
  numberOf(day: number): number;
  firstDay(period: number): number;
}

const YEARS: Periods = { numberOf: (day) => partsOf(day).year, firstDay: (year) => dayFrom(year, 1, 1) };

const MONTHS: Periods = {
  numberOf(day) {
    const { year, month } = partsOf(day);
    return year * 12 + month;
  },
  firstDay: (month) => dayFrom(0, month, 1),
};

export function periodsOf(rule: Rule): Periods {
  if (rule.byWeekNo) return weekYears(rule);
  switch (rule.freq) {
    case "YEARLY":
      return YEARS;
    case "MONTHLY":
      return MONTHS;
    case "WEEKLY": {
      const origin = startOfWeek(0, rule);
      return { numberOf: (day) => Math.floor((day - origin) / 7), firstDay: (week) => origin + week * 7 };
    }
    default:
      return { numberOf: (day) => day, firstDay: (day) => day };
  }
}

function startOfWeek(day: number, { weekStart = 1 }: Rule): number {
  return weekdayOnOrAfter(day - 6, weekStart);
}

/** Years of whole weeks. A week belongs to the year that has at least four of its days. */
function weekYears(rule: Rule): Periods {
  return {
    numberOf: (day) => partsOf(startOfWeek(day, rule) + 3).year,
    firstDay: (year) => startOfWeek(dayFrom(year, 1, 4), rule),
  };
}

/** Days from `first` up to `end`, which is left out. */
interface Span {
  first: number;
  end: number;
}

/** Gives the span that a day is in. Searches go forwards, so it is nearly always the last one or the next. */
function spansOf({ numberOf, firstDay }: Periods): (day: number) => Span & { number: number } {
  let span = { first: 0, end: 0, number: 0 };
  return (day) => {
    if (day >= span.first && day < span.end) return span;
    const follows = day === span.end && span.first < span.end;
    const number = follows ? span.number + 1 : numberOf(day);
    span = { first: follows ? day : firstDay(number), end: firstDay(number + 1), number };
    return span;
  };
}

/** Gives a day itself if it matches. Otherwise it gives a later day, with no match before it. */
type DayFinder = (day: number) => number;

/** Finds the days at `positions` in each span, counted in steps of `size` days, from the end if negative. */
function atPositions(positions: number[], periods: Periods, { size = 1, clamps = false } = {}): DayFinder {
  const spanOf = spansOf(periods);
  // For a span of each length, the next match from each of its days.
  const tables: Int16Array[] = [];
  const tableFor = (length: number) => {
    const table = new Int16Array(length).fill(length);
    for (const at of positions) {
      const exact = at > 0 ? (at - 1) * size : length + at * size;
      const start = clamps ? Math.max(0, Math.min(exact, length - 1)) : exact;
      for (let index = Math.max(start, 0); index < Math.min(start + size, length); index++) table[index] = index;
    }
    for (let index = length - 2; index >= 0; index--) {
      if (table[index] !== index) table[index] = table[index + 1] ?? length;
    }
    tables[length] = table;
    return table;
  };
  return (day) => {
    const { first, end } = spanOf(day);
    return first + ((tables[end - first] ?? tableFor(end - first))[day - first] ?? 0);
  };
}

function inMonths(months: number[]): DayFinder {
  const monthOf = spansOf(MONTHS);
  return (day) => (months.includes(modulo(monthOf(day).number - 1, 12) + 1) ? day : monthOf(day).end);
}

function onWeekdays(byDay: NonNullable<Rule["byDay"]>, periods: Periods): DayFinder {
  // For each weekday, a finder of the weeks in which it counts.
  const weeks: DayFinder[] = [];
  for (const { weekday } of byDay) {
    if (weeks[weekday]) continue;
    const places = byDay.filter((each) => each.weekday === weekday).map(({ nth = 0 }) => nth);
    weeks[weekday] = places.includes(0) ? (day) => day : atPositions(places, periods, { size: 7 });
  }
  return (from) => {
    let day = from;
    while (!weeks[weekdayOf(day)]) day++;
    return weeks[weekdayOf(day)]?.(day) === day ? day : day + 1;
  };
}

/** Finds the days that match all of a rule's parts. It jumps, so that a rare rule or one with no match costs little. */
export function dayFinder(rule: Rule, exactDates = false): DayFinder {
  const { byMonth, byMonthDay, byYearDay, byWeekNo, byDay } = rule;
  const finders = [
    byMonth && inMonths(byMonth),
    byYearDay && atPositions(byYearDay, YEARS),
    byWeekNo && atPositions(byWeekNo, weekYears(rule), { size: 7 }),
    byMonthDay && atPositions(byMonthDay, MONTHS, { clamps: !exactDates }),
    byDay && onWeekdays(byDay, rule.freq === "MONTHLY" || byMonth ? MONTHS : YEARS),
  ].filter((finder) => finder !== undefined);
  return (day) => {
    for (const find of finders) {
      const found = find(day);
      if (found !== day) return found;
    }
    return day;
  };
}

export function hasDay(rule: Rule, day: number): boolean {
  return dayFinder(rule)(day) === day;
}

const COMMON_YEAR = 2001;

/** Whether some month of the rule lacks one of its day numbers. */
export function mayClamp({ byMonthDay = [], byMonth }: Rule): boolean {
  const shortest = Math.min(...(byMonth ?? [2]).map((month) => daysInMonth(COMMON_YEAR, month)));
  return byMonthDay.some((date) => Math.abs(date) > shortest);
}
