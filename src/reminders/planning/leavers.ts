// What a private channel's reminder is changed to say must reach nobody outside it whom its card doesn't name.
import { isDeepStrictEqual } from "node:util";
import { type Directory, named, type Person } from "../../people/directory.ts";
import { channelOf, manages, peopleOf, type ReminderSpec, receives, withoutCoOwners } from "../spec.ts";

/**
 * Of those who aren't in its channel, a co-owner is taken off, and a recipient gets it by DM. An owner would see a new
 * text or place on Home, so the co-owner who gives it one takes it over.
 */
export async function allowForLeavers(
  directory: Directory,
  asker: Person,
  before: ReminderSpec,
  after: ReminderSpec,
): Promise<ReminderSpec> {
  const channel = channelOf(after);
  const others = peopleOf(after).filter((id) => id !== asker.id);
  if (!channel || others.length === 0 || !(await directory.isPrivate(channel))) return after;
  const members = await directory.members(channel);
  // A channel always has the bot in it, so an empty answer is no answer.
  const outside = others.filter((id) => members.size > 0 && !members.has(id));
  // Naming an outsider to look after it is refused later, by name.
  const leavers = outside.filter((id) => manages(before, id));

  const { id: owner } = after.owner;
  const isNews = after.content !== before.content || !isDeepStrictEqual(after.place, before.place);
  const hasOwnerLeft = owner === before.owner.id && leavers.includes(owner) && !receives(after, owner);
  const takesOver = isNews && hasOwnerLeft && manages(after, asker.id);
  return {
    ...withoutCoOwners(after, takesOver ? [...leavers, asker.id] : leavers),
    owner: takesOver ? named(asker) : after.owner,
    // A channel's own post goes on when its owner has left.
    recipients: after.recipients.map((it) => (it.id !== owner && outside.includes(it.id) ? { ...it, byDm: true } : it)),
  };
}
