import type { Asker } from "../../actions/workspace.ts";
import { InputError } from "../../messages/input-error.ts";
import { type CalendarOf, sharedCalendar } from "../../people/calendars.ts";
import { named, zoneOf } from "../../people/directory.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { inTimeSlice, mapInTimeSlices } from "../../plumbing/time-slices.ts";
import {
  inStep,
  moveOccurrence,
  moveToZone,
  pause,
  reschedule,
  resume,
  shiftSchedule,
  skipDates,
} from "../../time/reschedule.ts";
import { isPaused, nextOccurrence, type Schedule } from "../../time/schedule.ts";
import type { When } from "../../time/when/when.ts";
import { isEachInOwnZone } from "../../time/when/when-fields.ts";
import type { Direction, WorkingCalendar } from "../../time/working-time.ts";
import { ToolError } from "../../tool-error.ts";
import type { ReminderSpec } from "../spec.ts";
import { timeContext } from "./time-context.ts";

/** What to change about when a reminder comes. Null takes something away. */
export interface TimePatch {
  when?: When;
  repeat?: string | null;
  /** The date in `when` says only from when the rule runs. It neither changes the rule nor shifts its phase. */
  asInForm?: boolean;
  /** An ISO 8601 duration, counted from the reminder's own next time. */
  shift?: string;
  /** The date of the one occurrence that `when` or `shift` moves. */
  occurrence?: string;
  until?: string | null;
  workingDays?: boolean;
  orWorkingDay?: Direction | null;
  skip?: { from: string; to?: string };
  /** Until it is resumed. */
  pause?: boolean;
  /** Ends a pause, or else brings back skipped dates. "pause" does only the first, so a second click does nothing. */
  resume?: true | "pause";
  /** Keeps its local times, in another zone. */
  moveToZone?: string;
}

/** `soonest` is the schedule that fires next, from which any that are new are made. */
export async function patchTimes(
  before: ReminderSpec,
  soonest: Schedule | undefined,
  patch: TimePatch,
  asker: Asker,
  calendarOf: CalendarOf,
): Promise<ReminderSpec> {
  const spec = patch.moveToZone ? withAskerAsNow({ ...before, eachInOwnZone: undefined }, asker) : { ...before };
  const lead = soonest ?? spec.schedules[0];
  if (patch.when?.timezone && !patch.occurrence) spec.eachInOwnZone = isEachInOwnZone(patch.when) || undefined;
  // Someone's working hours are on their own clock.
  const keepsHours = lead.repeat?.workingHours === "own" && !spec.rotates && !patch.moveToZone;
  if (keepsHours && spec.recipients.some(({ zone }) => zone && zone !== lead.zone)) spec.eachInOwnZone = true;

  const calendarFor = (people: { id: string }[]) =>
    lead.repeat || patch.repeat ? calendarOf(people[0]?.id) : sharedCalendar(calendarOf, people);
  const zoned = spec.eachInOwnZone ? spec.recipients.filter(({ zone, inGroup }) => zone || !inGroup) : [];
  const zones = groupBy(zoned, zoneOf);
  let zonesToTry = zones.size;
  const inZones = await mapInTimeSlices(zones, ([zone, people]) => {
    const calendar = calendarFor(people);
    // `when` is about to place a one-off in this zone, where its old time may have passed.
    const isPlacedAnew = patch.when?.timezone && !lead.repeat;
    const existing = spec.schedules.find((schedule) => schedule.zone === zone);
    const schedule = existing ?? (isPlacedAnew ? lead : moveToZone(lead, zone, asker.at, calendar));
    try {
      return patchSchedule(schedule, patch, asker, calendar, zone);
    } catch (error) {
      // An occurrence that has come in some zones can still be moved for the others.
      if (!(error instanceof InputError && error.code === "time.error.noOccurrence") || --zonesToTry === 0) throw error;
      return patchSchedule(
        schedule,
        { ...patch, occurrence: undefined, when: undefined, shift: undefined },
        asker,
        calendar,
        zone,
      );
    }
  });
  const [first, ...others] = patch.when || patch.repeat ? inStep(inZones, asker.at) : inZones;
  const calendar = calendarFor(spec.rotates || spec.recipients.length === 0 ? [spec.owner] : spec.recipients);
  return {
    ...spec,
    schedules: [first ?? (await inTimeSlice(() => patchSchedule(lead, patch, asker, calendar))), ...others],
  };
}

function withAskerAsNow(spec: ReminderSpec, { person }: Asker): ReminderSpec {
  const recipients = spec.recipients.map((it) => (it.id === person.id ? { ...it, ...named(person) } : it));
  return { ...spec, owner: spec.owner.id === person.id ? named(person) : spec.owner, recipients };
}

function patchSchedule(before: Schedule, patch: TimePatch, asker: Asker, calendar: WorkingCalendar, zone?: string) {
  const { occurrence, shift, repeat, until, workingDays, orWorkingDay, asInForm } = patch;
  const context = timeContext(asker, calendar, zone);
  const nextOf = (schedule: Schedule) => nextOccurrence(schedule, asker.at, calendar) ?? schedule.first;
  let schedule = patch.resume === true || (patch.resume && isPaused(before)) ? resume(before) : before;
  if (patch.moveToZone) schedule = moveToZone(schedule, patch.moveToZone, asker.at, calendar);

  const when = occurrence ? undefined : patch.when;
  if (occurrence) schedule = moveOccurrence(schedule, occurrence, moveOf(patch), context);
  if ([when, repeat, until, workingDays, orWorkingDay].some((part) => part !== undefined)) {
    const change = { when, repeat, until, workingDays, orWorkingDay, keepRule: asInForm, keepPhase: asInForm };
    schedule = reschedule(schedule, nextOf(schedule), change, context);
  }
  if (shift && !occurrence) schedule = shiftSchedule(schedule, nextOf(schedule), shift, context);
  if (patch.skip) schedule = skipDates(schedule, patch.skip, asker.at, calendar, context.askerDay);
  return patch.pause ? pause(schedule, asker.at, calendar) : schedule;
}

function moveOf({ when, shift }: TimePatch): { when: When } | { shift: string } {
  if (when && !shift) return { when };
  if (shift && !when) return { shift };
  throw new ToolError("`occurrence` needs either `when` or `shift`, to say where it moves. To drop it, use `skip`.");
}
