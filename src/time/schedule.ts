import type { Holidays } from "./holidays.ts";
import { occurrences } from "./occurrences.ts";
import { type PlanContext, planOneOff, planRepeat, type Repeat, type Schedule } from "./planning.ts";
import { readRule } from "./rule.ts";
import { dayOfIsoDate, isoDate } from "./wall-clock.ts";
import type { When } from "./when.ts";
import { readWhen, readZone } from "./when-fields.ts";
import type { WorkingHours, WorkingTime } from "./working-time.ts";
import { ZoneClock } from "./zone.ts";

export type { Schedule, WorkingHours };

interface ScheduleRequest extends WorkingTime {
  when: When;
  repeat?: string;
  /** A COUNT for a rule that has no end of its own. */
  cap?: number;
}

export function planSchedule(request: ScheduleRequest, context: PlanContext): Schedule {
  const { when, repeat, workingDays, workingHours, cap } = request;
  const zone = readZone(when, { usual: context.zone, recipient: context.zone });
  const plan = { zone, fields: readWhen(when), workingDays, workingHours };
  if (!repeat?.trim()) return planOneOff(plan, context);
  const { rule, count, until } = readRule(repeat);
  return planRepeat({ ...plan, rule, until, count: until ? undefined : (count ?? cap) }, context);
}

/** The first occurrence strictly after `after`. */
export function nextOccurrence(schedule: Schedule, after: number, holidays: Holidays | undefined): number | undefined {
  return upcoming(schedule, after, 1, holidays)[0];
}

export function upcoming(schedule: Schedule, after: number, count: number, holidays: Holidays | undefined): number[] {
  const { first, repeat, zone } = schedule;
  if (count < 1) return [];
  if (!repeat) return first > after ? [first] : [];
  const found: number[] = [];
  for (const at of firings(repeat, new ZoneClock(zone), after, holidays)) {
    if (found.push(at) >= count) break;
  }
  return found;
}

function* firings(repeat: Repeat, clock: ZoneClock, after: number, holidays: Holidays | undefined): Generator<number> {
  const until = repeat.end?.until ?? Number.POSITIVE_INFINITY;
  if (after >= until) return;
  for (const { at } of occurrences(repeat, clock, after, holidays)) {
    if (at > until) return;
    const date = repeat.skips ? isoDate(clock.day(at)) : "";
    const skip = repeat.skips?.find(({ from, to }) => from <= date && date <= to);
    // A pause can be long, so the search starts again after it.
    if (skip) return yield* firings(repeat, clock, Math.max(at, clock.endOfDay(dayOfIsoDate(skip.to))), holidays);
    yield at;
  }
}
