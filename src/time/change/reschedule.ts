import { InputError } from "../../messages/input-error.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import { mustFire, type PlanContext, planOneOff, planRecurrence, type Schedule } from "../planning.ts";
import { readRule } from "../recurrence/rule.ts";
import { nextOccurrence } from "../schedule.ts";
import { earliestToday, findDay } from "../when/dates.ts";
import type { When } from "../when/when.ts";
import { namesDay, namesTime, readWhen, readZone, type WhenFields } from "../when/when-fields.ts";
import type { Direction, WorkingTime } from "../working-time.ts";
import { dayOf, timeOf } from "../zone/wall-clock.ts";
import { ZoneClock } from "../zone/zone.ts";
import { currentOf, withDaysOff } from "./current.ts";
import { keptDayAndTime, keptEnd, keptMoves, keptOpening, withNewRule, withSameRule } from "./kept.ts";
import { withSameCount } from "./same-count.ts";

interface ScheduleChange {
  when?: When;
  /** `null` makes it a one-off. */
  repeat?: string | null;
  workingDays?: boolean;
  /** `null` leaves occurrences on days off where they are. */
  orWorkingDay?: Direction | null;
  /** The local date on which a repeat ends, in the forms of `when.date`. `null` takes its end away. */
  until?: string | null;
  /** For a form that shows the rule: the rule stays as it is, and a date only says from when it runs. */
  keepRule?: boolean;
  /** INTERVAL counts from the date in `when` even if that has passed. */
  keepPhase?: boolean;
}

/** Whatever the change leaves out is kept. `next` is the occurrence to come, or the time of a one-off that has fired. */
export function reschedule(schedule: Schedule, next: number, change: ScheduleChange, context: PlanContext): Schedule {
  const { now, calendar } = context;
  const when = change.when ?? {};
  const zone = readZone(when, { usual: schedule.zone, recipient: context.zone });
  const newRule = change.repeat?.trim() ? readRule(change.repeat) : undefined;
  const current = change.repeat === null ? asOneOff(schedule, next, context) : currentOf(schedule, next, context);
  const working = keptWorkingTime(current.repeat ?? {}, change);
  const changing = { ...withDaysOff(current, working), newClock: new ZoneClock(zone), askerDay: context.askerDay };
  const { repeat, clock, newClock } = changing;
  const sameRule = repeat && !newRule;
  const fields = sameRule && change.keepRule ? changedFields(readWhen(when), clock.wall(next)) : readWhen(when);
  const assumedTime = schedule.assumedTime && !namesTime(fields);

  const rule = newRule
    ? withNewRule(newRule.rule, fields, changing)
    : repeat && withSameRule(repeat.rule, fields, changing, change.keepRule);
  if (!rule) {
    if (change.until?.trim()) throw new InputError("time.error.endNeedsRepeat");
    return { ...planOneOff({ zone, ...working, ...keptDayAndTime(fields, changing) }, context), assumedTime };
  }

  const newEnd = askedEnd(change, newRule);
  const end = newEnd ?? keptEnd(changing);
  const keepPhase = rule.keepPhase ?? change.keepPhase;
  const opens = namesDay(fields) || !sameRule ? undefined : keptOpening(current, namesTime(fields));
  // An end that falls before the next time is refused, and not taken for next year's.
  const untilFrom = namesDay(fields) ? undefined : earliestToday(newClock, context);
  const planned = planRecurrence({ zone, ...working, ...rule, ...end, keepPhase, opens, untilFrom }, context);
  const carry = (at: number) => clock.wall(at);
  const moves = keptMoves(repeat?.moves, planned.repeat, { clock: newClock, calendar, now, carry });
  const changed = {
    ...planned,
    assumedTime: assumedTime && !newRule?.rule.byHour,
    repeat: { ...planned.repeat, skips: repeat?.skips, moves, paused: repeat?.paused },
  };
  return mustFire(newEnd ? changed : withSameCount(changed, current), now, calendar);
}

/** A repeat that becomes a one-off keeps its next time, or if it is paused the one that it would have had. */
function asOneOff(schedule: Schedule, next: number, context: PlanContext) {
  const { repeat } = schedule;
  const resumed = repeat?.paused && { ...schedule, repeat: { ...repeat, paused: false } };
  const at = (resumed ? nextOccurrence(resumed, context.now, context.calendar) : next) ?? next;
  return currentOf({ ...schedule, repeat: undefined }, at, context);
}

/** A form sends back the date and time that it showed, which ask for nothing. */
function changedFields(fields: WhenFields, shown: number): WhenFields {
  const { date, time } = fields;
  const sameDate = date?.year !== undefined && findDay(date, dayOf(shown), () => true) === dayOf(shown);
  const sameTime = time === Math.floor(timeOf(shown) / MINUTE) * MINUTE;
  return { ...fields, date: sameDate ? undefined : date, time: sameTime ? undefined : time };
}

function askedEnd({ until }: ScheduleChange, rule: { count?: number; until?: string } | undefined) {
  if (until === null) return {};
  if (until?.trim()) return { until };
  return rule?.count !== undefined || rule?.until ? { count: rule.count, until: rule.until } : undefined;
}

/** Working hours imply working days, so they go when those do. Leaving days off out replaces moving off them. */
function keptWorkingTime(current: WorkingTime, { workingDays, orWorkingDay }: ScheduleChange): WorkingTime {
  return {
    workingDays: workingDays ?? current.workingDays,
    workingHours: workingDays === false ? undefined : current.workingHours,
    orWorkingDay: orWorkingDay === undefined && !workingDays ? current.orWorkingDay : (orWorkingDay ?? undefined),
  };
}
