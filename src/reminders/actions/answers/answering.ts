// What the actions on one occurrence share. They need no other right than that it came for this person.

import type { Applying } from "../../../actions/action.ts";
import type { Db } from "../../../db/tables.ts";
import { InputError } from "../../../messages/input-error.ts";
import type { Named } from "../../../people/directory.ts";
import { calendarsFor } from "../../calendars.ts";
import { reportIfOver } from "../../firing/chase-reports.ts";
import { type Copy, findCopy } from "../../occurrences/copies.ts";
import { findOccurrence, type Occurrence } from "../../occurrences/occurrences.ts";
import {
  addStatuses,
  findStatus,
  isUnfinished,
  newStatus,
  type RecipientStatus,
  statusesOf,
} from "../../occurrences/statuses.ts";
import { lockReminder } from "../../queries.ts";
import type { Reminder } from "../../rows.ts";

/** The copy that a button names. */
export async function clickedCopy(db: Db, deliveryId: string): Promise<Copy> {
  const copy = await findCopy(db, deliveryId);
  if (!copy) throw new InputError("occurrence.tooOld");
  return copy;
}

export async function unfinishedStatus(db: Db, occurrenceId: string, user: string): Promise<RecipientStatus> {
  const status = await findStatus(db, occurrenceId, user);
  if (!status) throw new InputError("occurrence.notYours");
  if (!isUnfinished(status)) throw new InputError("occurrence.dealtWith");
  return status;
}

/** Every change to a status locks its reminder first, so that two can't cross. */
export async function lockForAnswer({ tx }: Applying, reminderId: string): Promise<Reminder> {
  const reminder = await lockReminder(tx, reminderId);
  if (!reminder) throw new InputError("occurrence.tooOld");
  return reminder;
}

/** Anyone who sees an announcement may answer it, until someone is done. They get a status when they first do. */
export async function joinAnnouncement(
  { tx }: Applying,
  occurrence: Occurrence,
  person: Named,
  deliveryId?: string,
): Promise<void> {
  if (!occurrence.isAnnouncement) return;
  await checkMayAnswer(tx.db, occurrence, person.id);
  const delivery_id = occurrence.hasArrived ? (deliveryId ?? null) : null;
  await addStatuses(tx.db, [{ ...newStatus(occurrence, person, tx.now), delivery_id }]);
}

export async function checkMayAnswer(db: Db, occurrence: Occurrence | undefined, user: string): Promise<void> {
  if (!occurrence) throw new InputError("occurrence.tooOld");
  if (occurrence.isAnnouncement) {
    const closer = (await statusesOf(db, [occurrence.id])).find(({ state }) => state === "done");
    if (closer) throw new InputError("occurrence.closedBy", { name: closer.name });
  } else {
    await unfinishedStatus(db, occurrence.id, user);
  }
}

/** Tells the owner if someone who has just finished or left was the last whom a chase was waiting for. */
export async function reportAfterAnswer(applying: Applying, reminder: Reminder, occurrenceId: string): Promise<void> {
  const occurrence = await findOccurrence(applying.tx.db, occurrenceId);
  if (occurrence?.chase === undefined) return;
  await reportIfOver(applying.tx, reminder, occurrence, await calendarsFor(applying, reminder.spec));
}
