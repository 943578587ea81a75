// The clock side of a rule: which times it has on a day that matches.
import { DAY, HOUR, MINUTE, SECOND } from "../../plumbing/durations.ts";
import type { WorkingWindow } from "../working-time.ts";
import { modulo } from "../zone/wall-clock.ts";
import type { Pattern } from "./recurrence.ts";
import { clockUnit, type Rule } from "./rule.ts";

const upTo = (length: number) => Array.from({ length }, (_, index) => index);
const HOURS = upTo(24);
const MINUTES = upTo(60);
const NONE: number[] = [];

/** The times of day that a rule allows, in order, before INTERVAL or a BYSETPOS across days thins them. */
export function timesOfDay(rule: Rule): number[] {
  const { freq, byHour = HOURS, byMinute = MINUTES, bySecond = [0], bySetPos } = rule;
  const combine = (outer: number[], unit: number, inner: number[], period: Rule["freq"]) => {
    const times: number[] = [];
    for (const value of outer) for (const rest of inner) times.push(value * unit + rest);
    return bySetPos && freq === period ? indexesAt(bySetPos, times.length).map((index) => times[index] ?? 0) : times;
  };
  const inMinute = combine(bySecond, SECOND, [0], "MINUTELY");
  return combine(byHour, HOUR, combine(byMinute, MINUTE, inMinute, "HOURLY"), "DAILY");
}

export function hasSeveralTimes(rule: Rule): boolean {
  return Boolean(clockUnit(rule)) || timesOfDay(rule).length > 1;
}

/** The rule with just these times of day, if they are every pairing of some hours, minutes and seconds. */
export function withTimes(rule: Rule, times: number[]): Rule | undefined {
  const distinct = (unit: number, size: number) =>
    [...new Set(times.map((time) => Math.floor(time / unit) % size))].sort((a, b) => a - b);
  const byHour = distinct(HOUR, 24);
  const byMinute = distinct(MINUTE, 60);
  const bySecond = distinct(SECOND, 60);
  if (byHour.length * byMinute.length * bySecond.length !== new Set(times).size) return undefined;
  return {
    ...rule,
    byHour: !rule.byHour && byHour.length === 24 ? undefined : byHour,
    byMinute: !rule.byMinute && byMinute.length === 60 ? undefined : byMinute,
    bySecond,
    bySetPos: positionsAcrossDays(rule),
  };
}

/** BYSETPOS, where it chooses from a week, month or year and not from one day's times. */
export function positionsAcrossDays(rule: Rule): number[] | undefined {
  return clockUnit(rule) || rule.freq === "DAILY" ? undefined : rule.bySetPos;
}

export function indexesAt(positions: number[], length: number): number[] {
  const indexes = positions.filter((at) => Math.abs(at) <= length).map((at) => (at > 0 ? at - 1 : length + at));
  return [...new Set(indexes)].sort((a, b) => a - b);
}

/** How long after a day's midnight the next of an hourly or minutely rule's intervals begins. 0 for other rules. */
export function untilInterval({ rule, start }: Pattern, day: number): number {
  const unit = clockUnit(rule);
  return unit ? modulo(Math.floor(start.wall / unit) - day * (DAY / unit), rule.interval) * unit : 0;
}

/** For each day, the pattern's times that are inside `working`. Undefined if it is plain that no day has any. */
export function timesByDay(pattern: Pattern, working: WorkingWindow): ((day: number) => number[]) | undefined {
  const { rule } = pattern;
  const unit = clockUnit(rule);
  const inPeriod = unit
    ? timesOfDay({ ...rule, byHour: [0], byMinute: unit === MINUTE ? [0] : rule.byMinute })
    : timesOfDay(rule).filter((time) => working.hasTime(time));
  if (inPeriod.length === 0) return undefined;
  const timesOn = unit ? atIntervals(pattern, unit, inPeriod, working) : () => inPeriod;
  return (day) => {
    const times = timesOn(day);
    if (working.nightEnd) return times.filter((time) => working.hasDay(day, time));
    return times.length > 0 && working.hasDay(day) ? times : NONE;
  };
}

/** For each day, the times whose hour or minute is a whole number of intervals from the start's. */
function atIntervals(pattern: Pattern, unit: number, inUnit: number[], working: WorkingWindow) {
  const { rule } = pattern;
  const { interval, byHour } = rule;
  const byMinute = unit === MINUTE ? rule.byMinute : undefined;
  const byFirstTime = new Map<number, number[]>();
  return (day: number) => {
    const first = untilInterval(pattern, day);
    if (first >= DAY) return NONE;
    const known = byFirstTime.get(first);
    if (known) return known;
    const times: number[] = [];
    for (let time = first; time < DAY; time += interval * unit) {
      if (byHour && !byHour.includes(Math.floor(time / HOUR))) continue;
      if (byMinute && !byMinute.includes((time / MINUTE) % 60)) continue;
      for (const rest of inUnit) if (working.hasTime(time + rest)) times.push(time + rest);
    }
    byFirstTime.set(first, times);
    return times;
  };
}
