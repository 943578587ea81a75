// The two ways to stop getting a reminder: cancel it for everyone, or leave it.
import { z } from "zod";
import type { Applying, CardKind } from "../../actions/action.ts";
import { InputError } from "../../messages/input-error.ts";
import type { MessageKey } from "../../messages/message.ts";
import { tell } from "../../outbox/posts.ts";
import { oneLine } from "../../plumbing/text.ts";
import { calendarsFor } from "../calendars.ts";
import { findVisible, type Right, requireRight } from "../permissions.ts";
import type { Reminder } from "../rows.ts";
import { withoutCoOwners } from "../spec.ts";
import { timelineSchema } from "../timeline/position.ts";
import { audienceWords } from "../words/audience-words.ts";
import { summaryLine } from "../words/card-words.ts";
import { summarizeSpec } from "../words/for-model.ts";
import { cancelSeries, lockSeries, removeRecipient } from "./series.ts";

const input = timelineSchema.extend({ reminderId: z.string(), askerName: z.string().optional() });

type StopKind = CardKind<z.output<typeof input>, string>;

function stopping(
  name: Right,
  words: StopKind["words"] & { ends: MessageKey },
  stop: (applying: Applying, current: Reminder, askerName?: string) => Promise<unknown>,
): StopKind {
  return {
    name,
    input,
    words,
    async prepare(workspace, { scope, person }, id) {
      const { spec, position } = await findVisible(workspace, scope, id);
      return { reminderId: id, spec, position, askerName: person.name };
    },
    authorize: (workspace, scope, { reminderId }) => requireRight(workspace, scope, reminderId, name),
    async apply(applying, { reminderId, spec, askerName }) {
      const current = await lockSeries(applying, reminderId);
      if (current.spec.owner.id !== spec.owner.id) throw new InputError("reminder.changedMeanwhile");
      await stop(applying, current, askerName);
    },
    async describe(workspace, timeline, card) {
      const { spec } = timeline;
      return {
        text: spec.content,
        lines: [summaryLine(timeline, await calendarsFor(workspace, spec), card)],
        notes: [audienceWords(spec, card.t, card.asker, card.place), card.t(words.ends)],
      };
    },
    summarize: ({ spec, position }) => summarizeSpec(spec, position.firedThrough),
    subjectOf: ({ reminderId }) => reminderId,
    isPrivate: ({ spec }) => Boolean(spec.private),
  };
}

export const cancel = stopping(
  "cancel",
  { question: "cancel.question", confirmed: "cancel.confirmed", ends: "cancel.ends" },
  cancelAndTell,
);

export const leave = stopping(
  "leave",
  { question: "leave.question", confirmed: "leave.confirmed", ends: "leave.ends" },
  leaveSeries,
);

async function cancelAndTell(applying: Applying, current: Reminder, name?: string): Promise<void> {
  const { owner, content } = current.spec;
  await cancelSeries(applying, current, { key: "since.cancelled" });
  if (applying.user === owner.id || name === undefined) return;
  await tell(applying.tx, owner.id, { key: "cancel.notice", values: { name, content: oneLine(content, 200) } });
}

/** Takes someone off a reminder, as a recipient and as a co-owner. */
export async function leaveSeries(applying: Applying, current: Reminder): Promise<void> {
  const { tx, user } = applying;
  const { owner, content, recipients, coOwners = [] } = current.spec;
  const name = [...recipients, ...coOwners].find(({ id }) => id === user)?.name;
  if (name === undefined) throw new InputError("leave.already");
  const spec = withoutCoOwners(current.spec, [user]);
  await removeRecipient(applying, { ...current, spec }, user, {
    key: "since.declined",
    values: { name },
  });
  if (user === owner.id) return;
  // The owner is counting on it.
  await tell(tx, owner.id, { key: "leave.notice", values: { name, content: oneLine(content, 200) } });
}
