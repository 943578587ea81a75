import { z } from "zod";
import type { ActionKind, Applying } from "../../../actions/action.ts";
import { InputError } from "../../../messages/input-error.ts";
import type { Named } from "../../../people/directory.ts";
import { calendarsFor } from "../../calendars.ts";
import { redrawCopies } from "../../occurrences/deliveries.ts";
import { findOccurrence, type Occurrence, occurrenceOf, saveOccurrences } from "../../occurrences/occurrences.ts";
import {
  addStatuses,
  isUnfinished,
  newStatus,
  statusesOf,
  updateStatuses,
  usersOf,
} from "../../occurrences/statuses.ts";
import { findVisible } from "../../permissions.ts";
import { saveRevision } from "../../queries.ts";
import type { Reminder } from "../../rows.ts";
import { isAnnouncement, recipientOf, recipientSchema } from "../../spec.ts";
import { nextFor } from "../../timeline/timeline.ts";
import { cancelSeries, removeRecipient } from "../series.ts";
import {
  checkMayAnswer,
  clickedCopy,
  joinAnnouncement,
  lockForAnswer,
  reportAfterAnswer,
  unfinishedStatus,
} from "./answering.ts";

/** What it takes to undo a Done: the status as it was, and their place in a series that it took them off. */
export const undoSchema = z.object({
  state: z.enum(["waiting", "snoozed"]),
  wakeAt: z.number().nullable(),
  left: z.object({ recipient: recipientSchema.optional(), revision: z.int() }).optional(),
});

interface Done {
  person: Named;
  reminderId: string;
  dueAt: number;
  content: string;
  /** Unset for an occurrence that has not come yet. */
  deliveryId?: string;
  occurrenceId?: string;
}

/** Closes one occurrence for one person: the one that a copy brought, or the one to come at `dueAt`. */
export const done: ActionKind<Done, { deliveryId: string } | { reminderId: string; dueAt: number }> = {
  name: "done",

  async prepare(workspace, { scope, person }, wanted) {
    if ("reminderId" in wanted) {
      const { spec } = await findVisible(workspace, scope, wanted.reminderId);
      return { ...wanted, person, content: spec.content };
    }
    const { occurrence } = await clickedCopy(workspace.store.db, wanted.deliveryId);
    const { id, reminderId, dueAt, content } = occurrence;
    return { ...wanted, person, occurrenceId: id, reminderId, dueAt, content };
  },
  async authorize({ store }, { user }, { occurrenceId }) {
    if (occurrenceId) await checkMayAnswer(store.db, await findOccurrence(store.db, occurrenceId), user);
  },
  async apply(applying, { person, reminderId, dueAt, occurrenceId, deliveryId }) {
    const { tx, user, clickUrl } = applying;
    let reminder = await lockForAnswer(applying, reminderId);
    const occurrence = occurrenceId
      ? await findOccurrence(tx.db, occurrenceId)
      : await addNext(applying, reminder, dueAt);
    if (!occurrence) throw new InputError("occurrence.tooOld");
    await joinAnnouncement(applying, occurrence, person, deliveryId);
    const { state, wake_at } = await unfinishedStatus(tx.db, occurrence.id, user);
    await updateStatuses(tx, occurrence.id, [user], { state: "done", wake_at: null });
    if (occurrence.isAnnouncement) await closeForOthers(applying, occurrence);
    if (!occurrence.hasArrived) reminder = await settle(applying, reminder, occurrence);

    const left = reminder.spec.untilDone ? await leaveAtDone(applying, reminder, person) : undefined;
    await updateStatuses(tx, occurrence.id, [user], { undo: JSON.stringify({ state, wakeAt: wake_at, left }) });
    const clicked = deliveryId === undefined ? undefined : { deliveryId, url: clickUrl };
    await redrawCopies(tx, [occurrence.id], {
      by: user,
      users: occurrence.isAnnouncement ? undefined : [user],
      clicked,
    });
    await reportAfterAnswer(applying, reminder, occurrence.id);
  },
  subjectOf: ({ deliveryId, reminderId }) => deliveryId ?? reminderId,
};

/** Stores someone's next occurrence ahead of its time, so that they can have a status on it. */
async function addNext({ tx, user, calendars }: Applying, reminder: Reminder, at: number): Promise<Occurrence> {
  const calendarOf = await calendarsFor({ tx, calendars }, reminder.spec);
  const next = reminder.state === "active" ? nextFor(reminder, calendarOf, user) : undefined;
  const person = next?.at === at ? next.people.find(({ id }) => id === user) : undefined;
  const [occurrence] = next && person ? await saveOccurrences(tx.db, [occurrenceOf(reminder, next, false)]) : [];
  if (!person || !occurrence) throw new InputError("reminder.changedMeanwhile");
  await addStatuses(tx.db, [newStatus(occurrence, person, tx.now)]);
  return occurrence;
}

/** Lets someone off an occurrence that has not come yet. Others on it still get it, unless it is an announcement. */
function settle(applying: Applying, reminder: Reminder, { dueAt, isAnnouncement }: Occurrence) {
  const { position } = reminder;
  const settled = [...position.settled, { at: dueAt, user: isAnnouncement ? undefined : applying.user }];
  return saveRevision(applying, { ...reminder, position: { ...position, settled } });
}

async function closeForOthers({ tx }: Applying, { id }: Occurrence): Promise<void> {
  const others = usersOf((await statusesOf(tx.db, [id])).filter(isUnfinished));
  await updateStatuses(tx, id, others, { state: "excused", wake_at: null });
}

async function leaveAtDone(applying: Applying, reminder: Reminder, { id, name }: Named) {
  const recipient = recipientOf(reminder.spec, id);
  const news = { key: "since.done", values: { name } } as const;
  if (reminder.state === "cancelled" || !(recipient || isAnnouncement(reminder.spec))) return undefined;
  const { revision } = await (recipient
    ? removeRecipient(applying, reminder, id, news)
    : cancelSeries(applying, reminder, news));
  return { recipient, revision };
}
