// The steps that a new schedule and a changed one share.
import { InputError } from "../input-error.ts";
import type { Holidays } from "./holidays.ts";
import type { Series } from "./occurrences.ts";
import { checkGaps, completeRule, startSeries } from "./plan-series.ts";
import { type End, endAfterCount, endAt, readUntil } from "./repeat-end.ts";
import { type Moment, resolveWhen, wholeSeconds } from "./resolve-when.ts";
import { clockUnit, elapsedStep, type Rule } from "./rule.ts";
import { dayOf, withinCalendar } from "./wall-clock.ts";
import { namesDay, namesTime, readTime, type WhenFields } from "./when-fields.ts";
import { needsWorkingDay, type WorkingTime } from "./working-time.ts";
import { localTime, ZoneClock } from "./zone.ts";

/** Plain JSON, which is stored. */
export interface Schedule {
  zone: string;
  /** The first occurrence when the schedule was made or last moved. `nextOccurrence` says what comes next. */
  first: number;
  assumedTime: boolean;
  repeat?: Repeat;
}

export interface Repeat extends Series {
  end?: End;
  /** Ranges of local dates, both ends included, in order and apart. */
  skips?: { from: string; to: string }[];
}

export interface PlanContext {
  now: number;
  /** The asker's zone, or the recipient's if `when.timezone` is "recipient". */
  zone: string | undefined;
  /** The person's replacement for 09:00. */
  defaultTime?: string;
  holidays?: Holidays;
}

interface OneOffPlan extends WorkingTime {
  zone: string;
  fields: WhenFields;
  /** Takes the place of `fields`, where the moment is already known. */
  start?: Moment;
}

export interface RepeatPlan extends OneOffPlan {
  rule: Rule;
  count?: number;
  /** An UNTIL as it was written, or an instant. */
  until?: string | number;
  keepPhase?: boolean;
}

const usualTime = (context: PlanContext) => readTime(context.defaultTime ?? "09:00");

export function planOneOff(plan: OneOffPlan, context: PlanContext): Schedule {
  const { zone, fields } = plan;
  const { now } = context;
  if (needsWorkingDay(plan)) {
    throw new InputError("Working days and working hours only apply to a repeat. Add a repeat, or leave them out.");
  }
  if (!plan.start && !namesDay(fields) && !namesTime(fields)) {
    throw new InputError("No time was given. Say when: a day, a time of day, or how long from now.");
  }
  const setting = { now, clock: new ZoneClock(zone), defaultTime: usualTime(context), startsRepeat: false };
  const { at } = plan.start ?? resolveWhen(fields, setting);
  if (at <= now) {
    const [asked, current] = [at, now].map((time) => localTime(time, zone).toFormat("cccc yyyy-MM-dd HH:mm"));
    throw new InputError(`${asked} has already passed: it is now ${current} in ${zone}. Give a time in the future.`);
  }
  return { zone, first: at, assumedTime: !namesTime(fields) };
}

export function planRepeat(plan: RepeatPlan, context: PlanContext): Schedule & { repeat: Repeat } {
  const { zone, fields, count, workingDays, workingHours, keepPhase } = plan;
  const { now, holidays } = context;
  const clock = new ZoneClock(zone);
  const start = plan.start ?? repeatStart(plan, clock, context);
  const rule = completeRule(plan.rule, start, fields.on);
  const series = startSeries({ rule, start, workingDays, workingHours }, { now, clock, holidays, keepPhase });

  const fromDay = Math.max(dayOf(start.wall), clock.day(now));
  const until = typeof plan.until === "string" ? readUntil(plan.until, series.start, fromDay, clock) : plan.until;
  checkGaps(series, { count, until }, clock);
  let end: End | undefined;
  if (until !== undefined) end = endAt(series, until, clock, holidays);
  else if (count !== undefined) end = endAfterCount(series, count, clock, holidays);

  const usesDefault = !namesTime(fields) && !plan.rule.byHour && !startsAfterOneStep(plan);
  const assumedTime = usesDefault && (!clockUnit(rule) || series.start.at === start.at);
  return { zone, first: series.start.at, assumedTime, repeat: { ...series, end } };
}

function startsAfterOneStep({ rule, fields }: RepeatPlan): boolean {
  return elapsedStep(rule) !== undefined && !namesDay(fields) && !namesTime(fields);
}

function repeatStart(plan: RepeatPlan, clock: ZoneClock, context: PlanContext): Moment {
  const { now } = context;
  if (startsAfterOneStep(plan)) {
    const at = wholeSeconds(withinCalendar(now + (elapsedStep(plan.rule) ?? 0)));
    return { at, wall: clock.wall(at) };
  }
  const defaultTime = plan.rule.byHour ? 0 : usualTime(context);
  return resolveWhen(plan.fields, { now, clock, defaultTime, startsRepeat: true });
}
