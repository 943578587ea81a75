import type { Tx } from "../../db/store.ts";
import { type CalendarOf, endOfTimeOff } from "../../people/calendars.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { countDoneEarly, currentStatuses, dropWarned, supersede, supersedeEarlier } from "../occurrences/current.ts";
import { type NewCopy, queueDeliveries } from "../occurrences/deliveries.ts";
import { occurrenceOf, saveOccurrences } from "../occurrences/occurrences.ts";
import { bringStatuses, newStatus, type RecipientStatus, usersOf } from "../occurrences/statuses.ts";
import type { Reminder } from "../rows.ts";
import { isAnnouncement, postsByItself, receives, repeats } from "../spec.ts";
import { comingNotice, comingWarnings, type TurnNotice, type Warning } from "../timeline/ahead.ts";
import { forgone, isSettled, type Position } from "../timeline/position.ts";
import { turnsOf } from "../timeline/rotation.ts";
import { type Coming, comingTimes, roundOf, scheduleSeenBy } from "../timeline/timeline.ts";
import { endMissedChases, reportOvertaken } from "./chase-reports.ts";
import { isTimeUp, nextChase } from "./chases.ts";
import { deliveriesFor } from "./delivering.ts";
import { sendNotices, sendWarnings } from "./notices.ts";
import { startTasks } from "./tasks.ts";

/** What a reminder has due, and the reminder once that has fired. */
export interface Firing {
  reminder: Reminder;
  due: Due[];
  warnings: Warning[];
  notice: TurnNotice | undefined;
  /** The times that have just gone by, and that someone had skipped or was done with early. */
  goneBy: ReturnType<typeof forgone>;
  /** Whether one of its times has just gone by without coming to this person. */
  hasMissed(user: string): boolean;
}

interface Due extends Coming {
  /** Those who don't get it, but for whom it still takes the place of the one before. */
  passedOver: string[];
  /** The local time that it stands for, if that is not its own. */
  round?: number;
}

type Arrival = Due & { reminder: Reminder };

export function planFiring(before: Reminder, calendarOf: CalendarOf, now: number): Firing {
  const { firedThrough, settled, lastCame } = before.position;
  const { due, turns } = before.spec.rotates ? dueTurn(before, calendarOf, now) : dueTogether(before, calendarOf, now);
  // After an outage, only the last warning of each occurrence that is still ahead is worth sending.
  const warned = comingWarnings(before, calendarOf, now).filter(({ at }) => at <= now);
  const warnings = [
    ...new Map(warned.map((it) => [`${it.occurrence.at} ${it.occurrence.schedule.zone}`, it])).values(),
  ];
  const next = comingNotice(before, calendarOf, now);
  const notice = next && next.at <= now ? next : undefined;

  const came = due.map((time) => [time.schedule.zone, roundOf(time)]);
  const position: Position = {
    firedThrough: Math.max(firedThrough, now),
    settled: settled.filter(({ at }) => at > now),
    lastCame: { ...lastCame, ...Object.fromEntries(came) },
    turns,
    told: notice ? { at: notice.turnAt, user: notice.person.id } : before.position.told,
  };
  // People in different zones can share an instant, and then they share its post.
  const merged = [...groupBy(due, ({ at }) => at).values()].map((same) => ({
    ...same[0],
    people: same.flatMap(({ people }) => people),
  }));
  const hasMissed = (user: string) =>
    !due.some(({ people }) => people.some(({ id }) => id === user)) && isTimeUp(before, user, calendarOf, now);
  const goneBy = forgone(before.position).filter(({ at }) => at <= now);
  return { reminder: { ...before, position }, due: merged, warnings, notice, goneBy, hasMissed };
}

/** Everyone's first missed time stands for all of them, so that a repeat arrives once after an outage. */
function dueTogether(reminder: Reminder, calendarOf: CalendarOf, now: number): { due: Due[]; turns?: undefined } {
  const coming = comingTimes(reminder, calendarOf).filter(({ at }) => at <= now);
  return { due: coming.map((time) => ({ ...time, passedOver: excusedFrom(time, reminder, calendarOf, now) })) };
}

/** Those who are away at a time, or who have skipped it or were done early in a zone where it is still to come. */
function excusedFrom(time: Coming, { spec, position }: Reminder, calendarOf: CalendarOf, now: number): string[] {
  const { repeat, zone } = time.schedule;
  const away = spec.recipients.filter((it) => repeat && endOfTimeOff(calendarOf(it.id), time.at, it.zone ?? zone));
  const early = forgone(position).flatMap(({ at, user }) =>
    at > now && roundOf({ at, schedule: scheduleSeenBy(spec, user) }) === roundOf(time) ? user : [],
  );
  return [...away.map(({ id }) => id), ...early];
}

