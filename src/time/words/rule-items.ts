// The lists that a rule's sentence is filled with.

import type { Translator } from "../../messages/translator.ts";
import { DAY, HOUR, MINUTE } from "../../plumbing/durations.ts";
import { clockUnit, type Rule } from "../recurrence/rule.ts";
import { timesOfDay } from "../recurrence/rule-times.ts";
import { readTime } from "../when/when-fields.ts";
import type { WorkingHours } from "../working-time.ts";
import { dayFrom, WEEKDAYS, weekdayOnOrAfter } from "../zone/wall-clock.ts";
import { formatTime } from "./format.ts";

/** A weekday's name, and the key that a message can select on. */
export function weekdayValues(number: number, t: Translator) {
  const weekday = WEEKDAYS[number - 1]?.toLowerCase() ?? "";
  return { weekday, day: t("time.item.day", { weekday, date: weekdayOnOrAfter(0, number) * DAY }) };
}

/** "Mondays and the last Friday" */
export function dayList({ byDay = [] }: Rule, t: Translator): string {
  return t.list(
    byDay.map(({ weekday, nth }) =>
      nth
        ? t("time.item.nthDay", { ...weekdayValues(weekday, t), position: positionList([nth], t) })
        : t("time.item.onDay", weekdayValues(weekday, t)),
    ),
  );
}

export function monthList({ byMonth = [] }: Rule, t: Translator): string {
  return t.list(byMonth.map((month) => t("time.item.month", { date: dayFrom(1970, month, 1) * DAY })));
}

/** "1st, 9th–15th and last day" */
export function dateList({ byMonthDay = [] }: Rule, t: Translator): string {
  const name = (date: number) => t(date > 0 ? "time.item.date" : "time.item.dateFromEnd", { date: Math.abs(date) });
  const run = (from: number, to: number) => (from > 0 ? t("time.item.dateRun", { from, to }) : undefined);
  return numberList(byMonthDay, name, t, run);
}

/** "first and last" */
export function positionList(positions: number[], t: Translator): string {
  const name = (at: number) =>
    t(at > 0 ? "time.item.position" : "time.item.positionFromEnd", { position: Math.abs(at) });
  return numberList(positions, name, t);
}

export function timeList(times: number[], t: Translator): string {
  return t.list(times.map((time) => formatTime(time, t)));
}

/** "la 1:00 y las 13:00" */
export function timesInSentence(times: number[], t: Translator): string {
  const shown = times.map((time) => formatTime(time, t));
  return t.list(shown.map((time) => t("time.item.time", { time, hour: Number(/\d+/.exec(time)) })));
}

export function hoursInWords({ start, end }: WorkingHours, t: Translator): string {
  return t("time.span", { from: formatTime(readTime(start), t), to: formatTime(readTime(end), t) });
}

/** "09:00–11:30 and 14:00–16:30" */
export function hourList(rule: Rule, t: Translator): string {
  const inHour = timesInHour(rule);
  const spans = runs(rule.byHour ?? []).map(([first, last]) => {
    const from = first * HOUR + (inHour[0] ?? 0);
    const to = last * HOUR + (inHour.at(-1) ?? 0);
    return from === to ? formatTime(from, t) : t("time.span", { from: formatTime(from, t), to: formatTime(to, t) });
  });
  return t.list(spans);
}

/** ":00 and :30" */
export function minuteList(rule: Rule, t: Translator): string {
  return t.list(timesInHour(rule).map((time) => new Date(time).toISOString().slice(13, time % MINUTE ? 19 : 16)));
}

function timesInHour(rule: Rule): number[] {
  return timesOfDay({ ...rule, byHour: [0], bySetPos: clockUnit(rule) ? rule.bySetPos : undefined });
}

/** Those that count from the end come last, and a run of more than three is a span, unless `run` has words for it. */
function numberList(
  numbers: number[],
  name: (number: number) => string,
  t: Translator,
  run?: (first: number, last: number) => string | undefined,
): string {
  const items = [numbers.filter((number) => number > 0), numbers.filter((number) => number < 0)]
    .flatMap(runs)
    .flatMap(([first, last]) =>
      last - first > 2
        ? (run?.(first, last) ?? t("time.span", { from: name(first), to: name(last) }))
        : numbers.filter((number) => number >= first && number <= last).map(name),
    );
  return t.list(items);
}

/** The first and last of each run of consecutive numbers in a sorted list. */
function runs(numbers: number[]): [number, number][] {
  const lasts = numbers.filter((number, index) => numbers[index + 1] !== number + 1);
  return numbers
    .filter((number, index) => numbers[index - 1] !== number - 1)
    .map((first, index) => [first, lasts[index] ?? first]);
}
