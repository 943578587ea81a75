import { InputError } from "../../messages/input-error.ts";
import { mustFire, type Schedule } from "../planning.ts";
import { addSkips, type SkipRequest } from "../recurrence/skips.ts";
import { earliestToday } from "../when/dates.ts";
import type { WorkingCalendar } from "../working-time.ts";
import { ZoneClock } from "../zone/zone.ts";

export function skipDates(
  schedule: Schedule,
  range: SkipRequest,
  now: number,
  calendar?: WorkingCalendar,
  askerDay?: number,
): Schedule {
  const { repeat, zone } = schedule;
  if (!repeat) throw new InputError("time.error.skipNeedsRepeat");
  const skips = addSkips(repeat.skips, [range], earliestToday(new ZoneClock(zone), { now, askerDay }));
  return mustFire({ ...schedule, repeat: { ...repeat, skips } }, now, calendar);
}

/** Stops it until `resume`. Its end stays where it is. */
export function pause(schedule: Schedule, now: number, calendar?: WorkingCalendar): Schedule {
  if (!schedule.repeat) throw new InputError("time.error.pauseNeedsRepeat");
  return mustFire({ ...schedule, repeat: { ...schedule.repeat, paused: true } }, now, calendar);
}

/** Ends an open-ended pause, which leaves skipped dates skipped. If there is none, it brings those dates back. */
export function resume(schedule: Schedule): Schedule {
  const { repeat } = schedule;
  if (!repeat) throw new InputError("time.error.pauseNeedsRepeat");
  return { ...schedule, repeat: { ...repeat, paused: undefined, skips: repeat.paused ? repeat.skips : undefined } };
}
