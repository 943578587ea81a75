import { DAY } from "../../plumbing/durations.ts";
import { mustFire, planOneOff, type Schedule } from "../planning.ts";
import { endAt } from "../recurrence/end.ts";
import { firstAfter, type PatternTime, ruledTime } from "../recurrence/occurrences.ts";
import type { Recurrence } from "../recurrence/recurrence.ts";
import { clockUnit, elapsedStep } from "../recurrence/rule.ts";
import { leavesOutDaysOff, type WorkingCalendar } from "../working-time.ts";
import { ZoneClock, zoneName } from "../zone/zone.ts";
import { keptMoves } from "./kept.ts";

/** The same local times, end and exceptions, in another zone. */
export function moveToZone(
  schedule: Schedule,
  name: string,
  now: number,
  calendar: WorkingCalendar | undefined,
): Schedule {
  const zone = zoneName(name);
  const clock = new ZoneClock(schedule.zone);
  const newClock = new ZoneClock(zone);
  const move = (at: number) => newClock.instant(clock.wall(at));
  const { repeat, first, assumedTime } = schedule;
  if (!repeat) {
    const start = { at: move(first), wall: clock.wall(first) };
    return { ...planOneOff({ zone, fields: {}, start }, { now, zone }), assumedTime };
  }

  // Elapsed time has no local times of its own, so all of it shifts as far as its next occurrence does.
  const coming = firstAfter(repeat, { clock, calendar }, now);
  const next = coming?.at ?? now;
  const shift = elapsedStep(repeat.rule) ? move(next) - next : undefined;
  const { wall, at } = repeat.start;
  const start = shift === undefined ? { at: newClock.instant(wall), wall } : newClock.moment(at + shift);
  const moved: Recurrence = { ...repeat, start, opens: opensAfter(repeat, coming, clock.wall(Math.floor(now))) };
  const reader = { clock: newClock, calendar };
  if (repeat.end) {
    const { until, count } = repeat.end;
    const newUntil = count && shift !== undefined ? until + shift : move(until);
    moved.end = { ...endAt(moved, Math.max(newUntil, start.at), reader), count };
  }
  moved.moves = keptMoves(repeat.moves, moved, { ...reader, now, carry: (time) => clock.wall(time) });
  return mustFire({ ...schedule, zone, repeat: moved }, now, calendar);
}

/** Further west, a local time that has just passed is ahead again. It must not fire twice. */
function opensAfter(repeat: Recurrence, coming: PatternTime | undefined, wallNow: number): number | undefined {
  const { rule, start, opens } = repeat;
  // A repeat that runs through the day would only fall silent for hours.
  const isFrequent = (clockUnit(rule) ?? DAY) * rule.interval < DAY;
  if (isFrequent || (opens ?? start.wall) > wallNow) return opens;
  return coming && !leavesOutDaysOff(repeat) ? ruledTime(coming).wall : wallNow + 1;
}
