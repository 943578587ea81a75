// Brings an occurrence back: to those who snoozed it, and to those who are being chased.

import type { Tx } from "../../db/store.ts";
import { DamagedRow } from "../../db/stored-json.ts";
import type { Log } from "../../log.ts";
import { findMessage } from "../../outbox/messages.ts";
import { tell } from "../../outbox/posts.ts";
import type { CalendarOf, Calendars } from "../../people/calendars.ts";
import type { Named } from "../../people/directory.ts";
import { isDm, type Place } from "../../place.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { type Copy, loadCopies } from "../occurrences/copies.ts";
import { type Delivery, queueDeliveries, redrawCopies } from "../occurrences/deliveries.ts";
import type { Occurrence } from "../occurrences/occurrences.ts";
import {
  BROUGHT_BACK,
  CURRENT,
  countChase,
  isChaseable,
  latestStatus,
  lockWaking,
  MOST_CHASES,
  type RecipientStatus,
  updateStatuses,
  usersOf,
} from "../occurrences/statuses.ts";
import { lockReminder } from "../queries.ts";
import type { Reminder } from "../rows.ts";
import { peopleOf, recipientOf } from "../spec.ts";
import { reportIfOver } from "./chase-reports.ts";
import { dueOrPutOff, isTimeUp, isUnreachable, nextChase, quietUntil } from "./chases.ts";
import { deliveriesFor } from "./delivering.ts";

const BATCH = 200;
/** Each copy takes a dozen statements, and nobody else has SQLite meanwhile. */
const COPIES_PER_BATCH = 20;

/** The statuses that one follow-up is for. */
type Waking = [RecipientStatus, ...RecipientStatus[]];

/** True if more may be due. */
export async function fireFollowUps(tx: Tx, calendars: Calendars, log: Log): Promise<boolean> {
  const all = await lockWaking(tx, BATCH);
  // Those who were last mentioned together are chased together. A snooze is one person's.
  const keyOf = ({ state, delivery_id, user_id }: RecipientStatus) =>
    `${delivery_id} ${state === "snoozed" && user_id}`;
  const copies = [...groupBy(all, keyOf).values()];
  // What a group's DMs share is read once for all of them.
  for (const together of groupBy(copies.slice(0, COPIES_PER_BATCH), ([status]) => status.occurrence_id).values()) {
    await bringBack(tx, calendars, together, log);
  }
  return all.length === BATCH || copies.length > COPIES_PER_BATCH;
}

/** Follows up some copies of one occurrence. */
async function bringBack(tx: Tx, calendars: Calendars, copies: [Waking, ...Waking[]], log: Log): Promise<void> {
  const [[{ occurrence_id, reminder_id }]] = copies;
  const users = usersOf(copies.flat());
  await updateStatuses(tx, occurrence_id, users, { state: "waiting", wake_at: null });
  const stored = await loadCopies(
    tx.db,
    copies.map(([{ delivery_id }]) => delivery_id ?? ""),
  );
  const reminder = await lockReminder(tx, reminder_id);
  const calendarOf = await calendars.load(tx.db, [...(reminder ? peopleOf(reminder.spec) : []), ...users]);
  let chased: Occurrence | undefined;
  for (const [index, waking] of copies.entries()) {
    const isSnooze = waking[0].state === "snoozed";
    try {
      const last = stored[index]?.read();
      if (last && isSnooze) await endSnooze(tx, last, waking[0]);
      else if (last && reminder) {
        await chase(tx, reminder, calendarOf, last, waking);
        chased = last.occurrence;
      }
    } catch (error) {
      if (!(error instanceof DamagedRow)) throw error;
      log.error({ err: error, occurrence: occurrence_id }, "unreadable occurrence");
      if (isSnooze) await tell(tx, usersOf(waking), { key: "snooze.damaged" });
    }
  }
  if (reminder && chased) await reportIfOver(tx, reminder, chased, calendarOf);
}

async function endSnooze(tx: Tx, last: Copy, status: RecipientStatus): Promise<void> {
  const { occurrence_id, user_id } = status;
  const dueAt = status.wake_at ?? tx.now;
  const latest = await latestStatus(tx.db, status.reminder_id, user_id);
  // Its copies say "Snoozed until".
  await redrawCopies(tx, [occurrence_id], { by: user_id, users: [user_id] });
  // They snoozed it until its next occurrence, which has just pinged them.
  if (latest && latest.occurrence_id !== occurrence_id && Math.abs(latest.due_at - dueAt) < MINUTE) return;
  await sendAgain(tx, last, "snooze", [status], dueAt);
  const wake_at = isChaseable(status) ? nextChase(last.occurrence, dueAt, tx.now) : null;
  const superseded = status.superseded === CURRENT ? CURRENT : BROUGHT_BACK;
  await updateStatuses(tx, occurrence_id, [user_id], { superseded, wake_at });
}

async function chase(tx: Tx, reminder: Reminder, calendarOf: CalendarOf, last: Copy, waking: Waking): Promise<void> {
  const { occurrence } = last;
  const heldUntil = await quietUntil(tx, last);
  const due: RecipientStatus[] = [];
  for (const status of (await isUnreachable(tx, last)) ? [] : waking) {
    if (isTimeUp(reminder, status.user_id, calendarOf, tx.now)) continue;
    const person = recipientOf(reminder.spec, status.user_id) ?? personOf(last, status);
    const wake_at = await dueOrPutOff(tx, last, person, calendarOf, Math.max(status.wake_at ?? tx.now, heldUntil));
    if (wake_at !== undefined) due.push({ ...status, wake_at });
  }
  const dueAt = Math.max(0, ...due.map(({ wake_at }) => wake_at ?? tx.now));
  await sendAgain(tx, last, "chase", due, dueAt);
  await countChase(tx.db, occurrence.id, usersOf(due));
  const goingOn = due.filter(({ chases }) => chases + 1 < MOST_CHASES);
  await updateStatuses(tx, occurrence.id, usersOf(goingOn), { wake_at: nextChase(occurrence, dueAt, tx.now) });
}

/** Whoever snoozes an announcement was never mentioned in it. Their own language is looked up when a DM is drawn. */
function personOf({ delivery, occurrence }: Copy, { user_id: id, name }: RecipientStatus): Named {
  return delivery.people.find((person) => person.id === id) ?? { id, name, style: occurrence.owner.style };
}

async function sendAgain(tx: Tx, last: Copy, kind: Delivery["kind"], statuses: RecipientStatus[], dueAt: number) {
  if (statuses.length === 0) return;
  const { occurrence, delivery } = last;
  const people = statuses.map((status) => personOf(last, status));
  const sending = { kind, dueAt, zone: delivery.zone, place: await placeUnder(tx, delivery), people };
  const copies = await deliveriesFor(tx.db, occurrence, sending);
  await queueDeliveries(tx, copies);
  for (const { id, people: mentioned } of copies.map((copy) => copy.delivery)) {
    const users = mentioned.map((person) => person.id);
    await updateStatuses(tx, occurrence.id, users, { delivery_id: id });
  }
}

/** A follow-up goes under a channel's post, and not to the whole channel again. Undefined means by DM. */
async function placeUnder({ db }: Tx, { id, place }: Delivery): Promise<Place | undefined> {
  if (isDm(place.channel)) return place;
  const message = await findMessage(db, id);
  if (message?.redirected) return undefined;
  return place.threadTs ? place : message && { channel: message.channel, threadTs: message.ts };
}
