import type { Workspace } from "../actions/workspace.ts";
import { InputError } from "../messages/input-error.ts";
import { addPosts } from "../outbox/posts.ts";
import type { CalendarOf } from "../people/calendars.ts";
import { translatorOf } from "../people/directory.ts";
import { mapInTimeSlices } from "../plumbing/time-slices.ts";
import { type CalendarEvent, toCalendar } from "../time/ical/export.ts";
import { calendarsFor } from "./calendars.ts";
import { checkCoOwner } from "./co-owners.ts";
import { listStatuses } from "./occurrences/statuses.ts";
import { canSee } from "./permissions.ts";
import { loadActive } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { receives } from "./spec.ts";
import { asSeenBy, comingTimes, nextFor } from "./timeline/timeline.ts";

const MOST_SNOOZES = 1000;
const TURNS_AHEAD = 100;

/** Of a rotation that they are in, someone's calendar gets only their own turns. */
function eventsOf(reminder: Reminder, calendarOf: CalendarOf, user: string): CalendarEvent[] {
  const { id, spec } = reminder;
  if (spec.rotates && receives(spec, user)) {
    const turns = comingTimes(reminder, calendarOf, TURNS_AHEAD).filter(({ people }) => people[0]?.id === user);
    return turns.map(({ at }) => ({ id: `${id}-${at}`, summary: spec.content, next: at }));
  }
  const next = nextFor(reminder, asSeenBy(calendarOf, spec, user), user);
  return next ? [{ id, summary: spec.content, schedule: next.schedule, next: next.at }] : [];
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
  const text = await toCalendar(events, { now: store.now(), calendar: calendarOf(user), t });
  await store.transaction((tx) =>
    addPosts(tx, [{ kind: "upload", name: "nudge-reminders.ics", text, user, place: { channel: user } }]),
  );
}
