import { InputError } from "../../messages/input-error.ts";
import { DAY, HOUR, SECOND } from "../../plumbing/durations.ts";
import {
  dayOf,
  daysInMonth,
  modulo,
  partsOf,
  timeOf,
  weekdayOf,
  weekdayOnOrAfter,
  withinCalendar,
} from "../zone/wall-clock.ts";
import type { Moment, ZoneClock } from "../zone/zone.ts";
import { earliestToday, findDay } from "./dates.ts";
import { moveDay } from "./duration.ts";
import { countsFromNow, type On, type WhenFields } from "./when-fields.ts";

interface WhenContext {
  now: number;
  askerDay?: number;
  clock: ZoneClock;
  defaultTime: number;
  /** The start of a repeat may have passed earlier today. */
  startsRepeat: boolean;
}

/** The moment that the fields describe. It may be past: whether that is an error is for the caller to say. */
export function resolveWhen(fields: WhenFields, context: WhenContext): Moment {
  const { date, weekday, add, on, time } = fields;
  const { now, clock, startsRepeat } = context;
  const today = date && startsRepeat ? earliestToday(clock, context) : clock.day(now);
  const from = (day: number) => momentFrom(day, fields, context);
  const isAhead = ({ at, wall }: Moment) => at > now || (startsRepeat && dayOf(wall) >= today);

  if (date && "week" in date) {
    const dayIn = (monday: number) => monday + (weekday ?? 1) - 1;
    const isUnderWay = (monday: number) => startsRepeat && monday + 6 >= today;
    return from(dayIn(findDay(date, today, (monday) => isUnderWay(monday) || isAhead(from(dayIn(monday))))));
  }
  if (date) {
    const day = findDay(date, today, (candidate) => isAhead(from(candidate)));
    if (weekday && weekday !== weekdayOf(day)) {
      throw new InputError("time.error.wrongWeekday", { date: day * DAY, said: weekdayOnOrAfter(day, weekday) * DAY });
    }
    return from(day);
  }

  const day = weekday ? weekdayOnOrAfter(today, weekday) : today;
  if (add) return from(day);
  if (weekday && day === today && time === undefined) return from(day + 7);
  const moment = from(day);
  if (isAhead(moment)) return moment;
  if (on && ("date" in on || on.nth)) return from(pickDay(day, { date: -1 }) + 1);
  return from(day + (weekday || on ? 7 : 1));
}

function momentFrom(start: number, fields: WhenFields, context: WhenContext): Moment {
  const { add, on } = fields;
  const reached = withinCalendar((add ? moveDay(start, add) : start) * DAY) / DAY;
  const moment = momentOn(on ? pickDay(reached, on) : reached, fields, context);
  if (!add?.clock) return { at: wholeSeconds(moment.at), wall: wholeSeconds(moment.wall) };
  const at = wholeSeconds(withinCalendar(moment.at + add.clock));
  return { at, wall: context.clock.wall(at) };
}

function momentOn(day: number, fields: WhenFields, { now, clock, defaultTime, startsRepeat }: WhenContext): Moment {
  const wallNow = clock.wall(now);
  const isToday = day === dayOf(wallNow);
  const atTime = (time: number) => ({ at: clock.instant(day * DAY + time), wall: day * DAY + time });

  if (fields.time !== undefined) return atTime(fields.time);
  if (countsFromNow(fields)) return isToday ? { at: now, wall: wallNow } : atTime(timeOf(wallNow));
  const usual = atTime(defaultTime);
  if (usual.at > now || !isToday || startsRepeat) return usual;
  const nextFullHour = now + HOUR - modulo(wallNow, HOUR);
  return { at: nextFullHour, wall: clock.wall(nextFullHour) };
}

/** The day that `on` names, in the week or month of `day`. */
export function pickDay(day: number, on: On): number {
  const { year, month, date } = partsOf(day);
  const first = day - date + 1;
  const last = first + daysInMonth(year, month) - 1;
  if ("date" in on) return on.date < 0 ? last : Math.min(first + on.date - 1, last);
  if (!on.nth) return day - weekdayOf(day) + on.weekday;
  return weekdayOnOrAfter(on.nth < 0 ? last - 6 : first + 7 * (on.nth - 1), on.weekday);
}

export function wholeSeconds(time: number): number {
  return Math.floor(time / SECOND) * SECOND;
}
