import type { RepeatingSchedule } from "../planning.ts";
import { endAfterCount } from "../recurrence/end.ts";
import { firings } from "../recurrence/firings.ts";
import type { Reader } from "../recurrence/occurrences.ts";
import type { Recurrence } from "../recurrence/recurrence.ts";
import { ZoneClock } from "../zone/zone.ts";
import type { Current } from "./current.ts";

/** A moved occurrence is one of a repeat's count, even if the changed rule lacks its old time or makes its new one. */
export function withSameCount(changed: RepeatingSchedule, current: Current): RepeatingSchedule {
  const { repeat, zone } = changed;
  const { now, calendar } = current;
  if (!repeat.end?.count || !current.repeat?.moves) return changed;
  const reader = { clock: new ZoneClock(zone), calendar };
  const owed = Math.max(timesLeft(current.repeat, current, now), 1);
  const extra = timesLeft(repeat, reader, now) - owed;
  if (extra === 0) return changed;

  const fromRule = repeat.end.count - extra;
  const end = { ...endAfterCount(repeat, changed.first, Math.max(fromRule, 1), reader), count: owed };
  const moves = repeat.moves?.filter(({ from }) => from <= end.until);
  // A rule makes at least one time. If only moved ones are owed, one of them takes its place.
  const standIn = fromRule < 1 && moves?.find(({ from, to }) => from < repeat.start.at && to > now);
  const placed = moves?.map((move) => (move === standIn ? { ...move, from: repeat.start.at } : move));
  return { ...changed, repeat: { ...repeat, end, moves: placed } };
}

/** A skipped or paused time uses up one of the count too. */
function timesLeft(repeat: Recurrence, reader: Reader, now: number): number {
  return [...firings({ ...repeat, skips: undefined, paused: undefined }, reader, now)].length;
}
