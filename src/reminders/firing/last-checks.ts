// What can be known only as a copy is about to be posted: who still needs it, and who may still see it.

import type { Workspace } from "../../actions/workspace.ts";
import type { Tx } from "../../db/store.ts";
import type { Db } from "../../db/tables.ts";
import type { Directory, Named } from "../../people/directory.ts";
import { isDm, type Place } from "../../place.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import { newId } from "../../plumbing/ids.ts";
import { type Copy, findCopy, mentionedStatuses } from "../occurrences/copies.ts";
import { type Delivery, hasLaterDelivery, queueDeliveries, updateDelivery } from "../occurrences/deliveries.ts";
import { hasLaterOccurrence } from "../occurrences/occurrences.ts";
import { updateStatuses } from "../occurrences/statuses.ts";
import { isChannelPost } from "../spec.ts";
import { dueOrPutOff } from "./chases.ts";

export interface CheckedCopy extends Copy {
  /** It was to wait for silence in a thread, which could not be read. */
  isUnchecked?: boolean;
}

/** The copy as it may be posted at `to`, or undefined if nobody needs it there. An ordinary one costs no look-up. */
export async function checkedCopy(workspace: Workspace, seen: Copy, to: Place): Promise<CheckedCopy | undefined> {
  if (!isWanted(seen)) return undefined;
  const { store, directory } = workspace;
  const { occurrence, delivery } = seen;
  const isLate = store.now() - delivery.dueAt > MINUTE;
  if (isLate && (await isOvertaken(store.db, seen))) return undefined;
  const isLateChase = isLate && delivery.kind === "chase";
  const thread = delivery.kind === "snooze" ? undefined : occurrence.unlessReplied;
  const fileChannel = isDm(to.channel) && delivery.note && !isDm(delivery.note.space) ? delivery.note.space : undefined;
  const checksNames = await needsMembers(directory, delivery, to);
  const needsChecks = thread || fileChannel || checksNames || isLateChase;
  if (!needsChecks && stillWaiting(seen).length === delivery.people.length) return seen;

  const [hasReply, readers, members] = await Promise.all([
    thread && directory.hasReply(thread, occurrence.owner.id),
    fileChannel ? membersOf(directory, fileChannel) : undefined,
    checksNames ? membersOf(directory, to.channel) : undefined,
  ]);
  // Slack was slow to answer, perhaps, so the rows are read again.
  return store.transaction(async (tx) => {
    const copy = await findCopy(tx.db, delivery.id);
    if (!copy || !isWanted(copy)) return undefined;
    const waiting = stillWaiting(copy);
    const people = isLateChase ? await putOffUnlessAtWork(tx, workspace, copy, waiting) : waiting;
    if (hasReply) {
      const ids = people.map(({ id }) => id);
      await updateStatuses(tx, occurrence.id, ids, { state: "excused", wake_at: null });
      return undefined;
    }

    const absent = people.filter(({ id }) => members && !members.has(id));
    for (const person of absent) await sendByDm(tx, copy, person);
    const showsFile = !fileChannel || readers?.has(to.channel);
    const present = people.filter((person) => !absent.includes(person));
    const checked = { ...copy.delivery, people: present, note: showsFile ? copy.delivery.note : undefined };
    await updateDelivery(tx.db, checked);
    if (present.length === 0 && !isChannelsOwn(copy)) return undefined;
    return { ...copy, delivery: checked, isUnchecked: thread && hasReply === undefined };
  });
}

/** Slack may take a chase so late that someone's working day is over. Returns those who can still be chased now. */
async function putOffUnlessAtWork(tx: Tx, { calendars }: Workspace, copy: Copy, people: Named[]): Promise<Named[]> {
  const ids = people.map(({ id }) => id);
  const calendarOf = await calendars.load(tx.db, ids);
  const atWork: Named[] = [];
  for (const person of people) if (await dueOrPutOff(tx, copy, person, calendarOf)) atWork.push(person);
  return atWork;
}

/** Gives someone who is no longer in the copy's channel a copy of their own. */
async function sendByDm(tx: Tx, { delivery, occurrence }: Copy, person: Named): Promise<void> {
  const byDm = { ...delivery, id: newId(), place: { channel: person.id }, people: [person], broadcasts: undefined };
  await queueDeliveries(tx, [{ delivery: byDm, occurrence }]);
  if (occurrence.hasArrived) await updateStatuses(tx, occurrence.id, [person.id], { delivery_id: byDm.id });
}

/** Whether a later warning or announcement has taken this one's place. For other copies, the statuses say so. */
async function isOvertaken(db: Db, { delivery, occurrence }: Copy): Promise<boolean> {
  if (delivery.kind === "warning") return hasLaterDelivery(db, delivery);
  return delivery.people.length === 0 && hasLaterOccurrence(db, occurrence);
}

/** A channel's own post goes on when its owner has left the channel. */
function isChannelsOwn({ delivery, occurrence }: Copy): boolean {
  const isOwnersOnly = delivery.people.every(({ id }) => id === occurrence.owner.id);
  return isChannelPost(delivery) && (isOwnersOnly || delivery.broadcasts === true);
}

function isWanted(copy: Copy): boolean {
  const { delivery, occurrence, statuses, seriesState } = copy;
  if (seriesState === "cancelled" || (delivery.kind === "warning" && occurrence.hasArrived)) return false;
  if (delivery.people.length > 0) return stillWaiting(copy).length > 0 || delivery.broadcasts === true;
  return isChannelsOwn(copy) && !(occurrence.isAnnouncement && statuses.some(({ state }) => state === "done"));
}

/** After an outage, the newest occurrence or follow-up stands for those that were never posted. */
function stillWaiting(copy: Copy): Named[] {
  const { id, kind, people } = copy.delivery;
  const needsCurrent = kind === "first" || kind === "chase";
  const needsLatest = kind === "snooze" || kind === "chase";
  const waiting = mentionedStatuses(copy).filter(
    ({ state, superseded, delivery_id }) =>
      state === "waiting" && !(needsCurrent && superseded) && !(needsLatest && delivery_id !== id),
  );
  const ids = new Set(waiting.map(({ user_id }) => user_id));
  return people.filter(({ id }) => ids.has(id));
}

/** Slack's event for leaving can be missed, so a private channel's members are read, as are any channel's for a follow-up. */
async function needsMembers(directory: Directory, { kind, people }: Delivery, to: Place): Promise<boolean> {
  if (isDm(to.channel) || people.length === 0) return false;
  return kind === "snooze" || kind === "chase" || directory.isPrivate(to.channel).catch(() => false);
}

/** Undefined if Slack can't say. A channel always has the bot in it, so an empty answer is no answer. */
async function membersOf(directory: Directory, channel: string): Promise<Set<string> | undefined> {
  const members = await directory.members(channel).catch(() => undefined);
  return members?.size ? members : undefined;
}
