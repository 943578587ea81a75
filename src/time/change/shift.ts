import { InputError } from "../../messages/input-error.ts";
import { DAY } from "../../plumbing/durations.ts";
import { alreadyPassed, mustFire, type PlanContext, planOneOff, planRecurrence, type Schedule } from "../planning.ts";
import { countFrom } from "../recurrence/end.ts";
import { expandRule } from "../recurrence/expand-rule.ts";
import type { Pattern, Recurrence } from "../recurrence/recurrence.ts";
import { clockUnit, elapsedStep, hasDayParts, isMondayToFriday, type Rule } from "../recurrence/rule.ts";
import { hasDay, mayClamp } from "../recurrence/rule-days.ts";
import { type Duration, moveDay, moveMoment, readDuration } from "../when/duration.ts";
import { pickDay, wholeSeconds } from "../when/resolve-when.ts";
import { leavesOutDaysOff, type WorkingCalendar } from "../working-time.ts";
import { dayOf, partsOf, timeOf, withinCalendar } from "../zone/wall-clock.ts";
import type { Moment } from "../zone/zone.ts";
import { type Current, currentOf } from "./current.ts";
import { keptMoves, keptOpening } from "./kept.ts";
import { withSameCount } from "./same-count.ts";
import { followsMonths, shiftDays, shiftMonths, shiftTimes } from "./shift-rule.ts";

/** A rule after a shift, and where that takes each of the old one's times. */
interface Shifted {
  rule: Rule;
  carry(time: Moment): Moment;
}

/**
 * Moves a schedule by an ISO duration, counted from its own `next` time. A repeat moves as a whole, with its end and
 * its moved occurrences. Skipped dates stay where they are.
 */
export function shiftSchedule(schedule: Schedule, next: number, isoDuration: string, context: PlanContext): Schedule {
  const { zone } = schedule;
  const { now, calendar } = context;
  const duration = readDuration(isoDuration);
  const current = currentOf(schedule, next, context);
  const { repeat, clock } = current;
  const assumedTime = schedule.assumedTime && !duration.clock;
  const byElapsedTime = (time: Moment) => clock.moment(wholeSeconds(moveMoment(time, duration, clock)));
  const plainly = byElapsedTime(current.next);
  if (!repeat) return { ...planOneOff({ zone, fields: {}, start: plainly }, context), assumedTime };

  const { rule, carry } = elapsedStep(repeat.rule)
    ? { rule: repeat.rule, carry: byElapsedTime }
    : byLocalTime(repeat, duration, current);
  const start = carry(current.next);
  // As with any new time of day, one that has passed today only means that the repeat goes on from the next.
  if (start.at < current.next.at && dayOf(start.wall) < clock.day(now)) throw alreadyPassed(start.at, now, zone);

  const { workingDays, workingHours, orWorkingDay, skips, paused } = repeat;
  const isUneven = duration.months !== 0 || (followsMonths(rule) && !leavesOutDaysOff(repeat));
  const end = shiftedEnd(repeat, current, carry, isUneven);
  const opens = Math.min((keptOpening(current) ?? 0) + start.wall - current.next.wall, start.wall);
  const request = { zone, fields: {}, rule, start, opens, workingDays, workingHours, orWorkingDay, keepPhase: true };
  const { first, repeat: planned } = planRecurrence({ ...request, ...end }, context);
  if (planned.end && !repeat.end?.count) planned.end.count = undefined;
  const moves = keptMoves(repeat.moves, planned, { ...current, carry: (at) => carry(clock.moment(at)).wall });
  const shifted = { zone, first, assumedTime, repeat: { ...planned, skips, moves, paused } };
  return mustFire(withSameCount(shifted, current), now, calendar);
}

/** Months differ in length, so where they play a part only counting is sure to keep the last time and add none. */
function shiftedEnd(repeat: Recurrence, current: Current, carry: Shifted["carry"], isUneven: boolean) {
  if (!repeat.end) return {};
  const count = (repeat.end.count || isUneven) && countFrom(repeat, current.dueAt, repeat.end, current);
  if (count) return { count };
  const { until } = repeat.end;
  return { until: carry(current.clock.moment(wholeSeconds(until))).at + (until - wholeSeconds(until)) };
}

