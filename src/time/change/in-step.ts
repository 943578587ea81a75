import { InputError } from "../../messages/input-error.ts";
import type { Schedule } from "../planning.ts";
import { firstAfter } from "../recurrence/occurrences.ts";
import { clockUnit } from "../recurrence/rule.ts";
import { ZoneClock } from "../zone/zone.ts";
import { moveToZone } from "./move-to-zone.ts";

/**
 * Puts one repeat's schedules for several zones on the same dates. "Every other Monday" starts a week later where
 * today's time has passed, and those people would otherwise get it in the wrong weeks for good.
 */
export function inStep(schedules: Schedule[], now: number): Schedule[] {
  const startOf = ({ repeat }: Schedule) => repeat?.start.wall ?? 0;
  const [lead] = schedules.toSorted((a, b) => startOf(a) - startOf(b));
  if (!lead?.repeat || lead.repeat.rule.interval === 1 || clockUnit(lead.repeat.rule)) return schedules;
  const { rule, start } = lead.repeat;
  const clock = new ZoneClock(lead.zone);
  return schedules.map((own) => {
    const next = firstAfter({ rule, start }, { clock, calendar: undefined }, clock.instant(startOf(own)) - 1);
    try {
      return next?.wall === startOf(own) ? own : moveToZone(lead, own.zone, now, undefined);
    } catch (error) {
      // The only time that the others get has passed there.
      if (error instanceof InputError) return own;
      throw error;
    }
  });
}
