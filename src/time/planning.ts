// The steps that a new schedule and a changed one share.
import { InputError } from "../messages/input-error.ts";
import { checkCount, endAfterCount, endAt, readUntil } from "./recurrence/end.ts";
import { firings } from "./recurrence/firings.ts";
import { firstAfter, onWorkingDay, type Reader, ruledTime } from "./recurrence/occurrences.ts";
import { checkGaps, completeRule, findFirst } from "./recurrence/plan-pattern.ts";
import type { End, Pattern, Recurrence } from "./recurrence/recurrence.ts";
import { clockUnit, elapsedStep, type Rule } from "./recurrence/rule.ts";
import { earliestToday } from "./when/dates.ts";
import { resolveWhen, wholeSeconds } from "./when/resolve-when.ts";
import { namesDay, namesTime, readTime, type WhenFields } from "./when/when-fields.ts";
import { checkWorkingHours, leavesOutDaysOff, type WorkingCalendar, type WorkingTime } from "./working-time.ts";
import { dayOf, withinCalendar } from "./zone/wall-clock.ts";
import { type Moment, ZoneClock } from "./zone/zone.ts";

/** Plain JSON, which is stored. */
export interface Schedule {
  zone: string;
  /** The first occurrence when the schedule was made or last moved. `nextOccurrence` says what comes next. */
  first: number;
  assumedTime: boolean;
  repeat?: Recurrence;
}

export type RepeatingSchedule = Schedule & { repeat: Recurrence };

export interface PlanContext {
  now: number;
  /** The asker's zone, or the recipient's if `when.timezone` is "recipient". */
  zone: string | undefined;
  /** The asker's own date, if `zone` is someone else's. */
  askerDay?: number;
  /** The person's replacement for 09:00. */
  defaultTime?: string;
  calendar?: WorkingCalendar;
}

export interface OneOffRequest extends WorkingTime {
  zone: string;
  fields: WhenFields;
  /** Takes the place of `fields`, where the moment is already known. */
  start?: Moment;
}

interface RecurrenceRequest extends OneOffRequest {
  rule: Rule;
  count?: number;
  /** An UNTIL as it was written, or an instant. */
  until?: string | number;
  /** The day from which a short date in `until` is looked for. Default: the start's. */
  untilFrom?: number;
  keepPhase?: boolean;
  /** The wall from which it runs for people with other days off. Default: the start. */
  opens?: number;
}

const usualTime = (context: PlanContext) => readTime(context.defaultTime ?? "09:00");

export function planOneOff(request: OneOffRequest, context: PlanContext): Schedule {
  const { zone, fields } = request;
  const { now, calendar } = context;
  if (leavesOutDaysOff(request)) throw new InputError("time.error.workingTimeNeedsRepeat");
  if (!request.start && !namesDay(fields) && !namesTime(fields)) throw new InputError("time.error.noTime");
  const clock = new ZoneClock(zone);
  const asked =
    request.start ?? resolveWhen(fields, { now, clock, defaultTime: usualTime(context), startsRepeat: false });
  const { at } = onWorkingDay(asked, request.orWorkingDay, { clock, calendar });
  if (at <= now) throw alreadyPassed(at, now, zone);
  return { zone, first: at, assumedTime: !namesTime(fields) };
}

export function alreadyPassed(at: number, now: number, zone: string): InputError {
  const clock = new ZoneClock(zone);
  return new InputError("time.error.passed", { asked: clock.wall(at), now: clock.wall(now), zone });
}

export function planRecurrence(request: RecurrenceRequest, context: PlanContext): RepeatingSchedule {
  const { zone, fields, count, workingHours, orWorkingDay } = request;
  const { now, calendar } = context;
  checkCount(count);
  if (typeof workingHours === "object") checkWorkingHours(workingHours);
  if (orWorkingDay && clockUnit(request.rule)) throw new InputError("time.error.orWorkingDayAllDay");

  const clock = new ZoneClock(zone);
  const reader = { clock, calendar };
  const from = request.start ?? requestedStart(request, clock, context);
  const rule = completeRule(request.rule, from, fields.on);
  const asked = {
    rule,
    start: from,
    workingDays: orWorkingDay ? undefined : request.workingDays,
    workingHours,
    orWorkingDay,
  };
  const first = findFirst(asked, reader, now, request.keepPhase);
  const opens = Math.max(request.opens ?? from.wall, clock.wall(Math.floor(now)) + 1);
  const pattern = openedAt({ ...asked, start: ruledTime(first) }, opens, reader);

  const today = earliestToday(clock, context);
  const fromDay = request.untilFrom ?? (namesDay(fields) ? Math.max(dayOf(from.wall), today) : today);
  const until =
    typeof request.until === "string" ? readUntil(request.until, pattern.start, fromDay, clock) : request.until;
  checkGaps(pattern, { count, until }, clock);
  let end: End | undefined;
  if (until !== undefined) end = endAt(pattern, until, reader);
  else if (count !== undefined) end = endAfterCount(pattern, first.at, count, reader);

  const usesDefault = !namesTime(fields) && !request.rule.byHour && !startsAfterOneStep(request);
  const assumedTime = usesDefault && (!clockUnit(rule) || first.at === from.at);
  return { zone, first: first.at, assumedTime, repeat: { ...pattern, end } };
}

/** The schedule with its `first` brought up to date. A paused one must have something left to resume. */
export function mustFire(schedule: RepeatingSchedule, now: number, calendar: WorkingCalendar | undefined): Schedule {
  const [first] = firings(
    { ...schedule.repeat, paused: false },
    { clock: new ZoneClock(schedule.zone), calendar },
    now,
  );
  if (first === undefined) throw new InputError("time.error.nothingLeft");
  return { ...schedule, first };
}

/** Lets it run from `opens` for people with other days off, as long as that adds nothing in this calendar. */
function openedAt(pattern: Pattern, opens: number, reader: Reader): Pattern {
  if (!leavesOutDaysOff(pattern) || opens >= pattern.start.wall) return pattern;
  const opened = { ...pattern, opens };
  return firstAfter(opened, reader, Number.NEGATIVE_INFINITY, pattern.start.at - 1) ? pattern : opened;
}

function startsAfterOneStep({ rule, fields }: RecurrenceRequest): boolean {
  return elapsedStep(rule) !== undefined && !namesDay(fields) && !namesTime(fields);
}

export function requestedStart(request: RecurrenceRequest, clock: ZoneClock, context: PlanContext): Moment {
  const { now } = context;
  if (startsAfterOneStep(request)) {
    return clock.moment(wholeSeconds(withinCalendar(now + (elapsedStep(request.rule) ?? 0))));
  }
  const defaultTime = request.rule.byHour ? 0 : usualTime(context);
  return resolveWhen(request.fields, { ...context, clock, defaultTime, startsRepeat: true });
}
