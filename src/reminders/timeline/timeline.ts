// When a reminder comes, and for whom. Firing, cards and lists all ask here, so they can't disagree.

import { type CalendarOf, endOfTimeOff, type PersonalCalendar } from "../../people/calendars.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { isPaused, nextOccurrence, type Schedule } from "../../time/schedule.ts";
import { ZoneClock } from "../../time/zone/zone.ts";
import { postsByItself, type Recipient, type ReminderSpec, recipientOf, scheduleFor } from "../spec.ts";
import { isSettled, type Timeline } from "./position.ts";
import { turnsOf } from "./rotation.ts";

/** A time at which a reminder comes. `people` is empty if it names nobody then. */
export interface Coming {
  at: number;
  schedule: Schedule;
  people: Recipient[];
}

/** The local date and time. Where each person gets it in their own zone, that makes several times one round. */
export function roundOf({ at, schedule }: Pick<Coming, "at" | "schedule">): number {
  return new ZoneClock(schedule.zone).wall(at);
}

/**
 * Everyone's next `each` times, and any more up to `through`, soonest first. `after` looks further ahead than the
 * reminder has got.
 */
export function comingTimes(timeline: Timeline, calendarOf: CalendarOf, each = 1, after = 0, through = 0): Coming[] {
  const from = Math.max(after, timeline.position.firedThrough);
  const coming = new Map<string, Coming>();
  for (const times of timeline.spec.rotates
    ? [inTurn(timeline, calendarOf, from)]
    : together(timeline, calendarOf, from)) {
    let count = 0;
    for (const { at, schedule, people } of times) {
      const key = `${at} ${schedule.zone}`;
      coming.set(key, { at, schedule, people: [...(coming.get(key)?.people ?? []), ...people] });
      if (++count >= each && at >= through) break;
    }
  }
  return [...coming.values()].sort((a, b) => a.at - b.at);
}

function* inTurn(timeline: Timeline, calendarOf: CalendarOf, from: number): Generator<Coming> {
  const [schedule] = timeline.spec.schedules;
  for (const { at, person } of turnsOf(timeline, calendarOf)) {
    if (at > from && !isSettled(timeline.position, at, person?.id))
      yield { at, schedule, people: person ? [person] : [] };
  }
}

/** One run of times for each set of people whose times can't differ, however many they are. */
function together(timeline: Timeline, calendarOf: CalendarOf, from: number): Generator<Coming>[] {
  const { spec, position } = timeline;
  const calendars = new Map(spec.recipients.map(({ id }) => [calendarOf(id), id]));
  const isSingledOut = new Set(position.settled.map(({ user }) => user));
  const keyOf = ({ id, zone }: Recipient) => (isSingledOut.has(id) ? id : `${zone} ${calendars.get(calendarOf(id))}`);
  const runs = [...groupBy(spec.recipients, keyOf).values()].map((people) =>
    timesOf(timeline, people, calendarOf(people[0].id), from),
  );
  // A channel's post comes while its owner is away, and a group may have gained members since it was last read.
  if (postsByItself(spec)) runs.push(timesOf(timeline, [], calendarOf(spec.owner.id), from));
  else if (spec.groups) runs.push(timesOf(timeline, [], calendarOf(), from));
  return runs;
}

/** Time off excuses people from a repeat, but not from a one-off. */
function* timesOf({ spec, position }: Timeline, people: Recipient[], calendar: PersonalCalendar, from: number) {
  const [person] = people;
  const schedule = scheduleFor(spec, person);
  let at = nextOccurrence(schedule, from, calendar);
  while (at !== undefined) {
    const awayUntil = person && schedule.repeat && endOfTimeOff(calendar, at, person.zone ?? schedule.zone);
    if (!awayUntil && !isSettled(position, at, (person ?? spec.owner).id)) yield { at, schedule, people };
    at = nextOccurrence(schedule, awayUntil ?? at, calendar);
  }
}

/** It has no time to come, and is not just paused. */
export function isOver(timeline: Timeline, calendarOf: CalendarOf): boolean {
  return comingTimes(timeline, calendarOf).length === 0 && !timeline.spec.schedules.some(isPaused);
}

/** The next time that `user` gets it, or else the next that anyone does. */
export function nextFor(timeline: Timeline, calendarOf: CalendarOf, user?: string): Coming | undefined {
  const coming = comingTimes(timeline, calendarOf);
  return coming.find(({ people }) => people.some(({ id }) => id === user)) ?? coming[0];
}

/** The schedule to show to `user`. */
export function scheduleSeenBy(spec: ReminderSpec, user: string): Schedule {
  return scheduleFor(spec, recipientOf(spec, user));
}

/**
 * The calendars to draw a reminder's times by. Gaps in them would give away the dates of people's time off,
 * so only that of a `reader` who is alone counts. A rotation keeps its times whoever is away.
 */
export function asSeenBy(calendarOf: CalendarOf, spec: ReminderSpec, reader: string | undefined): CalendarOf {
  return (user) => {
    const calendar = calendarOf(user);
    return spec.rotates || user === reader || calendar.away.length === 0 ? calendar : { ...calendar, away: [] };
  };
}

/** A rotation's next turns. One that nobody takes is a date on which all are off, so a shared list stops short of it. */
export function comingTurns(timeline: Timeline, calendarOf: CalendarOf, count: number, isShared: boolean): Coming[] {
  const turns = timeline.spec.rotates ? comingTimes(timeline, calendarOf, count) : [];
  const untaken = isShared ? turns.findIndex(({ people }) => people.length === 0) : -1;
  return untaken === -1 ? turns : turns.slice(0, untaken);
}
