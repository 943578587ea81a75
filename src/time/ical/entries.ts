// Which days a calendar's events touch. Dates are taken as they are written, whatever their zone.
// ical.js parses the file, but its recurrence moves 29 February to March and can search for ever, so ours expands it.
import ICAL from "ical.js";
import { DateTime } from "luxon";
import { DAY, SECOND } from "../../plumbing/durations.ts";
import { expandRule } from "../recurrence/expand-rule.ts";
import { completeRule } from "../recurrence/plan-pattern.ts";
import { readRule } from "../recurrence/rule.ts";
import { dayOf } from "../zone/wall-clock.ts";

export interface CalendarEntry {
  event: ICAL.Component;
  firstDay: number;
  /** The days that it touches in a range, both ends included. */
  daysBetween(from: number, to: number): number[];
}

/** One time of an event, in walls. The end is left out. */
interface Instance {
  start: number;
  end: number;
}

/** An event that replaces one time of a recurring one, or all from that time on. */
interface Override extends Instance {
  replaces: number;
  isOnward: boolean;
  isCancelled: boolean;
}

const ALL_MONTHS = Array.from({ length: 12 }, (_, index) => index + 1);

export function readEntries(icsText: string): CalendarEntry[] {
  // ical.js returns one calendar bare, and several as a list.
  const parsed: unknown[] = ICAL.parse(icsText.trim());
  const events = new ICAL.Component(["file", [], typeof parsed[0] === "string" ? [parsed] : parsed])
    .getAllSubcomponents("vcalendar")
    .flatMap((calendar) => calendar.getAllSubcomponents("vevent"));
  if (events.length === 0) throw new Error("it has no events");

  const overriding = events.filter((event) => event.hasProperty("recurrence-id"));
  const overridesOf = (event: ICAL.Component) =>
    overriding.includes(event)
      ? []
      : overriding.filter((other) => valuesOf(other, "uid")[0] === valuesOf(event, "uid")[0]);
  return events
    .filter((event) => !isCancelled(event))
    .map((event) => entryOf(event, overridesOf(event).map(readOverride)));
}

/** The values as parsed. ical.js can't make a time of a date that lacks VALUE=DATE, which stock files often do. */
function valuesOf(event: ICAL.Component, name: string): unknown[] {
  return event.getAllProperties(name).flatMap((property) => property.toJSON().slice(3));
}

function isCancelled(event: ICAL.Component): boolean {
  return String(valuesOf(event, "status")).toUpperCase() === "CANCELLED";
}

function wallOf(value: unknown): number {
  const [, date, time = "000000"] = /^(\d{8})(?:T(\d{6})?Z?)?$/i.exec(String(value).replace(/[-:]/g, "")) ?? [];
  const wall = DateTime.fromISO(`${date}T${time}`, { zone: "utc" });
  if (!wall.isValid) throw new Error(`"${value}" is not a date such as 20270106`);
  return wall.toMillis();
}

/** From a start, and an end or a duration. With neither it lasts no time, which still touches its day. */
function instanceOf(from: unknown, until: unknown): Instance {
  const start = wallOf(from);
  if (until === undefined) return { start, end: start };
  const isDuration = /^\+?P/.test(String(until));
  return {
    start,
    end: isDuration ? start + ICAL.Duration.fromString(String(until)).toSeconds() * SECOND : wallOf(until),
  };
}

function firstInstance(event: ICAL.Component): Instance {
  const [start] = valuesOf(event, "dtstart");
  if (!start) throw new Error("an event has no DTSTART");
  return instanceOf(start, valuesOf(event, "dtend")[0] ?? valuesOf(event, "duration")[0]);
}

function readOverride(event: ICAL.Component): Override {
  const replaces = wallOf(valuesOf(event, "recurrence-id")[0]);
  const range = event.getFirstProperty("recurrence-id")?.getParameter("range");
  const instance = event.hasProperty("dtstart") ? firstInstance(event) : { start: replaces, end: replaces };
  return { ...instance, replaces, isOnward: /^THISANDFUTURE$/i.test(String(range)), isCancelled: isCancelled(event) };
}

