import type { PlanContext, Schedule } from "../planning.ts";
import { movedFirings } from "../recurrence/firings.ts";
import { firstAfter, type Reader, ruledTime } from "../recurrence/occurrences.ts";
import type { Recurrence } from "../recurrence/recurrence.ts";
import { leavesOutDaysOff, type WorkingTime } from "../working-time.ts";
import { type Moment, ZoneClock } from "../zone/zone.ts";

/** A schedule as a change finds it. */
export interface Current extends Reader {
  /** Absent for a one-off, and for a repeat of which only one moved occurrence is left. */
  repeat: Recurrence | undefined;
  /** The time that the change starts from. For a repeat it is the rule's own, even if the clocks or a day off move it. */
  next: Moment;
  /** When that time arrives. */
  dueAt: number;
  now: number;
}

/** `next` is the occurrence to come, or the time of a one-off that has fired. */
export function currentOf({ zone, repeat }: Schedule, next: number, { now, calendar }: PlanContext): Current {
  const reader = { clock: new ZoneClock(zone), calendar };
  const asGiven = { ...reader, repeat, next: reader.clock.moment(next), dueAt: next, now };
  if (!repeat) return asGiven;
  // A change starts from before any skip, move or pause, so that undoing those still brings their dates back.
  const isMoved = repeat.moves?.some(({ to }) => to === next);
  const justBefore = repeat.skips || repeat.moves ? Math.min(now, next - 1) : next - 1;
  const after = repeat.paused || isMoved ? now : justBefore;
  const time = firstAfter(repeat, reader, after, repeat.end?.until);
  if (time) return { ...asGiven, next: ruledTime(time), dueAt: time.at };
  return isMoved && movedFirings(repeat, reader.clock, next).length === 0 ? { ...asGiven, repeat: undefined } : asGiven;
}

/** Once days off are no longer left out, the next time may be on one of them. */
export function withDaysOff(current: Current, working: WorkingTime): Current {
  const { repeat, dueAt, now } = current;
  if (!repeat || !leavesOutDaysOff(repeat) || leavesOutDaysOff(working)) return current;
  const time = firstAfter({ ...repeat, ...working }, current, now, dueAt);
  return time ? { ...current, next: ruledTime(time) } : current;
}
