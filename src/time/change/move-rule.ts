// A stored rule names its own days and times, which would overrule a new `when`. These take them out of the way.

import { clockUnit, hasDayParts, type Rule } from "../recurrence/rule.ts";
import { hasDay } from "../recurrence/rule-days.ts";
import type { WhenFields } from "../when/when-fields.ts";
import { weekdayOf } from "../zone/wall-clock.ts";

/** A rule that runs all day keeps its hours, and takes only its minute from the new time. */
export function withoutTimes(rule: Rule): Rule {
  if (!clockUnit(rule)) return { ...rule, byHour: undefined, byMinute: undefined, bySecond: undefined };
  return rule.freq === "HOURLY" && rule.byMinute?.length === 1 ? { ...rule, byMinute: undefined } : rule;
}

/** The rule moved to `day`, which `fields` named. Parts that it loses are filled in from its new start. */
export function moveToDay(rule: Rule, day: number, { date, weekday, add, on }: WhenFields): Rule {
  const week = date && "week" in date;
  if (week && !weekday && !on) return rule;
  const namesWeekday = (!date || week) && (on ? "weekday" in on && !on.nth : weekday !== undefined);
  const [onlyDay, ...otherDays] = rule.byDay ?? [];
  if (onlyDay && otherDays.length === 0 && !rule.byMonthDay && (namesWeekday || !(onlyDay.nth || rule.bySetPos))) {
    return { ...rule, byDay: [{ ...onlyDay, weekday: weekdayOf(day) }] };
  }
  // For a daily rule, one with several days a week, or a date that the rule has, the day only says where to start.
  const isDaily = rule.freq === "DAILY" || clockUnit(rule);
  const isStart = !namesWeekday && !on && (rule.freq === "WEEKLY" || hasDay(rule, day));
  if (isDaily || isStart || !hasDayParts(rule)) return rule;

  const movesMonth = rule.freq === "YEARLY" && rule.byMonth?.length === 1 && (week || date?.month || add);
  return {
    ...rule,
    byMonth: movesMonth ? undefined : rule.byMonth,
    byWeekNo: undefined,
    byYearDay: undefined,
    byMonthDay: undefined,
    byDay: undefined,
    bySetPos: undefined,
  };
}
