// Each common shape of rule has a sentence of its own, since no two languages build one from the same parts.
// Any other rule is a row of labels.
import type { MessageKey, Values } from "../../messages/message.ts";
import type { Translator } from "../../messages/translator.ts";
import type { Pattern } from "../recurrence/recurrence.ts";
import { clockUnit, isMondayToFriday, type Rule } from "../recurrence/rule.ts";
import { mayClamp } from "../recurrence/rule-days.ts";
import { positionsAcrossDays, timesOfDay } from "../recurrence/rule-times.ts";
import { leavesOutDaysOff, WorkingWindow } from "../working-time.ts";
import {
  dateList,
  dayList,
  hourList,
  hoursInWords,
  minuteList,
  monthList,
  positionList,
  timeList,
  timesInSentence,
  weekdayValues,
} from "./rule-items.ts";

/** A rule's message, and which of its conditions that already covers. */
interface Sentence {
  key: MessageKey;
  values?: Values;
  says?: ("months" | "workingDays" | "ownHours")[];
}

const MOST_TIMES_LISTED = 8;

export function patternInWords(pattern: Pattern, t: Translator): string {
  const { rule, workingHours, orWorkingDay } = pattern;
  const every = t(`time.every.${rule.freq}`, { interval: rule.interval });
  const sentence = rule.byWeekNo || rule.byYearDay ? undefined : (clockUnit(rule) ? allDay : atTimes)(pattern, t);
  const says = sentence ? (sentence.says ?? []) : ["months"];
  let text = sentence ? t(sentence.key, { every, ...sentence.values }) : [every, ...labels(pattern, t)].join(" · ");

  if (rule.byMonth && !says.includes("months"))
    text = t("time.rule.inMonths", { rule: text, months: monthList(rule, t) });
  if (workingHours === "own") {
    if (!says.includes("ownHours")) text = t("time.rule.workingHoursOnly", { rule: text });
  } else if (leavesOutDaysOff(pattern) && !says.includes("workingDays")) {
    text = t("time.rule.workingDaysOnly", { rule: text });
  }
  return orWorkingDay ? t("time.rule.orWorkingDay", { rule: text, direction: orWorkingDay }) : text;
}

/** The times of day, unless there are too many to list. */
function listedTimes({ rule, workingHours }: Pattern): number[] | undefined {
  const working = new WorkingWindow({ workingHours: workingHours === "own" ? undefined : workingHours });
  const times = clockUnit(rule) ? [] : timesOfDay(rule).filter((time) => working.hasTime(time));
  return times.length > 0 && times.length <= MOST_TIMES_LISTED ? times : undefined;
}

function atTimes(pattern: Pattern, t: Translator): Sentence | undefined {
  const { rule } = pattern;
  const times = listedTimes(pattern);
  if (!times) return undefined;
  const working = leavesOutDaysOff(pattern);
  const positions = positionsAcrossDays(rule);
  let sentence: Sentence | undefined;
  if (positions) sentence = times.length === 1 ? chosenDays(rule, positions, working, t) : undefined;
  else if (rule.freq === "MONTHLY") sentence = monthly(rule, t);
  else if (rule.freq === "YEARLY") sentence = yearly(rule, t);
  else if (!rule.byMonthDay) sentence = dailyOrWeekly(rule, working, t);
  const common = { interval: rule.interval, times: timesInSentence(times, t), working, clamped: mayClamp(rule) };
  return sentence && { ...sentence, values: { ...common, ...sentence.values } };
}

function dailyOrWeekly(rule: Rule, working: boolean, t: Translator): Sentence | undefined {
  const { freq, interval, byDay } = rule;
  const isWeekdays = isMondayToFriday(rule);
  const isEveryDay = !byDay || byDay.length === 7;
  if (interval === 1 && working && (isWeekdays || isEveryDay))
    return { key: "time.rule.workingDays", says: ["workingDays"] };
  if (!byDay || (isEveryDay && interval === 1)) return { key: "time.rule.daily" };
  if (freq === "DAILY" && interval > 1) return undefined;
  if (isWeekdays)
    return { key: interval === 1 ? "time.rule.weekdays" : "time.rule.weeksOnWeekdays", says: ["workingDays"] };
  const days = byDay.map(({ weekday }) => weekdayValues(weekday, t));
  if (days.length === 1) return { key: "time.rule.weekly", values: days[0] };
  if (interval === 1) return { key: "time.rule.everyDays", values: { days: t.list(days.map(({ day }) => day)) } };
  return { key: "time.rule.weeksOnDays", values: { days: dayList(rule, t) } };
}

function monthly(rule: Rule, t: Translator): Sentence | undefined {
  const { byDay, byMonthDay } = rule;
  const values = { days: dayList(rule, t), ...dateValues(rule, t) };
  if (!byDay)
    return { key: String(byMonthDay) === "-1" ? "time.rule.monthlyLastDay" : "time.rule.monthlyDates", values };
  if (isMondayToFriday(rule)) return undefined;
  if (byMonthDay) return mayClamp(rule) ? undefined : { key: "time.rule.monthlyDaysOnDates", values };
  const nthDay = oneNumberedDay(rule, t);
  return nthDay ? { key: "time.rule.monthlyNthDay", values: nthDay } : { key: "time.rule.monthlyDays", values };
}

