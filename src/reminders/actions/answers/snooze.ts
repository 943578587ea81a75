import { z } from "zod";
import type { CardKind } from "../../../actions/action.ts";
import type { Asker } from "../../../actions/workspace.ts";
import type { Db } from "../../../db/tables.ts";
import { InputError } from "../../../messages/input-error.ts";
import { named, namedSchema } from "../../../people/directory.ts";
import { MINUTE } from "../../../plumbing/durations.ts";
import { oneLine } from "../../../plumbing/text.ts";
import { planSchedule } from "../../../time/schedule.ts";
import type { When } from "../../../time/when/when.ts";
import { type Copy, findCopy } from "../../occurrences/copies.ts";
import { latestDelivery, redrawCopies } from "../../occurrences/deliveries.ts";
import { findOccurrence } from "../../occurrences/occurrences.ts";
import { latestStatus, updateStatuses } from "../../occurrences/statuses.ts";
import { findVisible } from "../../permissions.ts";
import { timeContext } from "../../planning/time-context.ts";
import { longTime, timeToken } from "../../words/time-words.ts";
import { checkMayAnswer, clickedCopy, joinAnnouncement, lockForAnswer, unfinishedStatus } from "./answering.ts";

const input = z.object({
  reminderId: z.string(),
  occurrenceId: z.string(),
  content: z.string(),
  until: z.number(),
  zone: z.string(),
  /** For an announcement, which has no status for them yet. */
  joins: z.object({ person: namedSchema, deliveryId: z.string() }).optional(),
});

/** The copy that they replied under, or else their last. */
async function meantCopy(db: Db, { thread, person }: Asker, reminderId: string): Promise<Copy | undefined> {
  const delivery = thread && (await latestDelivery(db, thread.channel, thread));
  const above = delivery && (await findCopy(db, delivery.id));
  const isTheirs = above?.occurrence.isAnnouncement || above?.statuses.some(({ user_id }) => user_id === person.id);
  const isMeant = isTheirs && above?.occurrence.reminderId === reminderId;
  if (isMeant) return above;
  const last = (await latestStatus(db, reminderId, person.id))?.delivery_id;
  return last ? findCopy(db, last) : undefined;
}

/** Moves one occurrence, for one person. */
export const snooze: CardKind<
  z.output<typeof input>,
  { when: When } & ({ deliveryId: string } | { reminderId: string })
> = {
  name: "snooze",
  input,
  words: { question: "snooze.question", confirmed: "snooze.confirmed" },

  async prepare(workspace, asker, wanted) {
    const { db } = workspace.store;
    const seen = "reminderId" in wanted ? await findVisible(workspace, asker.scope, wanted.reminderId) : undefined;
    const copy = await ("deliveryId" in wanted
      ? clickedCopy(db, wanted.deliveryId)
      : meantCopy(db, asker, wanted.reminderId));
    if (!copy?.occurrence.hasArrived) throw new InputError("snooze.nothingYet");
    const { id, reminderId, content, isAnnouncement } = copy.occurrence;
    const joins = isAnnouncement ? { person: named(asker.person), deliveryId: copy.delivery.id } : undefined;
    const context = timeContext(asker, undefined, asker.person.zone ?? copy.delivery.zone);
    const { first, zone } = planSchedule({ when: wanted.when }, context);
    // A channel sees the reminder's text as it is now, and may never have seen the text that it came with.
    const shown = seen?.spec.content ?? content;
    return { reminderId, occurrenceId: id, content: shown, until: first, zone, joins };
  },
  async authorize({ store }, { user }, { occurrenceId }) {
    await checkMayAnswer(store.db, await findOccurrence(store.db, occurrenceId), user);
  },
  async apply(applying, { reminderId, occurrenceId, until, joins }) {
    const { tx, user } = applying;
    if ((await lockForAnswer(applying, reminderId)).state === "cancelled") throw new InputError("reminder.cancelled");
    const occurrence = joins && (await findOccurrence(tx.db, occurrenceId));
    if (joins && occurrence) await joinAnnouncement(applying, occurrence, joins.person, joins.deliveryId);
    const { state, wake_at } = await unfinishedStatus(tx.db, occurrenceId, user);
    const isSecondClick = state === "snoozed" && Math.abs(until - (wake_at ?? 0)) < MINUTE;
    if (isSecondClick) throw new InputError("snooze.already");
    await updateStatuses(tx, occurrenceId, [user], { state: "snoozed", wake_at: until });
    await redrawCopies(tx, [occurrenceId], { by: user, users: [user] });
  },

  describe: async (_, { content, until, zone }, { t }) => ({
    text: content,
    lines: [t("snooze.again", { time: longTime(until, zone, t) })],
    notes: [t("snooze.onlyYou"), timeToken(until, zone, t)],
  }),
  summarize: ({ content }) => ({ content: oneLine(content, 300) }),
  subjectOf: ({ reminderId }) => reminderId,
  dueAt: ({ until }) => until,
};
