import { DAY } from "../../plumbing/durations.ts";
import type { Recurrence } from "../recurrence/recurrence.ts";
import { clockUnit, DAY_CODES, type Rule } from "../recurrence/rule.ts";
import { mayClamp } from "../recurrence/rule-days.ts";
import { timesOfDay } from "../recurrence/rule-times.ts";
import { leavesOutDaysOff, STANDARD_CALENDAR, type WorkingCalendar } from "../working-time.ts";
import { modulo } from "../zone/wall-clock.ts";
import type { ZoneClock } from "../zone/zone.ts";

const EVERY_DAY = DAY_CODES.map((_, index) => ({ weekday: index + 1 }));

/**
 * The repeat as a jCal RRULE without its end, if calendars read one as we do. They don't clamp day numbers, know no
 * holidays, disagree about skipped and repeated hours, and mostly support only the rules that their own forms make.
 */
export function calendarRule(
  repeat: Recurrence,
  clock: ZoneClock,
  changes: number[],
  calendar: WorkingCalendar | undefined,
) {
  const [time, ...otherTimes] = clockUnit(repeat.rule) ? [] : timesOfDay(repeat.rule);
  if (time === undefined || otherTimes.length > 0 || changes.some((at) => isAffected(time, at, clock)))
    return undefined;
  const working = leavesOutDaysOff(repeat);
  const rule = commonForm(repeat.rule, working);
  const { holidays, weekdays } = calendar ?? STANDARD_CALENDAR;
  const isPlainWeek = !holidays && String(weekdays) === String(STANDARD_CALENDAR.weekdays);
  if (!rule || repeat.orWorkingDay || repeat.workingHours === "own" || (working && !isPlainWeek)) return undefined;

  const parts = {
    freq: rule.freq,
    interval: rule.interval,
    bymonth: rule.byMonth,
    bymonthday: rule.byMonthDay,
    byday: rule.byDay?.map(({ weekday, nth }) => `${nth ?? ""}${DAY_CODES[weekday - 1]}`),
    bysetpos: rule.bySetPos,
    wkst: rule.weekStart && DAY_CODES[rule.weekStart - 1],
  };
  return Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined));
}

/** Whether the clock change at `at` skips or repeats this time of day. */
function isAffected(time: number, at: number, clock: ZoneClock): boolean {
  const before = clock.offset(at - 1);
  const after = clock.offset(at);
  return modulo(time - at - Math.min(before, after), DAY) < Math.abs(after - before);
}

function commonForm(rule: Rule, working: boolean): Rule | undefined {
  const { freq, interval, byDay, byMonth, byMonthDay, bySetPos } = rule;
  if (rule.byWeekNo || rule.byYearDay || (byDay && byMonthDay)) return undefined;
  if (freq === "YEARLY" ? byMonth?.length !== 1 : byMonth) return undefined;

  if (freq === "DAILY" || freq === "WEEKLY") {
    if (byMonthDay || bySetPos) return undefined;
    if (!byDay && !working) return rule;
    if (freq === "DAILY" && interval > 1) return undefined;
    return { ...rule, freq: "WEEKLY", byDay: (byDay ?? EVERY_DAY).filter(({ weekday }) => !working || weekday <= 5) };
  }
  if (working && !byDay?.every(({ weekday }) => weekday <= 5)) return undefined;
  if (bySetPos)
    return freq === "MONTHLY" && bySetPos.length === 1 && byDay?.every(({ nth }) => !nth) ? rule : undefined;
  if ((byDay ?? byMonthDay)?.length !== 1) return undefined;
  if (!mayClamp(rule)) return rule;
  return byMonthDay?.[0] === 31 ? { ...rule, byMonthDay: [-1] } : undefined;
}
