import { MINUTE } from "../durations.ts";
import { InputError } from "../input-error.ts";
import type { Holidays } from "./holidays.ts";
import { isoDate, weekdayOf } from "./wall-clock.ts";
import { readTime } from "./when-fields.ts";

/** Local "HH:mm" times, both included. An end before the start is a night shift. */
export interface WorkingHours {
  start: string;
  end: string;
}

export interface WorkingTime {
  workingDays?: boolean;
  /** Implies working days. */
  workingHours?: WorkingHours;
}

export function isWorkingDay(day: number, holidays: Holidays | undefined): boolean {
  return weekdayOf(day) <= 5 && !holidays?.has(isoDate(day));
}

export function needsWorkingDay({ workingDays, workingHours }: WorkingTime): boolean {
  return Boolean(workingDays || workingHours);
}

/** A test for times of day. Without working hours, every time passes. */
export function withinHours(hours: WorkingHours | undefined): (time: number) => boolean {
  if (!hours) return () => true;
  const start = readTime(hours.start);
  const end = readTime(hours.end) + MINUTE;
  if (end - start === MINUTE) throw new InputError("Working hours must end at another time than they start.");
  return (time) => (start < end ? time >= start && time < end : time >= start || time < end);
}
