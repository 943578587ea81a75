import { InputError } from "../../messages/input-error.ts";
import { DAY } from "../../plumbing/durations.ts";
import { alreadyPassed, type Schedule } from "../planning.ts";
import { firstAfter } from "../recurrence/occurrences.ts";
import { clockUnit } from "../recurrence/rule.ts";
import { ZoneClock } from "../zone/zone.ts";
import { moveToZone } from "./move-to-zone.ts";

/** Two zones' "Friday" can be a week apart. Any more means that a date has moved on by a month or a year. */
const FURTHEST_APART = 14 * DAY;

/**
 * Puts one repeat's schedules for several zones on the same dates. "Every other Monday" starts a week later where
 * today's time has passed, and "weekly" takes another weekday where tomorrow has begun. The card shows one rule.
 */
export function inStep(schedules: Schedule[], now: number): Schedule[] {
  refuseFarApart(schedules, now);
  const startOf = ({ repeat }: Schedule) => repeat?.start.wall ?? 0;
  const [lead] = schedules.toSorted((a, b) => startOf(a) - startOf(b));
  if (!lead?.repeat || clockUnit(lead.repeat.rule)) return schedules;
  const { rule, start } = lead.repeat;
  const clock = new ZoneClock(lead.zone);
  return schedules.map((own) => {
    const next = firstAfter({ rule, start }, { clock, calendar: undefined }, clock.instant(startOf(own)) - 1);
    const isInStep = daysOf(own) === daysOf(lead) && (rule.interval === 1 || next?.wall === startOf(own));
    try {
      return isInStep ? own : moveToZone(lead, own.zone, now, undefined);
    } catch (error) {
      // The only time that the others get has passed there.
      if (error instanceof InputError) return own;
      throw error;
    }
  });
}

/** The parts of a rule that its start can fill in. */
function daysOf({ repeat }: Schedule): string {
  return JSON.stringify([repeat?.rule.byDay, repeat?.rule.byMonth, repeat?.rule.byMonthDay]);
}

/** A one-off for "the 5th" must not come a month late to those whose 5th is over. */
function refuseFarApart(schedules: Schedule[], now: number): void {
  const [soonest, ...others] = schedules.filter(({ repeat }) => !repeat).sort((a, b) => a.first - b.first);
  const late = soonest && others.find(({ first }) => first - soonest.first > FURTHEST_APART);
  if (!late) return;
  const wall = new ZoneClock(soonest.zone).wall(soonest.first);
  const at = new ZoneClock(late.zone).instant(wall);
  if (at <= now) throw alreadyPassed(at, now, late.zone);
}
