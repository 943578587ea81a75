// Expands a rule on the wall clock, where no hour is skipped or repeated. It goes straight to the period
// that is asked for, so an old rule costs no more than a new one.

import { DAY } from "../../plumbing/durations.ts";
import { firstWeekday, leavesOutDaysOff, type WorkingCalendar, WorkingWindow } from "../working-time.ts";
import { dayOf, LAST_DAY, modulo } from "../zone/wall-clock.ts";
import type { Pattern } from "./recurrence.ts";
import { clockUnit, isMondayToFriday, type Rule } from "./rule.ts";
import { dayFinder, periodsOf } from "./rule-days.ts";
import { indexesAt, positionsAcrossDays, timesByDay, untilInterval } from "./rule-times.ts";

/** The rarest date, a given weekday on 29 February, can take 40 years. */
const SEARCH_YEARS = 41;
/** A rule has no match if it has none in this many days, nor in as many of its own periods as that has years. */
export const SEARCH_DAYS = SEARCH_YEARS * 366;

interface DayTimes {
  day: number;
  times: number[];
}

interface Expansion {
  /** Days, both included. */
  from: number;
  to?: number;
  calendar?: WorkingCalendar;
  /** Leave out a month that lacks a day number, as RFC 5545 does. Reminders take its last day. */
  exactDates?: boolean;
}

/** Each day that has occurrences, in order. */
export function* expandRule(pattern: Pattern, expansion: Expansion): Generator<DayTimes> {
  const { calendar, exactDates } = expansion;
  const rule = inOwnWeek(pattern, calendar);
  const opens = pattern.opens ?? pattern.start.wall;
  const from = Math.max(expansion.from, dayOf(opens));
  const to = Math.min(expansion.to ?? LAST_DAY, LAST_DAY);
  const find = dayFinder(rule, exactDates);
  const timesOn = timesByDay(pattern, new WorkingWindow(pattern, calendar));
  if (!timesOn) return;
  const positions = positionsAcrossDays(rule);
  const choose = positions && chooser(positions);
  const periods = periodsOf(rule);
  const step = clockUnit(rule) ? 1 : rule.interval;

  const startPeriod = periods.numberOf(dayOf(pattern.start.wall));
  let next = from;
  let latest = from;
  for (let tries = 0; tries < SEARCH_YEARS || next - latest < SEARCH_DAYS; tries++) {
    const reached = periods.numberOf(next);
    const period = reached + modulo(startPeriod - reached, step);
    const first = periods.firstDay(period);
    const end = periods.firstDay(period + 1);
    if (first > to) return;
    // Days off go before BYSETPOS, so that "the last working day" is one.
    const days: DayTimes[] = [];
    for (next = choose ? first : Math.max(first, next); next < end; ) {
      const found = find(next);
      const times = found === next && timesOn(next);
      if (times && times.length > 0) days.push({ day: next, times });
      next = Math.max(found, next + 1);
      next += dayOf(untilInterval(pattern, next));
    }
    if (days.length === 0) continue;
    for (const { day, times } of choose ? choose(days) : days) {
      const due = day * DAY >= opens ? times : times.filter((time) => day * DAY + time >= opens);
      if (day < from || day > to || due.length === 0) continue;
      latest = day;
      tries = 0;
      yield { day, times: due };
    }
  }
}

/** Beside working days, Monday to Friday stands for the person's own week, whichever days that has. */
function inOwnWeek(pattern: Pattern, calendar: WorkingCalendar | undefined): Rule {
  const { rule } = pattern;
  if (!leavesOutDaysOff(pattern) || !isMondayToFriday(rule)) return rule;
  const weekStart = rule.weekStart ?? (rule.freq === "WEEKLY" ? firstWeekday(calendar) : undefined);
  return { ...rule, byDay: undefined, weekStart };
}

/** BYSETPOS counts through every time of every day in the period. */
function chooser(positions: number[]): (days: DayTimes[]) => DayTimes[] {
  const byTotal = new Map<number, number[]>();
  return (days) => {
    const total = days.reduce((sum, { times }) => sum + times.length, 0);
    const indexes = byTotal.get(total) ?? indexesAt(positions, total);
    byTotal.set(total, indexes);
    const chosen: DayTimes[] = [];
    let passed = 0;
    let next = 0;
    for (const { day, times } of days) {
      const picked: number[] = [];
      for (; (indexes[next] ?? total) < passed + times.length; next++) {
        picked.push(times[(indexes[next] ?? 0) - passed] ?? 0);
      }
      if (picked.length > 0) chosen.push({ day, times: picked });
      passed += times.length;
    }
    return chosen;
  };
}
