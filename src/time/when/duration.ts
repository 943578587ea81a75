import { Duration as LuxonDuration } from "luxon";
import { InputError } from "../../messages/input-error.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../plumbing/durations.ts";
import { ToolError } from "../../tool-error.ts";
import { dayFrom, dayOf, daysInMonth, partsOf, timeOf, withinCalendar } from "../zone/wall-clock.ts";
import type { Moment, ZoneClock } from "../zone/zone.ts";

/** Months and days move the date. The clock part, if one was written, is elapsed milliseconds. */
export interface Duration {
  months: number;
  days: number;
  clock?: number;
}

/** In the units that it was written in. */
export function parseDuration(text: string): LuxonDuration {
  const iso = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/^\+|\s/g, "")
    .replace(",", ".")
    .replace("−", "-");
  const parsed = LuxonDuration.fromISO(iso, { locale: "en-US" });
  if (!parsed.isValid || /[PT]$/.test(iso)) {
    throw new ToolError(`"${text}" is not an ISO 8601 duration. Use one such as PT90M, P1D, P2W, P1M or -PT2H.`);
  }
  return parsed;
}

export function readDuration(text: string): Duration {
  const { years, months, weeks, days, hours, minutes, seconds, milliseconds } = parseDuration(text);
  if (![years, months, weeks, days].every(Number.isInteger)) {
    throw new InputError("time.error.fraction");
  }
  const clock = Math.round(hours * HOUR + minutes * MINUTE + seconds * SECOND + milliseconds);
  return { months: years * 12 + months, days: weeks * 7 + days, clock: /[tｔ]/i.test(text) ? clock : undefined };
}

/** Months come first, and a short month clamps. */
export function moveDay(day: number, { months, days }: Duration): number {
  const { year, month, date } = partsOf(day);
  return dayFrom(year, month + months, Math.min(date, daysInMonth(year, month + months))) + days;
}

/** The date moves first, at the same local time. The clock part is then elapsed time. */
export function moveMoment(from: Moment, duration: Duration, clock: ZoneClock): number {
  const wall = withinCalendar(moveDay(dayOf(from.wall), duration) * DAY + timeOf(from.wall));
  return withinCalendar((wall === from.wall ? from.at : clock.instant(wall)) + (duration.clock ?? 0));
}
