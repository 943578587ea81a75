import { z } from "zod";
import type { CardKind } from "../../../actions/action.ts";
import type { Db } from "../../../db/tables.ts";
import { InputError } from "../../../messages/input-error.ts";
import { HOUR } from "../../../plumbing/durations.ts";
import { groupBy } from "../../../plumbing/lists.ts";
import { oneLine } from "../../../plumbing/text.ts";
import { currentStatuses } from "../../occurrences/current.ts";
import { lastNudge, updateOccurrence } from "../../occurrences/occurrences.ts";
import { updateStatuses, usersOf } from "../../occurrences/statuses.ts";
import { findVisible, isKeptFrom, requireRight } from "../../permissions.ts";
import { namesOf } from "../../words/names.ts";
import { lockSeries } from "../series.ts";

const input = z.object({
  reminderId: z.string(),
  content: z.string(),
  private: z.boolean().optional(),
  waiting: z.array(z.object({ user_id: z.string(), name: z.string() })),
});

/** Those whom `user` can nudge now. Throws if there are none. */
async function findWaiting(db: Db, reminderId: string, user: string, now: number) {
  const current = await currentStatuses(db, [reminderId]);
  const waiting = current.filter(({ state, user_id }) => state === "waiting" && user_id !== user);
  if (waiting.length === 0) throw new InputError("nudge.nobody");
  const occurrences = [...new Set(waiting.map(({ occurrence_id }) => occurrence_id))];
  if (now - (await lastNudge(db, occurrences)) < HOUR) throw new InputError("nudge.tooSoon");
  return waiting;
}

/** Chases, once and by hand, those who are still waiting. It waits for their working time, and leaves a snooze alone. */
export const nudge: CardKind<z.output<typeof input>, string> = {
  name: "nudge",
  input,
  words: { question: "nudge.question", confirmed: "nudge.confirmed" },

  async prepare(workspace, { scope, at }, id) {
    const { spec } = await findVisible(workspace, scope, id);
    const statuses = await findWaiting(workspace.store.db, id, scope.user, at);
    const waiting = statuses.map(({ user_id, name }) => ({ user_id, name }));
    // The card says who is waiting, which a private channel keeps to itself.
    const isPrivate = spec.private || (await isKeptFrom(workspace, spec, scope.channel));
    return { reminderId: id, content: spec.content, private: isPrivate, waiting };
  },
  authorize: (workspace, scope, { reminderId }) => requireRight(workspace, scope, reminderId, "update"),
  async apply(applying, { reminderId, waiting: named }) {
    const { tx, user } = applying;
    await lockSeries(applying, reminderId);
    // A card may have waited into the next occurrence, and must ping nobody whom it didn't name.
    const waiting = (await findWaiting(tx.db, reminderId, user, tx.now)).filter((status) =>
      named.some(({ user_id }) => user_id === status.user_id),
    );
    if (waiting.length === 0) throw new InputError("nudge.nobody");
    for (const [id, statuses] of groupBy(waiting, ({ occurrence_id }) => occurrence_id)) {
      await updateOccurrence(tx.db, id, { nudged_at: tx.now });
      await updateStatuses(tx, id, usersOf(statuses), { wake_at: tx.now });
    }
    tx.wakes.add("scheduler");
  },

  describe: async (_, { content, waiting }, { t }) => ({
    text: content,
    lines: [t("progress.waiting", { names: namesOf(waiting, t) })],
    notes: [t("nudge.once")],
  }),
  summarize: ({ content, waiting }) => ({ content: oneLine(content, 300), nudges: waiting.length }),
  subjectOf: ({ reminderId }) => reminderId,
  isPrivate: (nudging) => Boolean(nudging.private),
};
