import { z } from "zod";
import type { Tx } from "../../db/store.ts";
import { InputError } from "../../messages/input-error.ts";
import { findNote } from "../../notes/queries.ts";
import { isDm, type Place, placeSchema } from "../../place.ts";
import { newId } from "../../plumbing/ids.ts";
import { calendarsFor } from "../calendars.ts";
import { requireChannels, requireInChannel } from "../permissions.ts";
import { draftReminder, type WantedReminder } from "../planning/draft.ts";
import { patchSpec } from "../planning/patch.ts";
import { countActive, lockReminder, saveReminder } from "../queries.ts";
import { type ReminderSpec, repeats, specSchema } from "../spec.ts";
import { newTimeline } from "../timeline/after-change.ts";
import { comingTimes } from "../timeline/timeline.ts";
import { describeComing, otherReadingLabel } from "../words/card-words.ts";
import { summarizeSpec } from "../words/for-model.ts";
import type { EditableKind } from "./editable.ts";

const MAX_ACTIVE = 1000;

const input = z.object({
  reminderId: z.string(),
  spec: specSchema,
  askedAt: z.number(),
  otherSchedules: specSchema.shape.schedules.optional(),
  /** For a repeat that was asked for in a thread: its channel, or once switched there, the thread again. */
  otherPlace: placeSchema.optional(),
});

/** Refuses a reminder past its owner's limit, or one whose file is gone. */
export async function checkRoom({ db }: Tx, { owner, note }: ReminderSpec, alongside = 0): Promise<void> {
  if ((await countActive(db, owner.id)) + alongside >= MAX_ACTIVE) {
    throw new InputError("reminder.tooMany", { most: MAX_ACTIVE });
  }
  if (note && !(await findNote(db, note.space, note.path))) throw new InputError("note.missing", { path: note.path });
}

/** A repeat would bury its thread in replies. */
function channelInstead(spec: ReminderSpec): Place | undefined {
  const { place, recipients, untilDone, unlessReplied } = spec;
  const isInThread = place?.threadTs && !isDm(place.channel) && recipients.some(({ byDm }) => !byDm);
  return isInThread && repeats(spec) && !untilDone && !unlessReplied ? { channel: place.channel } : undefined;
}

/** A form chooses `id` when it opens, so that a double click sets one reminder. */
export const set: EditableKind<z.output<typeof input>, WantedReminder & { id?: string }> = {
  name: "set",
  input,
  words: {
    question: "set.question",
    confirmed: "set.confirmed",
    creates: { question: "set.questionMany", confirmed: "set.confirmedMany", nothing: "set.nothing" },
  },

  async prepare(workspace, asker, { id = newId(), ...wanted }) {
    const draft = await draftReminder(workspace, asker, wanted);
    const otherPlace = draft.otherSchedules || asker.person.isGuest ? undefined : channelInstead(draft.spec);
    return { reminderId: id, askedAt: asker.at, ...draft, otherPlace };
  },
  async authorize(workspace, scope, { spec }) {
    await requireChannels(workspace, scope, spec, true);
    await requireInChannel(workspace, spec, spec.coOwners ?? []);
  },
  check: (tx, { spec }, alongside) => checkRoom(tx, spec, alongside),

  async apply({ tx, calendars }, { reminderId, spec, askedAt }) {
    if (await lockReminder(tx, reminderId)) return;
    await checkRoom(tx, spec);
    const timeline = newTimeline(spec, askedAt, tx.now);
    const calendarOf = await calendarsFor({ tx, calendars }, spec);
    if (comingTimes(timeline, calendarOf).length === 0) throw new InputError("reminder.timePassed");
    await saveReminder(tx, { id: reminderId, ...timeline, revision: 0, state: "active" }, calendarOf);
  },

  async describe(workspace, { spec, askedAt, otherSchedules, otherPlace }, card) {
    const timeline = newTimeline(spec, askedAt, card.confirmedAt ?? askedAt);
    return {
      ...describeComing(timeline, await calendarsFor(workspace, spec), card),
      alternative: otherSchedules
        ? otherReadingLabel(otherSchedules[0], spec.schedules[0], card.t)
        : otherPlace && card.t(otherPlace.threadTs ? "card.threadInstead" : "card.channelInstead"),
    };
  },
  summarize: ({ spec }) => summarizeSpec(spec),
  subjectOf: ({ reminderId }) => reminderId,
  isPrivate: ({ spec }) => Boolean(spec.private),
  dueAt: ({ spec }) => Math.min(...spec.schedules.map(({ first }) => first)),

  alternative({ spec, otherSchedules, otherPlace, ...rest }) {
    if (otherSchedules)
      return { ...rest, spec: { ...spec, schedules: otherSchedules }, otherSchedules: spec.schedules };
    return otherPlace && { ...rest, spec: { ...spec, place: otherPlace }, otherPlace: spec.place };
  },
  resultOf: ({ spec, askedAt }) => newTimeline(spec, askedAt, askedAt),
  async edit(workspace, asker, before, patch) {
    const keepsTime = !patch.when && patch.repeat === undefined && patch.until === undefined;
    // A card whose time has passed can still have its text put right.
    const askedAt = keepsTime ? before.askedAt : asker.at;
    const spec = await patchSpec(workspace, { ...asker, at: askedAt }, set.resultOf(before), patch);
    const keepsAudience = !patch.people && patch.channel === undefined;
    const otherSchedules = keepsTime && keepsAudience ? before.otherSchedules : undefined;
    return {
      ...before,
      spec,
      askedAt,
      otherSchedules,
      otherPlace: keepsAudience && repeats(spec) ? before.otherPlace : undefined,
    };
  },
};
