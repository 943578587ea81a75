// Builds jCal (RFC 7265), which ical.js writes out as iCalendar.
import ICAL from "ical.js";
import { english, type Translator } from "../../messages/translator.ts";
import { DAY } from "../../plumbing/durations.ts";
import { mapInTimeSlices } from "../../plumbing/time-slices.ts";
import type { RepeatingSchedule } from "../planning.ts";
import { movedFirings } from "../recurrence/firings.ts";
import { firstAfter, occurrences, type Reader } from "../recurrence/occurrences.ts";
import { isPaused, type Schedule, upcoming } from "../schedule.ts";
import type { WorkingCalendar } from "../working-time.ts";
import { dayOfIsoDate } from "../zone/wall-clock.ts";
import { ZoneClock } from "../zone/zone.ts";
import { calendarRule } from "./export-rule.ts";

/** A reminder from its `next` time on. With no schedule it is that one time, as a snooze is. */
export interface CalendarEvent {
  id: string;
  summary: string;
  schedule?: Schedule;
  next: number;
  /** Whose working days the schedule follows. */
  calendar?: WorkingCalendar;
}

interface Export {
  now: number;
  t?: Translator;
}

interface WrittenEvent {
  lines: string;
  /** The zone that they name, which the file must describe. */
  zone?: string;
}

type Property = [name: string, parameters: { tzid?: string }, type: string, value: unknown];
type Component = [name: string, properties: Property[], components: Component[]];

const MOST_DATES = 60;
/** The repeats that are listed date by date share these, so that a thousand still make a small file. */
const DATES_PER_FILE = 3000;
const ZONE_YEARS = 30;

const local = (wall: number) => new Date(wall).toISOString().slice(0, 19);
const utc = (at: number) => `${local(at)}Z`;
const text = (name: string, value: string): Property => [name, {}, "text", value];
const inUtc = (name: string, at: number): Property => [name, {}, "date-time", utc(at)];
const spanAround = (now: number) => [now - 366 * DAY, now + ZONE_YEARS * 366 * DAY] as const;

/** A repeat is one event if calendars can read its rule. Otherwise each date is one, since Outlook ignores RDATE. */
export async function toCalendar(events: CalendarEvent[], settings: Export): Promise<string> {
  const whole = await mapInTimeSlices(events, (event) => writeWhole(event, settings));
  const rest = events.filter((_, index) => !whole[index]);
  const listed = await mapInTimeSlices(rest, (event) => listDates(event, settings, DATES_PER_FILE / rest.length));

  const header = [text("version", "2.0"), text("prodid", "-//Nudge//Reminders//EN")];
  const zones = [...new Set(whole.flatMap((event) => event?.zone ?? []))].map((zone) => timeZone(zone, settings.now));
  const empty = ICAL.stringify(["vcalendar", header, zones]);
  const end = empty.lastIndexOf("END:VCALENDAR");
  return [empty.slice(0, end), ...whole.map((event) => event?.lines ?? ""), ...listed, empty.slice(end)].join("");
}

function vevent({ id, summary }: CalendarEvent, now: number, rest: Property[]): string {
  // ical.js escapes a line feed, but no other control character.
  const plain = summary.replace(/\r\n?/g, "\n").replace(/[^\P{Cc}\n]/gu, " ");
  return ICAL.stringify(["vevent", [text("uid", id), inUtc("dtstamp", now), text("summary", plain), ...rest], []]);
}

function onDates(event: CalendarEvent, now: number, dates: number[], rest: Property[] = []): string {
  return dates
    .map((at) => vevent({ ...event, id: `${event.id}-${at}` }, now, [inUtc("dtstart", at), ...rest]))
    .join("");
}

/** Undefined for a repeat whose rule calendars can't read. */
function writeWhole(event: CalendarEvent, { now }: Export): WrittenEvent | undefined {
  const { schedule, next, calendar } = event;
  if (!schedule?.repeat) return { lines: vevent(event, now, [inUtc("dtstart", next)]) };
  if (isPaused(schedule)) return { lines: "" };

  const { zone, repeat } = schedule;
  const clock = new ZoneClock(zone);
  const rule = calendarRule(repeat, clock, clock.changesBetween(...spanAround(now)), calendar);
  const times = rule && timesByRule({ ...schedule, repeat }, next, rule, { clock, calendar });
  if (!times) return undefined;
  return { zone, lines: vevent(event, now, times) + onDates(event, now, movedFirings(repeat, clock, next - 1)) };
}

function listDates(event: CalendarEvent, { now, t = english }: Export, share: number): string {
  const { schedule, next, calendar } = event;
  const freq = schedule?.repeat?.rule.freq;
  const count = Math.min(freq === "YEARLY" ? 5 : freq === "MONTHLY" ? 18 : MOST_DATES, Math.ceil(share));
  const later = schedule ? upcoming(schedule, next, count, calendar) : [];
  const note = later.length === count ? [text("description", t("time.export.partial", { count }))] : [];
  return onDates(event, now, [next, ...later].slice(0, count), note);
}

function timesByRule(schedule: RepeatingSchedule, next: number, rule: object, reader: Reader): Property[] | undefined {
  const { zone, repeat } = schedule;
  const { clock, calendar } = reader;
  const { end, skips = [], moves = [] } = repeat;
  // Some calendars show an event's start even if it is excluded, so that must be a time which fires.
  const [first] = upcoming(
    { ...schedule, repeat: { ...repeat, moves: moves.map(({ from }) => ({ from, to: 0 })) } },
    next - 1,
    1,
    calendar,
  );
  const start = first === undefined ? undefined : firstAfter(repeat, reader, first - 1);
  if (!start || (start.at !== next && !moves.some(({ to }) => to === next))) return undefined;
  const inZone = (name: string, wall: number): Property => [name, { tzid: zone }, "date-time", local(wall)];

  const leftOut = moves.filter(({ from }) => from > start.at).map(({ from }) => clock.wall(from));
  for (const { from, to } of skips) {
    const after = Math.max(start.at, clock.endOfDay(dayOfIsoDate(from) - 1));
    for (const { wall } of occurrences(repeat, reader, after, clock.endOfDay(dayOfIsoDate(to)))) {
      if (leftOut.push(wall) > MOST_DATES) return undefined;
    }
  }
  const rrule: Property = ["rrule", {}, "recur", end ? { ...rule, until: utc(end.until) } : rule];
  return [inZone("dtstart", start.wall), rrule, ...leftOut.map((wall) => inZone("exdate", wall))];
}

function timeZone(zone: string, now: number): Component {
  const clock = new ZoneClock(zone);
  const [from, to] = spanAround(now);
  const offset = (name: string, length: number): Property => {
    const value = (length < 0 ? "-" : "+") + local(Math.abs(length)).slice(11, 16);
    return [name, {}, "utc-offset", value];
  };
  const observances = [from, ...clock.changesBetween(from, to)].map((at): Component => {
    const before = clock.offset(at - 1);
    const after = clock.offset(at);
    const start: Property = ["dtstart", {}, "date-time", local(at + before)];
    return [
      after > before ? "daylight" : "standard",
      [start, offset("tzoffsetfrom", before), offset("tzoffsetto", after)],
      [],
    ];
  });
  return ["vtimezone", [text("tzid", zone)], observances];
}