function entryOf(event: ICAL.Component, overrides: Override[]): CalendarEntry {
  const first = firstInstance(event);
  const lasting = (start: number, { start: from, end } = first) => ({ start, end: start + end - from });
  const listed = valuesOf(event, "rdate").map((value) =>
    Array.isArray(value) ? instanceOf(value[0], value[1]) : lasting(wallOf(value)),
  );
  const rules = event
    .getAllProperties("rrule")
    .map((rule) => startsOf(rule.toICALString().replace(/^.*?:/, ""), first.start));
  const leftOut = new Set(
    [...valuesOf(event, "exdate").map(wallOf), ...overrides.map(({ replaces }) => replaces)].map(dayOf),
  );
  const onward = overrides.filter(({ isOnward }) => isOnward).sort((a, b) => b.replaces - a.replaces);
  const reach = Math.ceil(
    Math.max(
      first.end - first.start,
      ...onward.map((each) => Math.abs(each.end - each.replaces) + each.end - each.start),
    ) / DAY,
  );
  const isInUtc = String(valuesOf(event, "dtstart")[0]).endsWith("Z");

  function daysBetween(from: number, to: number): number[] {
    const recurring = rules.flatMap((starts) =>
      starts(from - reach - 1, to + reach + 1).map((start) => lasting(start)),
    );
    return [first, ...listed, ...recurring].flatMap((instance) => {
      const change = onward.find(({ replaces }) => replaces <= instance.start);
      if (leftOut.has(dayOf(instance.start)) || change?.isCancelled) return [];
      const days = daysOf(
        change ? lasting(instance.start + change.start - change.replaces, change) : instance,
        isInUtc,
      );
      const low = Math.max(days.first, from);
      const high = Math.min(days.last, to);
      return low > high ? [] : Array.from({ length: high - low + 1 }, (_, index) => low + index);
    });
  }
  return { event, firstDay: dayOf(first.start), daysBetween };
}

/** Some programs export a whole day as the UTC times of its two midnights. */
function daysOf({ start, end }: Instance, isInUtc: boolean): { first: number; last: number } {
  if (!isInUtc || end <= start || (end - start) % DAY !== 0)
    return { first: dayOf(start), last: dayOf(Math.max(start, end - 1)) };
  return { first: Math.round(start / DAY), last: Math.round(end / DAY) - 1 };
}

/** For a range of days, a start on each day that an RRULE has. */
function startsOf(text: string, wall: number): (from: number, to: number) => number[] {
  const { rule, count, until } = readRule(text);
  if (rule.freq === "SECONDLY") throw new Error("an event repeats by the second");
  const start = { at: wall, wall };
  // A reminder takes the month of its start here, where RFC 5545 means every month.
  const isEveryMonth = rule.freq === "YEARLY" && rule.byMonthDay && !rule.byMonth && !rule.byDay;
  const pattern = {
    rule: completeRule(isEveryMonth ? { ...rule, byMonth: ALL_MONTHS } : rule, start, undefined),
    start,
  };
  const expand = (from: number, to?: number) => expandRule(pattern, { from, to, exactDates: true });

  let last = until ? wallOf(until) + (/T\d/.test(until) ? 0 : DAY - 1) : Number.POSITIVE_INFINITY;
  if (count) {
    // The event's own start is the first of the count, whether or not the rule has it.
    let left = count - 1;
    last = wall;
    for (const { day, times } of expand(dayOf(wall))) {
      if (left <= 0) break;
      left -= times.filter((time) => day * DAY + time > wall).length;
      last = (day + 1) * DAY - 1;
    }
  }
  return (from, to) =>
    [...expand(from, Math.min(to, dayOf(last)))]
      .map(({ day, times }) => day * DAY + (times[0] ?? 0))
      .filter((time) => time <= last);
}
