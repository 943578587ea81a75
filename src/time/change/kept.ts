// What a repeat keeps when its rule, day or time changes.

import { InputError } from "../../messages/input-error.ts";
import { DAY } from "../../plumbing/durations.ts";
import type { OneOffRequest } from "../planning.ts";
import { countFrom } from "../recurrence/end.ts";
import { firstAfter, onWorkingDay, type Reader, ruleTimes } from "../recurrence/occurrences.ts";
import type { Move, Recurrence } from "../recurrence/recurrence.ts";
import { clockUnit, elapsedStep, hasDayParts, type Rule } from "../recurrence/rule.ts";
import { hasDay } from "../recurrence/rule-days.ts";
import { hasSeveralTimes, timesOfDay, withTimes } from "../recurrence/rule-times.ts";
import { resolveWhen } from "../when/resolve-when.ts";
import { namesDay, namesTime, type WhenFields } from "../when/when-fields.ts";
import { dayOf, partsOf, timeOf } from "../zone/wall-clock.ts";
import type { ZoneClock } from "../zone/zone.ts";
import type { Current } from "./current.ts";
import { moveToDay, withoutTimes } from "./move-rule.ts";

/** The schedule as it is, and the clock that it is moving to. */
export interface Changing extends Current {
  newClock: ZoneClock;
  askerDay: number | undefined;
}

type DayAndTime = Pick<OneOffRequest, "fields" | "start">;
type RuleAndStart = DayAndTime & { rule: Rule; keepPhase?: boolean };

/** `fields`, with the day and the time of day that they leave out taken from the next occurrence. */
export function keptDayAndTime(fields: WhenFields, { next, dueAt, now, clock, newClock }: Changing): DayAndTime {
  const time = namesTime(fields) ? fields.time : timeOf(next.wall);
  if (namesDay(fields) || (namesTime(fields) && dueAt <= now)) return { fields: { ...fields, time } };
  // The wall alone would lose which of two repeated hours it is in.
  const unmoved = !namesTime(fields) && clock.offset(next.at) === newClock.offset(next.at);
  return { fields: { date: partsOf(dayOf(next.wall)), time }, start: unmoved ? next : undefined };
}

/** The rule follows the day and time in `fields`. With `keepRule` its days stay, and so do its other times of day. */
export function withSameRule(old: Rule, fields: WhenFields, changing: Changing, keepRule = false): RuleAndStart {
  const { next, now, askerDay, newClock } = changing;
  const keepsTimes = keepRule && !clockUnit(old) && timesOfDay(old).length > 1;
  let rule = old;
  if (keepsTimes) rule = withOneTimeChanged(old, timeOf(next.wall), fields.time);
  else if (namesTime(fields)) rule = withoutTimes(old);

  if (!namesDay(fields)) {
    const keepPhase = !(namesTime(fields) && clockUnit(rule) && !elapsedStep(rule));
    // The changed time may now come after one that is still due that day.
    const time = keepsTimes && fields.time !== undefined ? Math.min(fields.time, timeOf(next.wall)) : fields.time;
    return { ...keptDayAndTime({ ...fields, time }, changing), rule, keepPhase };
  }
  const usualTime = clockUnit(rule) ? timeOf(next.wall) : timesOfDay(rule)[0];
  const timed = { ...fields, time: namesTime(fields) && !keepsTimes ? fields.time : usualTime };
  if (keepRule) return { fields: timed, rule };
  const start = resolveWhen(timed, { now, askerDay, clock: newClock, defaultTime: 0, startsRepeat: true });
  return { fields: timed, rule: moveToDay(rule, dayOf(start.wall), fields) };
}

function withOneTimeChanged(rule: Rule, from: number, to = from): Rule {
  const changed = withTimes(
    rule,
    timesOfDay(rule).map((time) => (time === from ? to : time)),
  );
  if (!changed) throw new InputError("time.error.oneOfSeveralTimes");
  return changed;
}

export function withNewRule(rule: Rule, fields: WhenFields, changing: Changing): RuleAndStart {
  const hasFired = changing.dueAt <= changing.now;
  if (hasFired && elapsedStep(rule)) return { fields, rule };
  const kept = keptDayAndTime(fields, changing);
  const time = rule.byHour && !namesTime(fields) ? undefined : kept.fields.time;
  if (!namesDay(fields) && startsToday(rule, changing)) return { fields: { time }, rule };
  // "Repeat this every three months" counts from the one that has just come, and not from next month's.
  const countsFromIt = !namesDay(fields) && !clockUnit(rule) && hasDay(rule, dayOf(changing.next.wall));
  const start = rule.byHour ? undefined : kept.start;
  return { fields: { ...kept.fields, time }, start, rule, keepPhase: countsFromIt || undefined };
}

