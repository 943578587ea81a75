// Making a schedule, and reading its times. reschedule.ts has the ways to change one.
import { InputError } from "../messages/input-error.ts";
import { holidayName, holidaysFrom } from "./holidays.ts";
import { mustFire, type PlanContext, planOneOff, planRecurrence, requestedStart, type Schedule } from "./planning.ts";
import { firings } from "./recurrence/firings.ts";
import { readRule } from "./recurrence/rule.ts";
import { addSkips, type SkipRequest } from "./recurrence/skips.ts";
import { earliestToday } from "./when/dates.ts";
import type { When } from "./when/when.ts";
import { readWhen, readZone } from "./when/when-fields.ts";
import type { WorkingCalendar, WorkingTime } from "./working-time.ts";
import { dayOf, isoDate } from "./zone/wall-clock.ts";
import { ZoneClock } from "./zone/zone.ts";

export type { Schedule };

interface ScheduleRequest extends WorkingTime {
  when: When;
  repeat?: string;
  /** A COUNT for a rule that has no end of its own. */
  cap?: number;
  skip?: SkipRequest[];
  /** INTERVAL counts from the date in `when` even if that has passed, as someone who picks a date in a form expects. */
  keepPhase?: boolean;
}

const HOLIDAY_LOOK_AHEAD = 366;

export function planSchedule(request: ScheduleRequest, context: PlanContext): Schedule {
  const { when, repeat, cap, skip = [], workingDays, workingHours, orWorkingDay, keepPhase } = request;
  const zone = readZone(when, { usual: context.zone, recipient: context.zone });
  const common = { zone, fields: readWhen(when), workingDays, workingHours, orWorkingDay };
  if (!repeat?.trim()) {
    if (skip.length > 0) throw new InputError("time.error.skipNeedsRepeat");
    return planOneOff(common, context);
  }
  const { rule, count, until } = readRule(repeat);
  const planned = planRecurrence(
    { ...common, rule, keepPhase, until, count: until ? undefined : (count ?? cap) },
    context,
  );
  if (skip.length === 0) return planned;
  const clock = new ZoneClock(zone);
  const today = earliestToday(clock, context);
  // In "from next month, except the 15th", that is next month's.
  const { date, add } = common.fields;
  const start = date || add ? dayOf(requestedStart({ ...common, rule }, clock, context).wall) : today;
  const skips = addSkips(undefined, skip, today, Math.max(start, today));
  return mustFire({ ...planned, repeat: { ...planned.repeat, skips } }, context.now, context.calendar);
}

/** Whether its times can differ between two people's working calendars. */
export function dependsOnCalendar({ repeat }: Schedule): boolean {
  return Boolean(repeat?.workingDays || repeat?.workingHours || repeat?.orWorkingDay);
}

/** A paused schedule has no next occurrence, but has not ended. */
export function isPaused({ repeat }: Schedule): boolean {
  return repeat?.paused === true;
}

/** The first occurrence strictly after `after`. */
export function nextOccurrence(
  schedule: Schedule,
  after: number,
  calendar: WorkingCalendar | undefined,
): number | undefined {
  return upcoming(schedule, after, 1, calendar)[0];
}

export function upcoming(
  schedule: Schedule,
  after: number,
  count: number,
  calendar: WorkingCalendar | undefined,
): number[] {
  const { first, repeat, zone } = schedule;
  if (count < 1) return [];
  if (!repeat) return first > after ? [first] : [];
  const found: number[] = [];
  for (const at of firings(repeat, { clock: new ZoneClock(zone), calendar }, after)) {
    if (found.push(at) >= count) break;
  }
  return found;
}

/** The next holidays, within a year, on which it would otherwise have fired. A name may be empty. */
export function skippedHolidays(
  schedule: Schedule,
  after: number,
  count: number,
  calendar: WorkingCalendar | undefined,
  language = "en",
): { date: string; name: string }[] {
  if (!calendar?.holidays || !dependsOnCalendar(schedule)) return [];
  const clock = new ZoneClock(schedule.zone);
  const firesOn = (day: number, within: WorkingCalendar) => {
    const next = nextOccurrence(schedule, Math.max(after, clock.endOfDay(day - 1)), within);
    return next !== undefined && clock.day(next) === day;
  };
  const found = [];
  const today = clock.day(after);
  for (let day = today; day < today + HOLIDAY_LOOK_AHEAD && found.length < count; day++) {
    const holiday = calendar.holidays.on(day);
    if (!holiday || holiday.isWorked) continue;
    const others = holidaysFrom((other) => (other === day ? undefined : calendar.holidays?.on(other)));
    if (firesOn(day, { ...calendar, holidays: others }) && !firesOn(day, calendar)) {
      found.push({ date: isoDate(day), name: holidayName(holiday, language) });
    }
  }
  return found;
}
