// The calendars of everyone on some reminders, which it takes to work out their times.
import type { Applying } from "../actions/action.ts";
import type { Workspace } from "../actions/workspace.ts";
import type { CalendarOf } from "../people/calendars.ts";
import { peopleOf, type ReminderSpec } from "./spec.ts";

export type InTransaction = Pick<Applying, "tx" | "calendars">;

export function calendarsFor(source: Workspace | InTransaction, ...specs: ReminderSpec[]): Promise<CalendarOf> {
  const { db } = "tx" in source ? source.tx : source.store;
  return source.calendars.load(db, specs.flatMap(peopleOf));
}