/** "Make it Fridays" means this Friday, though the next Monday is later, unless the repeat has yet to begin. */
function startsToday(rule: Rule, current: Current): boolean {
  const { repeat, dueAt, now, clock } = current;
  if (!repeat || rule.interval > 1 || !(hasDayParts(rule) || rule.freq === "DAILY")) return false;
  if (repeat.start.at <= now) return true;
  const begun = { ...repeat, start: clock.moment(now), opens: undefined };
  return (firstAfter(begun, current, now)?.at ?? dueAt) >= dueAt;
}

/** People with other days off may have occurrences before `next`. This is the wall from which they keep them. */
export function keptOpening({ repeat, next, now, clock }: Current, hasNewTime = false): number | undefined {
  const wallNow = clock.wall(Math.floor(now));
  // A later time must not bring back the one that they have had today.
  const from = hasNewTime && timeOf(next.wall) <= timeOf(wallNow) ? (dayOf(wallNow) + 1) * DAY : wallNow + 1;
  return repeat && Math.max(from, dayOf(repeat.opens ?? repeat.start.wall) * DAY);
}

/** A count keeps the times that remain. Any other end keeps its local date. */
export function keptEnd(changing: Changing): { count?: number; until?: number } {
  const { repeat, dueAt, clock, newClock } = changing;
  if (!repeat?.end) return {};
  const count = repeat.end.count && countFrom(repeat, dueAt, repeat.end, changing);
  if (count) return { count };
  const { until } = repeat.end;
  if (hasSeveralTimes(repeat.rule)) return { until: newClock.instant(clock.wall(until)) };
  // "For two weeks" ends just before an occurrence, which an earlier time of day must not bring back.
  const lastWholeDay = dayOf(clock.wall(until) + 1 - DAY);
  const [last] = ruleTimes(repeat, changing, clock.endOfDay(lastWholeDay), until);
  return { until: newClock.endOfDay(last ? clock.day(last.at) : lastWholeDay) };
}

/**
 * The moves of a repeat, for its changed rule. Each takes the place of the nearest time on the day that it left, and
 * goes if that day is still to come and no longer has one. `carry` gives the new wall of one of its old instants.
 */
export function keptMoves(
  moves: Move[] | undefined,
  changed: Recurrence,
  context: Reader & { now: number; carry(at: number): number },
): Move[] | undefined {
  const { clock, now, carry } = context;
  const kept = (moves ?? []).flatMap((move) => {
    if (mattersUntil(move, changed, context) <= now) return [];
    const from = carry(move.from);
    const to = move.to <= now ? move.to : clock.instant(carry(move.to));
    // An end date is about when it comes, so it spares a later time that has been moved ahead of it.
    const until = changed.end && (changed.end.count || to > changed.end.until) ? changed.end.until : Infinity;
    const lastOfDay = Math.min(clock.endOfDay(dayOf(from)), until);
    const [nearest] = [...ruleTimes(changed, context, clock.endOfDay(dayOf(from) - 1), lastOfDay)].sort(
      (a, b) => Math.abs(a.wall - from) - Math.abs(b.wall - from),
    );
    const dueAt = Math.min(move.from, onWorkingDay(clock.moment(move.from), changed.orWorkingDay, context).at);
    if (nearest ? dueAt <= now && hasSeveralTimes(changed.rule) : clock.day(dueAt) <= clock.day(now)) {
      return [{ from: move.from, to }];
    }
    return nearest && onWorkingDay(nearest, changed.orWorkingDay, context).at !== to ? [{ from: nearest.at, to }] : [];
  });
  return kept.length > 0 ? kept.sort((a, b) => a.to - b.to) : undefined;
}

/** A move holds back the time that it left, which on a day off may be due on a later working day. */
export function mattersUntil({ from, to }: Move, { orWorkingDay }: Recurrence, reader: Reader): number {
  return Math.max(from, to, onWorkingDay(reader.clock.moment(from), orWorkingDay, reader).at);
}
