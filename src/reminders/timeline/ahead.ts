// What a reminder sends ahead of an occurrence: its warnings, and word of a coming turn.
import { Duration } from "luxon";
import type { CalendarOf } from "../../people/calendars.ts";
import { DAY, HOUR } from "../../plumbing/durations.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { upcoming } from "../../time/schedule.ts";
import { localTime } from "../../time/zone/zone.ts";
import type { Recipient } from "../spec.ts";
import type { Timeline } from "./position.ts";
import { type Coming, comingTimes } from "./timeline.ts";

/** Turns this far apart get a day's notice. An hour less allows for a clock change. */
const NOTICE_FROM = 3 * DAY - HOUR;
const GAPS_CHECKED = 8;

export interface Warning {
  at: number;
  occurrence: Coming;
}

/** Days and longer units keep the local time, as they do everywhere else. */
export function warningTime(dueAt: number, zone: string, before: string): number {
  return localTime(dueAt, zone).minus(Duration.fromISO(before)).toMillis();
}

export function countsMonths(before: string): boolean {
  const { years, months } = Duration.fromISO(before);
  return years + months > 0;
}

/** The next warning of each length, soonest first. `from` leaves out those of occurrences up to then. */
export function comingWarnings(timeline: Timeline, calendarOf: CalendarOf, from = 0): Warning[] {
  const warnings = (timeline.spec.warnBefore ?? []).flatMap((before) => {
    const all = warningsOfLength(timeline, calendarOf, before, from);
    const byAudience = groupBy(all, ({ occurrence }) =>
      [occurrence.schedule.zone, ...occurrence.people.map(({ id }) => id)].join(),
    );
    // Those at one instant go together. Otherwise two are enough, however many an outage has held up.
    return [...byAudience.values()].flatMap((theirs) =>
      theirs.filter(({ at }, index) => index < 2 || at === theirs[0].at),
    );
  });
  return warnings.sort(soonestFirst);
}

/** Clock changes and short months put warnings out of their occurrences' order, so this reads a little either way. */
function warningsOfLength(timeline: Timeline, calendarOf: CalendarOf, before: string, from: number): Warning[] {
  const { firedThrough } = timeline.position;
  const leeway = leewayOf(before);
  const ahead = localTime(firedThrough, timeline.spec.schedules[0].zone).plus(Duration.fromISO(before)).toMillis();
  const [unwarned] = comingTimes(timeline, calendarOf, 1, Math.max(from, ahead + leeway));
  return comingTimes(timeline, calendarOf, 2, Math.max(from, ahead - leeway), (unwarned?.at ?? ahead) + leeway)
    .map((occurrence) => ({ at: warningTime(occurrence.at, occurrence.schedule.zone, before), occurrence }))
    .filter(({ at }) => at > firedThrough)
    .sort(soonestFirst);
}

/** More than a warning's length can vary by. Hours and minutes never do. */
function leewayOf(before: string): number {
  if (before.startsWith("PT")) return 0;
  return countsMonths(before) ? 7 * DAY : 3 * HOUR;
}

const soonestFirst = (a: Warning, b: Warning) => a.at - b.at;

export interface TurnNotice {
  at: number;
  turnAt: number;
  person: Recipient;
}

export function givesNotice({ spec }: Pick<Timeline, "spec">): boolean {
  const [schedule] = spec.schedules;
  // A pause or one moved turn doesn't change how far apart the turns are.
  const repeat = schedule.repeat && { ...schedule.repeat, paused: undefined, moves: undefined };
  const times = spec.rotates ? upcoming({ ...schedule, repeat }, schedule.first - 1, GAPS_CHECKED, undefined) : [];
  return times.length > 0 && times.every((time, index) => (times[index + 1] ?? Infinity) - time >= NOTICE_FROM);
}

/** Whoever is next is told a day before. If the turn then changes hands, its new holder is told at once. */
export function comingNotice(timeline: Timeline, calendarOf: CalendarOf, from = 0): TurnNotice | undefined {
  if (!givesNotice(timeline)) return undefined;
  const { firedThrough, told } = timeline.position;
  const [next] = comingTimes(timeline, calendarOf, 1, from);
  const [person] = next?.people ?? [];
  if (!next || !person) return undefined;
  const at = warningTime(next.at, next.schedule.zone, "P1D");
  const isOwed = told && (told.at === next.at || !told.user) ? told.user !== person.id : at > firedThrough;
  return isOwed ? { at, turnAt: next.at, person } : undefined;
}
