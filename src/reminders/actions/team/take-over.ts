import type { CardKind } from "../../../actions/action.ts";
import { named, type Person } from "../../../people/directory.ts";
import { isDm } from "../../../place.ts";
import { findVisible, requireChannels, requireRight } from "../../permissions.ts";
import { type ReminderSpec, receives, recipientOf, withoutCoOwners } from "../../spec.ts";
import { applyUpdate, type Update, update, updateSchema } from "../update.ts";

/** The heir becomes the owner, and stands in for the old one as a recipient too. */
function inheritedBy(heir: Person, spec: ReminderSpec): ReminderSpec {
  const asRecipient = recipientOf(spec, spec.owner.id);
  // The old owner's DM went with them, and so did its files.
  const note = spec.note && !isDm(spec.note.space) ? spec.note : undefined;
  const place = spec.place && !isDm(spec.place.channel) ? spec.place : undefined;
  const recipients = spec.recipients.filter((person) => person !== asRecipient);
  if (asRecipient && !receives(spec, heir.id)) recipients.push({ ...named(heir), byDm: !place });
  return { ...withoutCoOwners(spec, [heir.id]), owner: named(heir), place, note, recipients };
}

export const takeOver: CardKind<Update, string> = {
  name: "take-over",
  input: updateSchema,
  words: { question: "takeOver.question", confirmed: "takeOver.confirmed" },

  async prepare(workspace, { scope, person, at }, id) {
    const { spec, position, revision } = await findVisible(workspace, scope, id);
    return { reminderId: id, revision, before: { spec, position }, spec: inheritedBy(person, spec), askedAt: at };
  },
  async authorize(workspace, scope, { reminderId, spec }) {
    await requireRight(workspace, scope, reminderId, "take-over");
    await requireChannels(workspace, scope, spec);
  },
  apply: applyUpdate,

  async describe(workspace, input, card) {
    const asInherited = { ...input, before: { ...input.before, spec: input.spec } };
    return { ...(await update.describe(workspace, asInherited, card)), before: undefined };
  },
  summarize: update.summarize,
  subjectOf: update.subjectOf,
  isPrivate: update.isPrivate,
};
