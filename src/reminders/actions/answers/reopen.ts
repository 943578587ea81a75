import type { ActionKind } from "../../../actions/action.ts";
import { overtakeCards } from "../../../actions/cards.ts";
import { parseStored } from "../../../db/stored-json.ts";
import { InputError } from "../../../messages/input-error.ts";
import { redrawCopies } from "../../occurrences/deliveries.ts";
import { findOccurrenceAt } from "../../occurrences/occurrences.ts";
import { findStatus, isChaseable, updateStatuses } from "../../occurrences/statuses.ts";
import { saveRevision } from "../../queries.ts";
import { isAnnouncement, receives } from "../../spec.ts";
import { roundOf, scheduleSeenBy } from "../../timeline/timeline.ts";
import { lockForAnswer } from "./answering.ts";
import { undoSchema } from "./done.ts";

interface Reopen {
  reminderId: string;
  occurrenceId: string;
  round?: number;
  content: string;
}

/** Takes a Done back: the snooze that it ended, or the series that it left, goes on as before. */
export const reopen: ActionKind<Reopen, { reminderId: string; dueAt: number }> = {
  name: "reopen",

  async prepare({ store }, _, { reminderId, dueAt }) {
    const occurrence = await findOccurrenceAt(store.db, reminderId, dueAt);
    if (!occurrence) throw new InputError("reminder.changedMeanwhile");
    return { reminderId, occurrenceId: occurrence.id, round: occurrence.round, content: occurrence.content };
  },
  async authorize({ store }, { user }, { occurrenceId }) {
    if (!(await findStatus(store.db, occurrenceId, user))) throw new InputError("reopen.notDone");
  },
  async apply(applying, { reminderId, occurrenceId, round }) {
    const { tx, user } = applying;
    const reminder = await lockForAnswer(applying, reminderId);
    const status = await findStatus(tx.db, occurrenceId, user);
    if (status?.state !== "done" || !status.undo) throw new InputError("reopen.notDone");
    const { state, wakeAt, left } = parseStored(undoSchema, status.undo);
    const isStillOn =
      reminder.state !== "cancelled" && (receives(reminder.spec, user) || isAnnouncement(reminder.spec));
    if (left ? left.revision !== reminder.revision : !isStillOn) throw new InputError("reminder.changedMeanwhile");

    const { spec, position } = reminder;
    const isAhead = status.delivery_id === null;
    if (isAhead && status.due_at <= tx.now) throw new InputError("reopen.timePassed");
    await updateStatuses(tx, occurrenceId, [user], {
      state,
      wake_at: state === "snoozed" || isChaseable(status) ? wakeAt : null,
      undo: null,
    });
    await redrawCopies(tx, [occurrenceId], { by: user, users: [user] });
    if (!left && !isAhead) return;

    const recipients =
      left?.recipient && !receives(spec, user) ? [...spec.recipients, left.recipient] : spec.recipients;
    // They may have moved to another zone since.
    const isIt = (at: number) =>
      at === status.due_at || roundOf({ at, schedule: scheduleSeenBy(spec, user) }) === round;
    const settled = position.settled.filter((entry) => !isIt(entry.at) || (entry.user ?? user) !== user);
    await saveRevision(applying, {
      ...reminder,
      spec: { ...spec, recipients, optedOut: spec.optedOut?.filter((id) => id !== user) },
      position: { ...position, settled },
      state: "active",
    });
    if (left) await overtakeCards(tx, reminderId, { key: "since.changed" });
  },
  subjectOf: ({ occurrenceId }) => occurrenceId,
};
