import { InputError } from "../../messages/input-error.ts";
import { DAY, MINUTE } from "../../plumbing/durations.ts";
import { ToolError } from "../../tool-error.ts";
import { mustFire, type PlanContext, type Schedule } from "../planning.ts";
import { skipAt } from "../recurrence/firings.ts";
import { firstAfter, onWorkingDay, ruledTime, ruleTimes } from "../recurrence/occurrences.ts";
import { SHORTEST_GAP } from "../recurrence/plan-pattern.ts";
import { MOST_EXCEPTIONS } from "../recurrence/skips.ts";
import { nextOccurrence, upcoming } from "../schedule.ts";
import { earliestToday, findDays } from "../when/dates.ts";
import type { When } from "../when/when.ts";
import { readTime } from "../when/when-fields.ts";
import { localTime, ZoneClock } from "../zone/zone.ts";
import { mattersUntil } from "./kept.ts";
import { reschedule } from "./reschedule.ts";
import { shiftSchedule } from "./shift.ts";

/**
 * Moves one coming occurrence, as if it were a one-off. `date` takes the forms of `when.date`, and may end in
 * "THH:mm" to pick one of several that day.
 */
export function moveOccurrence(
  schedule: Schedule,
  date: string,
  change: { when: When } | { shift: string },
  context: PlanContext,
): Schedule {
  const { zone, repeat, assumedTime } = schedule;
  const { now, calendar } = context;
  const at = findOccurrence(schedule, date, context);
  const alone = { zone, first: at, assumedTime };
  const moved =
    "shift" in change ? shiftSchedule(alone, at, change.shift, context) : reschedule(alone, at, change, context);
  if (!repeat) return moved;

  const to = moved.first;
  const clock = new ZoneClock(zone);
  const reader = { clock, calendar };
  const own = firstAfter(repeat, reader, at - 1);
  const earlier = repeat.moves?.find((move) => move.to === at);
  const from = earlier?.from ?? (own ? ruledTime(own).at : at);
  const others = repeat.moves?.filter((move) => move !== earlier && mattersUntil(move, repeat, reader) > now) ?? [];
  if (others.length >= MOST_EXCEPTIONS) throw new InputError("time.error.tooManyExceptions", { most: MOST_EXCEPTIONS });
  if (skipAt(repeat, clock, to)) throw new InputError("time.error.movedToSkip", { date: clock.wall(to) });
  const neighbours = upcoming(schedule, Math.max(now, to - SHORTEST_GAP), 2, calendar);
  if (neighbours.some((time) => time !== at && time < to + SHORTEST_GAP)) {
    throw new InputError("time.error.movedOntoAnother", { time: clock.wall(to) });
  }
  const isBack = to === from && !repeat.orWorkingDay;
  const moves = [...others, ...(isBack ? [] : [{ from, to }])].sort((a, b) => a.to - b.to);
  return mustFire({ ...schedule, repeat: { ...repeat, moves: moves.length > 0 ? moves : undefined } }, now, calendar);
}

function findOccurrence(schedule: Schedule, text: string, context: PlanContext): number {
  const { now, calendar } = context;
  const clock = new ZoneClock(schedule.zone);
  const [date = "", time] = text
    .normalize("NFKC")
    .trim()
    .split(/[T ](?=\d\d?:)/i);
  const { first, last } = findDays(date, earliestToday(clock, context));
  const from = clock.instant(first * DAY + (time ? readTime(time) : 0));
  const end = time ? from + MINUTE - 1 : clock.endOfDay(last);
  const [at, another] = upcoming(schedule, Math.max(now, from - 1), 2, calendar).filter((time) => time <= end);
  if (at !== undefined && another !== undefined) {
    const example = localTime(at, schedule.zone).toFormat("yyyy-MM-dd'T'HH:mm");
    throw new ToolError(`It has several occurrences in "${text}". Name one with its time, such as ${example}.`);
  }
  // One that has been moved already can still be named by the date that it left.
  const { repeat } = schedule;
  const moved = repeat?.moves?.find((move) => move.from >= from && move.from <= end)?.to;
  // So can one that a working day stands in for.
  const [ruled] = repeat?.orWorkingDay ? ruleTimes(repeat, { clock, calendar }, from - 1, end) : [];
  const found = at ?? moved ?? (ruled && onWorkingDay(ruled, repeat?.orWorkingDay, { clock, calendar }).at);
  if (found !== undefined && found > now && nextOccurrence(schedule, found - 1, calendar) === found) return found;
  throw new InputError("time.error.noOccurrence", { date: first * DAY });
}