/** After an outage the turns have moved on with the calendar, and only whoever is on now is told. */
function dueTurn(reminder: Reminder, calendarOf: CalendarOf, now: number) {
  const { spec, position } = reminder;
  let { turns } = position;
  let due: Due[] = [];
  for (const { at, person, remaining } of turnsOf(reminder, calendarOf)) {
    if (at > now) break;
    turns = remaining;
    const passedOver = spec.recipients.filter((other) => other !== person).map(({ id }) => id);
    const isDone = isSettled(position, at, person?.id);
    due = isDone ? [] : [{ at, schedule: spec.schedules[0], people: person ? [person] : [], passedOver }];
  }
  return { due, turns };
}

/** Turns what is due into occurrences and posts. The caller saves the reminders, in the same transaction. */
export async function fire(tx: Tx, firings: Firing[]): Promise<void> {
  const all = firings.flatMap(({ reminder, due }) => due.map((time) => ({ reminder, ...time })));
  const tasks = all.filter(({ reminder }) => reminder.spec.task);
  const posts = all.filter(
    ({ reminder: { spec }, people }) => !spec.task && (people.length > 0 || postsByItself(spec)),
  );
  await startTasks(tx, tasks);
  for (const { reminder, hasMissed } of firings) await endMissedChases(tx, reminder, hasMissed);
  for (const firing of firings) await letGoBy(tx, firing);
  await arrive(tx, posts);
  const untakenTurns = all.filter(({ reminder, people }) => reminder.spec.rotates && people.length === 0);
  await passOver(tx, untakenTurns);
  for (const firing of firings) {
    await sendWarnings(tx, firing);
    await sendNotices(tx, firing);
  }
}

/** A time that someone has dealt with ahead ends the one before, even if it comes to nobody else. */
async function letGoBy(tx: Tx, { reminder, goneBy }: Firing): Promise<void> {
  const { id, spec } = reminder;
  for (const { at, user } of goneBy) {
    const users = spec.rotates ? spec.recipients.map((it) => it.id) : [user];
    if (spec.chase && repeats(spec)) await reportOvertaken(tx, reminder, users);
    await supersede(tx.db, id, users);
    await countDoneEarly(tx.db, id, user, at);
  }
}

async function arrive(tx: Tx, due: Arrival[]): Promise<void> {
  const fresh = due.map(({ reminder, ...time }) => ({
    ...occurrenceOf(reminder, time, true),
    round: time.round ?? roundOf(time),
  }));
  const occurrences = await saveOccurrences(tx.db, fresh);
  // A one-off has an earlier occurrence only if it was set again.
  const followers = due.filter(
    ({ reminder }, index) => occurrences[index] && (occurrences[index].repeats || reminder.revision > 0),
  );
  await passOver(tx, followers);

  const deliveries: NewCopy[] = [];
  const statuses: RecipientStatus[] = [];
  for (const [index, { at, schedule, people }] of due.entries()) {
    const occurrence = occurrences[index];
    if (!occurrence) continue;
    if (occurrence.id !== fresh[index]?.id) await dropWarned(tx.db, occurrence.id);
    const sending = { kind: "first", dueAt: at, zone: schedule.zone, place: occurrence.place, people } as const;
    const wake_at = nextChase(occurrence, at, tx.now);
    for (const copy of await deliveriesFor(tx.db, occurrence, sending)) {
      const { id: delivery_id, people: mentioned } = copy.delivery;
      deliveries.push(copy);
      statuses.push(...mentioned.map((person) => ({ ...newStatus(occurrence, person, tx.now), delivery_id, wake_at })));
    }
  }
  await bringStatuses(tx.db, statuses);
  await supersedeEarlier(tx.db, [...new Set(followers.map(({ reminder }) => reminder.id))]);
  await queueDeliveries(tx, deliveries);
}

/** An occurrence ends the one before for those who don't get it too, or they would be counted and nudged with it. */
async function passOver(tx: Tx, arrivals: Arrival[]): Promise<void> {
  const mayHaveFormer = ({ spec, revision }: Reminder) => revision > 0 || spec.groups || isAnnouncement(spec);
  const ids = arrivals.flatMap(({ reminder }) => (mayHaveFormer(reminder) ? reminder.id : []));
  const current = groupBy(await currentStatuses(tx.db, ids), ({ reminder_id }) => reminder_id);
  for (const { reminder, people, passedOver } of arrivals) {
    const { id, spec } = reminder;
    // Whoever an "until done" has let go still counts as done.
    const former = (current.get(id) ?? []).filter(
      ({ user_id, state }) => !receives(spec, user_id) && !(spec.untilDone && state === "done"),
    );
    const without = [...passedOver, ...usersOf(former)];
    if (spec.chase && repeats(spec)) await reportOvertaken(tx, reminder, [...people.map((it) => it.id), ...without]);
    await supersede(tx.db, id, without);
  }
}
