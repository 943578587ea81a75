// A reminder, and the row that stores it.
import type { Selectable } from "kysely";
import { parseStored } from "../db/stored-json.ts";
import type { Tables } from "../db/tables.ts";
import type { CalendarOf } from "../people/calendars.ts";
import { isPaused } from "../time/schedule.ts";
import { postsIn, repeats, specSchema } from "./spec.ts";
import { comingNotice, comingWarnings } from "./timeline/ahead.ts";
import { forgone, positionSchema, type Timeline } from "./timeline/position.ts";
import { comingTimes } from "./timeline/timeline.ts";

/** `due_at` is its next time. `next_at` is when the scheduler next looks at it, which can be sooner, as for a warning. */
export type ReminderRow = Selectable<Tables["reminders"]>;

export interface Reminder extends Timeline {
  id: string;
  /** Counts people's changes, not firings, so that a card can tell whether it is out of date. */
  revision: number;
  state: ReminderRow["state"];
}

/** The text has a column of its own, for searching, and so that it outlives damage to the rest. */
const storedSpec = specSchema.omit({ content: true });

export function toReminder({ id, content, spec, position, revision, state }: ReminderRow): Reminder {
  return {
    id,
    revision,
    state,
    spec: { ...parseStored(storedSpec, spec), content },
    position: parseStored(positionSchema, position),
  };
}

/** A reminder is active for as long as it has a time to come, or is paused. */
export function toRow(reminder: Reminder, calendarOf: CalendarOf, now: number): ReminderRow {
  const { id, spec, position, revision, state } = reminder;
  const { content, ...rest } = spec;
  const isCancelled = state === "cancelled";
  const dueAt = isCancelled ? undefined : comingTimes(reminder, calendarOf)[0]?.at;
  const ahead =
    dueAt === undefined
      ? []
      : [comingWarnings(reminder, calendarOf)[0], comingNotice(reminder, calendarOf), ...forgone(position)];
  const liveState = dueAt !== undefined || spec.schedules.some(isPaused) ? "active" : "finished";
  return {
    id,
    owner: spec.owner.id,
    content,
    spec: JSON.stringify(rest),
    position: JSON.stringify(position),
    asked_in: spec.askedIn ?? null,
    posts_in: postsIn(spec) ?? null,
    state: isCancelled ? state : liveState,
    repeats: Number(repeats(spec)),
    has_groups: Number(spec.groups !== undefined),
    revision,
    due_at: dueAt ?? null,
    next_at: dueAt === undefined ? null : Math.min(dueAt, ...ahead.map((it) => it?.at ?? dueAt)),
    changed_at: now,
  };
}
