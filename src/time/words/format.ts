// Walls are formatted as UTC, so Node's zone data plays no part. Luxon keeps the Intl formatters, which are slow to build.
import { DateTime, Interval } from "luxon";
import type { Style } from "../../messages/translator.ts";

function inLocale(wall: number, style: Style): DateTime {
  return DateTime.fromMillis(wall, { zone: "utc", locale: style.locale });
}

/** Intl's names for a zone change with its history, so they are read at one recent instant. */
const NAMED_AT = Date.UTC(2025, 0, 1);

/** "Mitteleuropäische Zeit". Undefined for a zone that is newer than Node, or that Intl knows only by its offset. */
export function intlZoneName(zone: string, style: Style): string | undefined {
  const time = DateTime.fromMillis(NAMED_AT, { zone, locale: style.locale });
  const name = time.toLocaleParts({ timeZoneName: "longGeneric" }).find(({ type }) => type === "timeZoneName")?.value;
  return name && !/\d/.test(name) ? name : undefined;
}

// Intl puts narrow spaces around "AM" and dashes, and which ones depends on Node's version.
function plainSpaces(text: string): string {
  return text.replace(/\s+/g, " ");
}

export function formatWall(wall: number, style: Style, options: Intl.DateTimeFormatOptions): string {
  // Unless it is told the zone again, Luxon puts the text together from its parts, which takes twice as long.
  return plainSpaces(inLocale(wall, style).toLocaleString({ ...options, timeZone: "UTC" }));
}

export function timeOptions({ clock }: Style): Intl.DateTimeFormatOptions {
  const timeStyle = "short";
  return clock ? { timeStyle, hourCycle: clock === "12" ? "h12" : "h23" } : { timeStyle };
}

export function formatTime(wall: number, style: Style): string {
  return formatWall(wall, style, timeOptions(style));
}

function dateOptions(withYear: boolean): Intl.DateTimeFormatOptions {
  return { day: "numeric", month: "short", year: withYear ? "numeric" : undefined };
}

export function formatDay(wall: number, style: Style, withYear = false): string {
  // British English has a comma after the weekday in some versions of Node, and not in others.
  return formatWall(wall, style, { weekday: "short", ...dateOptions(withYear) }).replace(
    /^([A-Z][a-z]{2}), (?=\d)/,
    "$1 ",
  );
}

export function formatDays(from: number, to: number, style: Style, withYear: boolean): string {
  const days = Interval.fromDateTimes(inLocale(from, style), inLocale(to, style));
  return plainSpaces(days.toLocaleString(dateOptions(withYear))).replace(/(?<=^\d+\.?) – /, "–");
}
