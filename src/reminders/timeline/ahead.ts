// What a reminder sends ahead of an occurrence: its warnings, and word of a coming turn.
import { Duration } from "luxon";
import type { CalendarOf } from "../../people/calendars.ts";
import { DAY, HOUR } from "../../plumbing/durations.ts";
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

/** No occurrence up to the result has a warning of this length after `time`. */
function warnedThrough(time: number, zone: string, before: string): number {
  const ahead = localTime(time, zone).plus(Duration.fromISO(before)).toMillis();
  // A local time that the clocks skip has moved forward, past times whose warnings are still to come.
  return ahead - Math.max(0, warningTime(ahead, zone, before) - time);
}

/** The next warning of each length, soonest first. `from` leaves out those of occurrences up to then. */
export function comingWarnings(timeline: Timeline, calendarOf: CalendarOf, from = 0): Warning[] {
  const { spec, position } = timeline;
  const warnings = (spec.warnBefore ?? []).flatMap((before) => {
    const warned = spec.schedules.map(({ zone }) => warnedThrough(position.firedThrough, zone, before));
    // Two, since a clock change can put the first just too early.
    return comingTimes(timeline, calendarOf, 2, Math.max(from, Math.min(...warned)))
      .map((occurrence) => ({ at: warningTime(occurrence.at, occurrence.schedule.zone, before), occurrence }))
      .filter(({ at }) => at > position.firedThrough);
  });
  return warnings.sort((a, b) => a.at - b.at);
}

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