function byLocalTime(pattern: Pattern, duration: Duration, { next, clock, calendar }: Current): Shifted {
  const { months } = duration;
  const by = wholeSeconds(duration.days * DAY + (duration.clock ?? 0));
  const inMonth = shiftMonths(pattern.rule, months) ?? refuse();
  const byMonths = (wall: number) => {
    const day = moveDay(dayOf(wall), { months, days: 0 });
    const matched =
      months !== 0 && followsMonths(inMonth) ? nearestInMonth({ ...pattern, rule: inMonth }, day, calendar) : day;
    return matched * DAY + timeOf(wall);
  };

  const landing = withinCalendar(byMonths(next.wall) + by);
  const days = dayOf(timeOf(next.wall) + by);
  const timed = shiftTimes(inMonth, timeOf(by), isEveryDay(pattern)) ?? refuse();
  let rule: Rule | undefined;
  if (isEveryWorkingDay(pattern)) rule = timed;
  else if (days !== 0 && isOneDateAYear(timed)) rule = onDateOf(timed, dayOf(landing));
  else rule = shiftDays(timed, days);
  const shifted = rule ?? refuse();
  // Past midnight on a short month's last day, the date would stay, and the time would move the wrong way.
  if (days !== 0 && Math.abs(by) < DAY && (mayClamp(shifted) || mayClamp(withoutLastDay(inMonth)))) refuse();
  return {
    rule: shifted,
    carry(time) {
      const from = byMonths(time.wall);
      const to = withinCalendar(from + by);
      // A week after the 24th is the 31st, which in April is the 30th. Going on to 1 May would lose April's.
      const isClamped = days > 0 && mayClamp(shifted) && hasDay(inMonth, dayOf(from)) && !hasDay(shifted, dayOf(to));
      const wall = isClamped ? Math.min(to, pickDay(dayOf(from), { date: -1 }) * DAY + timeOf(to)) : to;
      return { at: clock.instant(wall), wall };
    },
  };
}

/** A month after "the second Tuesday" is the next second Tuesday, whichever date that has. */
function nearestInMonth(pattern: Pattern, day: number, calendar: WorkingCalendar | undefined): number {
  const from = pickDay(day, { date: 1 });
  const to = pickDay(day, { date: -1 });
  const everyMonth = { ...pattern, rule: { ...pattern.rule, interval: 1 }, opens: from * DAY };
  const days = [...expandRule(everyMonth, { from, to, calendar })].map((found) => found.day);
  return days.sort((a, b) => Math.abs(a - day) - Math.abs(b - day))[0] ?? day;
}

/** The 31st is always a month's last day, which a shift can follow. */
function withoutLastDay(rule: Rule): Rule {
  return { ...rule, byMonthDay: rule.byMonthDay?.filter((date) => date !== 31) };
}

function isEveryDay({ rule, ...working }: Pattern): boolean {
  const hasAllDays = clockUnit(rule) || (rule.freq === "DAILY" && rule.interval === 1);
  return Boolean(hasAllDays) && !hasDayParts(rule) && !rule.byMonth && !leavesOutDaysOff(working);
}

/** Working days are whichever days a person works, so they stay as they are and only the start moves. */
function isEveryWorkingDay({ rule, ...working }: Pattern): boolean {
  return leavesOutDaysOff(working) && isMondayToFriday(rule) && !followsMonths(rule) && !rule.bySetPos;
}

function isOneDateAYear({ freq, byMonth, byMonthDay, byDay, byWeekNo, byYearDay }: Rule): boolean {
  const isOneDate = byMonth?.length === 1 && byMonthDay?.length === 1;
  return freq === "YEARLY" && isOneDate && !byDay && !byWeekNo && !byYearDay;
}

function onDateOf(rule: Rule, day: number): Rule {
  const { month, date } = partsOf(day);
  return { ...rule, byMonth: [month], byMonthDay: [date] };
}

function refuse(): never {
  throw new InputError("time.error.cannotShift");
}
