import { z } from "zod";
import type { Applying } from "../../actions/action.ts";
import { tell } from "../../outbox/posts.ts";
import type { Named } from "../../people/directory.ts";
import { oneLine } from "../../plumbing/text.ts";
import { calendarsFor } from "../calendars.ts";
import { stopChases } from "../occurrences/statuses.ts";
import { findVisible, requireChannels, requireInChannel, requireRight } from "../permissions.ts";
import { hasRunOut, patchSpec, type ReminderPatch } from "../planning/patch.ts";
import { manages, type ReminderSpec, receives, repeats, specSchema } from "../spec.ts";
import { changedTo } from "../timeline/after-change.ts";
import { type Timeline, timelineSchema } from "../timeline/position.ts";
import { currentTurns } from "../timeline/rotation.ts";
import { describeChange } from "../words/change-words.ts";
import { summarizeSpec } from "../words/for-model.ts";
import type { EditableKind } from "./editable.ts";
import { changeSeries, endUnfinished, lockSeries } from "./series.ts";
import { checkRoom } from "./set.ts";
import { rechase } from "./team/rechase.ts";

export const updateSchema = z.object({
  reminderId: z.string(),
  revision: z.int(),
  before: timelineSchema,
  spec: specSchema,
  askedAt: z.number(),
  /** A rotation was given the same people in a new order, which starts from its next turn. */
  restartsTurns: z.boolean().optional(),
});

export type Update = z.output<typeof updateSchema>;

/** Whether a one-off that has come is given a new time. That closes the asker's own copy, as it is to come again. */
function setsAgain(before: ReminderSpec, after: ReminderSpec, askedAt: number): boolean {
  return !repeats(before) && !repeats(after) && hasRunOut(before, askedAt) && !hasRunOut(after, askedAt);
}

function isReordered({ spec, position }: Timeline, after: ReminderSpec, patch: ReminderPatch): boolean {
  const ids = after.recipients.map(({ id }) => id);
  const isSamePeople = ids.length === spec.recipients.length && ids.every((id) => receives(spec, id));
  const orders = [spec.recipients.map(({ id }) => id), currentTurns({ spec, position }).order];
  const isNewOrder = patch.people && !after.groups && isSamePeople && orders.every((order) => `${order}` !== `${ids}`);
  return Boolean(after.rotates && (isNewOrder || !spec.rotates));
}

/** Those who come to look after it with this change. */
function newManagers(before: ReminderSpec, { owner, coOwners = [] }: ReminderSpec): Named[] {
  return [owner, ...coOwners].filter(({ id }) => !manages(before, id) || (id === owner.id && id !== before.owner.id));
}

export async function applyUpdate(
  applying: Applying,
  { reminderId, revision, spec, askedAt, before, restartsTurns }: Update,
): Promise<void> {
  const current = await lockSeries(applying, reminderId, revision);
  const mustFire = !hasRunOut(spec, askedAt);
  const takesRoom = current.state !== "active" || current.spec.owner.id !== spec.owner.id;
  if (mustFire && takesRoom) await checkRoom(applying.tx, spec);
  const turns = restartsTurns ? { from: before.position.turns, to: undefined } : undefined;
  await changeSeries(applying, current, { spec, askedAt, turns, mustFire, news: { key: "since.changed" } });
  // With no occurrence to come, a new chase can only be meant for the last.
  if (!mustFire && spec.chase && spec.chase !== current.spec.chase) await rechase(applying.tx, reminderId, spec.chase);
  if (setsAgain(current.spec, spec, askedAt)) await endUnfinished(applying, current, [applying.user]);
  // Nobody is chased for a deadline that has been put off, even if it had come in only some zones.
  if (!repeats(current.spec) && !repeats(spec) && spec.schedules.every(({ first }) => first > applying.tx.now))
    await stopChases(applying.tx.db, reminderId);
  await tellManagers(applying, current.spec, spec);
}

async function tellManagers({ tx, user }: Applying, before: ReminderSpec, after: ReminderSpec): Promise<void> {
  const { owner } = before;
  for (const { id } of newManagers(before, after).filter((person) => person.id !== user)) {
    const values = { name: owner.name, content: oneLine(after.content, 200) };
    await tell(tx, id, { key: id === after.owner.id ? "owner.notice" : "coOwner.notice", values });
  }
  if (owner.id === after.owner.id || owner.id === user) return;
  const values = { name: after.owner.name, content: oneLine(before.content, 200) };
  await tell(tx, owner.id, { key: "formerOwner.notice", values });
}

/** A form passes the `revision` that it showed, so that it can't overwrite a change made meanwhile. */
export const update: EditableKind<Update, { id: string; patch: ReminderPatch; revision?: number }> = {
  name: "update",
  input: updateSchema,
  words: { question: "update.question", confirmed: "update.confirmed" },

  async prepare(workspace, asker, { id, patch, revision }) {
    const reminder = await findVisible(workspace, asker.scope, id);
    const before = { spec: reminder.spec, position: reminder.position };
    const spec = await patchSpec(workspace, asker, before, patch);
    const restartsTurns = isReordered(before, spec, patch) || undefined;
    return { reminderId: id, revision: revision ?? reminder.revision, before, spec, askedAt: asker.at, restartsTurns };
  },
  async authorize(workspace, scope, { reminderId, before, spec }) {
    await requireRight(workspace, scope, reminderId, "update");
    await requireChannels(workspace, scope, spec);
    await requireInChannel(workspace, spec, newManagers(before.spec, spec));
  },
  apply: applyUpdate,

  async describe(workspace, { before, spec, askedAt, restartsTurns }, card) {
    const calendarOf = await calendarsFor(workspace, before.spec, spec);
    const after = changedTo(spec, before, { askedAt, confirmedAt: card.confirmedAt ?? askedAt }, calendarOf);
    if (restartsTurns) after.position.turns = undefined;
    const description = describeChange(before, after, calendarOf, card);
    return {
      ...description,
      notes: [...description.notes, setsAgain(before.spec, spec, askedAt) ? card.t("update.setsAgain") : ""],
    };
  },
  summarize: ({ spec, askedAt }) => summarizeSpec(spec, askedAt),
  subjectOf: ({ reminderId }) => reminderId,
  isPrivate: ({ spec }) => Boolean(spec.private),
  dueAt: ({ spec, askedAt }) => spec.schedules.find(({ first }) => first > askedAt)?.first,

  resultOf: ({ spec, askedAt, before }) => ({ spec, position: { ...before.position, firedThrough: askedAt } }),
  async edit(workspace, asker, input, patch) {
    return { ...input, spec: await patchSpec(workspace, asker, update.resultOf(input), patch), askedAt: asker.at };
  },
};