function yearly(rule: Rule, t: Translator): Sentence | undefined {
  if (!rule.byMonth) return undefined;
  const month = rule.byMonth.length === 1 ? Number(rule.byMonth[0]) : 0;
  const values = { month, months: monthList(rule, t), ...dateValues(rule, t) };
  if (!rule.byDay) return { key: "time.rule.yearlyDates", values, says: ["months"] };
  const nthDay = rule.byMonthDay ? undefined : oneNumberedDay(rule, t);
  return nthDay && { key: "time.rule.yearlyNthDay", values: { ...values, ...nthDay }, says: ["months"] };
}

/** Some languages have a form for plain dates, "los días 1 y 15", that "the last day" doesn't fit. */
function dateValues(rule: Rule, t: Translator): Values {
  const { byMonthDay = [] } = rule;
  return { dates: dateList(rule, t), dateCount: byMonthDay.every((date) => date > 0) ? byMonthDay.length : 0 };
}

/** "The second Tuesday", or "the first and third Monday". */
function oneNumberedDay({ byDay = [] }: Rule, t: Translator): Values | undefined {
  const [first] = byDay;
  if (!first || byDay.some(({ weekday, nth }) => !nth || weekday !== first.weekday)) return undefined;
  const positions = byDay.map(({ nth = 0 }) => nth);
  return { ...weekdayValues(first.weekday, t), position: positionList(positions, t) };
}

/** "The last working day", and the other ways in which BYSETPOS picks whole days. */
function chosenDays(rule: Rule, positions: number[], working: boolean, t: Translator): Sentence | undefined {
  const { freq, byDay = [] } = rule;
  if (freq === "YEARLY" || rule.byMonthDay || byDay.some(({ nth }) => nth)) return undefined;
  const position = positionList(positions, t);
  if (isMondayToFriday(rule) || (working && byDay.length === 7)) {
    const key = freq === "MONTHLY" ? "time.rule.monthlyNthWorkingDay" : "time.rule.weeklyNthWorkingDay";
    return { key, values: { position }, says: ["workingDays"] };
  }
  const [only, ...others] = byDay;
  if (freq !== "MONTHLY" || working || !only || others.length > 0) return undefined;
  return { key: "time.rule.monthlyNthDay", values: { ...weekdayValues(only.weekday, t), position } };
}

function allDay(pattern: Pattern, t: Translator): Sentence | undefined {
  const { rule, workingHours } = pattern;
  const { byDay, byHour, byMinute } = rule;
  if (rule.byMonthDay || rule.bySetPos || (byHour && workingHours)) return undefined;
  const working = leavesOutDaysOff(pattern);
  const isWeekdays = isMondayToFriday(rule) || (working && !byDay);
  // The hours show a single minute by themselves, and on the hour goes without saying.
  if (byMinute && !(rule.freq === "HOURLY" && byMinute.length === 1 && (byHour || byMinute[0] === 0))) {
    return byDay || byHour || workingHours
      ? undefined
      : { key: "time.rule.atMinutes", values: { minutes: minuteList(rule, t) } };
  }
  if (workingHours === "own" && isWeekdays) return { key: "time.rule.inOwnHours", says: ["ownHours"] };

  const hours = byHour ? hourList(rule, t) : typeof workingHours === "object" ? hoursInWords(workingHours, t) : "";
  const values = { hours, working, days: dayList(rule, t) };
  if (isWeekdays) {
    return { key: hours ? "time.rule.inHoursOnWeekdays" : "time.rule.allDayOnWeekdays", values, says: ["workingDays"] };
  }
  if (byDay) return { key: hours ? "time.rule.inHoursOnDays" : "time.rule.allDayOnDays", values };
  return hours
    ? { key: "time.rule.inHours", values }
    : { key: `time.every.${rule.freq}`, values: { interval: rule.interval } };
}

function labels(pattern: Pattern, t: Translator): string[] {
  const { rule, workingHours } = pattern;
  const times = listedTimes(pattern);
  const positions = times || clockUnit(rule) ? positionsAcrossDays(rule) : rule.bySetPos;
  const isOwnWeek = leavesOutDaysOff(pattern) && isMondayToFriday(rule);
  const lists: [MessageKey, string | false | undefined][] = [
    ["time.label.months", monthList(rule, t)],
    ["time.label.weeks", positionList(rule.byWeekNo ?? [], t)],
    ["time.label.yearDays", positionList(rule.byYearDay ?? [], t)],
    ["time.label.dates", dateList(rule, t)],
    ["time.label.days", !isOwnWeek && dayList(rule, t)],
    ["time.label.times", times && timeList(times, t)],
    ["time.label.hours", !times && hourList(rule, t)],
    ["time.label.minutes", !times && rule.byMinute && minuteList(rule, t)],
    ["time.label.workingHours", !times && typeof workingHours === "object" && hoursInWords(workingHours, t)],
    ["time.label.positions", positionList(positions ?? [], t)],
  ];
  return lists.flatMap(([key, list]) => (list ? t(key, { list, clamped: mayClamp(rule) }) : []));
}
