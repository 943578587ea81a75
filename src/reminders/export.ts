import type { Workspace } from "../actions/workspace.ts";
import { InputError } from "../messages/input-error.ts";
import { addPosts } from "../outbox/posts.ts";
import type { CalendarOf, PersonalCalendar } from "../people/calendars.ts";
import { translatorOf } from "../people/directory.ts";
import { mapInTimeSlices } from "../plumbing/time-slices.ts";
import { type CalendarEvent, toCalendar } from "../time/ical/export.ts";
import { nextOccurrence, type Schedule } from "../time/schedule.ts";
import { dayOfIsoDate, isoDate } from "../time/zone/wall-clock.ts";
import { ZoneClock } from "../time/zone/zone.ts";
import { calendarsFor } from "./calendars.ts";
import { checkCoOwner } from "./co-owners.ts";
import { listStatuses } from "./occurrences/statuses.ts";
import { canSee } from "./permissions.ts";
import { loadActive } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { receives, recipientOf } from "./spec.ts";
import { asSeenBy, comingTimes, nextFor } from "./timeline/timeline.ts";

const MOST_SNOOZES = 1000;
const TURNS_AHEAD = 100;

/** Of a rotation that they are in, someone's calendar gets only their own turns. */
export function eventsOf(reminder: Reminder, calendarOf: CalendarOf, user: string): CalendarEvent[] {
  const { id, spec } = reminder;
  if (spec.rotates && receives(spec, user)) {
    const turns = comingTimes(reminder, calendarOf, TURNS_AHEAD).filter(({ people }) => people[0]?.id === user);
    return turns.map(({ at }) => ({ id: `${id}-${at}`, summary: spec.content, next: at }));
  }
  const next = nextFor(reminder, asSeenBy(calendarOf, spec, user), user);
  if (!next) return [];
  const follows = receives(spec, user) ? user : ((!spec.rotates && next.people[0]) || spec.owner).id;
  const calendar = calendarOf(follows);
  const zone = recipientOf(spec, user)?.zone ?? next.schedule.zone;
  const schedule = receives(spec, user) ? withoutTimeOff(next.schedule, calendar, zone) : next.schedule;
  return [{ id, summary: spec.content, schedule, next: next.at, calendar }];
}

/** Time off goes by the dates in its taker's `zone`, and a skip by those in the schedule's. */
function withoutTimeOff(schedule: Schedule, calendar: PersonalCalendar, zone: string): Schedule {
  const { repeat } = schedule;
  if (!repeat) return schedule;
  const [own, clock] = [new ZoneClock(zone), new ZoneClock(schedule.zone)];
  const skips = calendar.away.flatMap(({ from, to }) => {
    const first = nextOccurrence(schedule, own.endOfDay(dayOfIsoDate(from) - 1), calendar);
    const end = own.endOfDay(dayOfIsoDate(to));
    if (first === undefined || first > end) return [];
    const isBackThatDay = (nextOccurrence(schedule, end, calendar) ?? Infinity) <= clock.endOfDay(clock.day(end));
    const last = clock.day(end) - Number(isBackThatDay);
    return last < clock.day(first) ? [] : { from: isoDate(clock.day(first)), to: isoDate(last) };
  });
  return { ...schedule, repeat: { ...repeat, skips: [...(repeat.skips ?? []), ...skips] } };
}

/** Sends someone their reminders and snoozes as a calendar file, by DM. */
export async function exportCalendar(workspace: Workspace, user: string): Promise<void> {
  const { store, directory } = workspace;
  const scope = { user };
  const checked = await checkCoOwner(workspace, scope, await loadActive(store.db, scope));
  const active = checked.filter(({ spec }) => canSee(spec, scope));
  const calendarOf = await calendarsFor(workspace, ...active.map(({ spec }) => spec));
  const snoozes = await listStatuses(store.db, user, "snoozed", MOST_SNOOZES);
  const events: CalendarEvent[] = [
    ...(await mapInTimeSlices(active, (reminder) => eventsOf(reminder, calendarOf, user))).flat(),
    ...snoozes.flatMap(({ occurrence_id: id, content, wake_at }) =>
      wake_at ? { id, summary: content, next: wake_at } : [],
    ),
  ];
  if (events.length === 0) throw new InputError("export.empty");
  const t = await translatorOf(directory, user);
  const text = await toCalendar(events, { now: store.now(), t });
  await store.transaction((tx) =>
    addPosts(tx, [{ kind: "upload", name: "nudge-reminders.ics", text, user, place: { channel: user } }]),
  );
}
