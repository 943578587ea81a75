import type { Workspace } from "../actions/workspace.ts";
import { InputError } from "../messages/input-error.ts";
import { isDm, type Scope } from "../place.ts";
import { checkCoOwner } from "./co-owners.ts";
import { findReminders } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { channelOf, manages, postsIn, type ReminderSpec, receives } from "./spec.ts";

/** A channel sees what was set or is posted there, never private ones. Alone, people see what they own or receive. */
export function canSee(spec: ReminderSpec, { user, channel }: Scope): boolean {
  if (channel) return spec.askedIn === channel || postsIn(spec) === channel;
  return manages(spec, user) || receives(spec, user);
}

/** Whether it lives in a private channel other than `reader`, a channel that sees it only because it was set there. */
export async function isKeptFrom({ directory }: Workspace, spec: ReminderSpec, reader: string | undefined) {
  const channel = channelOf(spec);
  if (!reader || !channel || channel === reader) return false;
  return directory.isPrivate(channel).catch(() => true);
}

/** One answer for hidden and for missing reminders, so that a guessed id reveals nothing. */
export async function findVisible(workspace: Workspace, scope: Scope, id: string): Promise<Reminder> {
  const [reminder] = await checkCoOwner(workspace, scope, await findReminders(workspace.store.db, [id]));
  if (!reminder || reminder.state === "cancelled" || !canSee(reminder.spec, scope)) {
    throw new InputError("reminder.notVisible");
  }
  return reminder;
}

export async function ownerHasLeft({ directory }: Workspace, { owner }: ReminderSpec): Promise<boolean> {
  return (await directory.person(owner.id))?.standing === "deactivated";
}

export type Right = "update" | "cancel" | "take-over" | "leave";

/** What someone may do to a reminder that they can see. */
export function rightsOf(
  spec: ReminderSpec,
  user: { id: string; isAdmin?: boolean; isGuest?: boolean },
  ownerLeft: boolean,
): Right[] {
  const hasOthers = spec.recipients.some(({ id }) => id !== spec.owner.id);
  const rights: Record<Right, unknown> = {
    leave: receives(spec, user.id) && hasOthers,
    update: manages(spec, user.id),
    cancel: manages(spec, user.id) || ownerLeft || (user.isAdmin && channelOf(spec)),
    "take-over": ownerLeft && !user.isGuest,
  };
  return (Object.keys(rights) as Right[]).filter((right) => rights[right]);
}

const REFUSALS = {
  update: "refused.update",
  cancel: "refused.cancel",
  "take-over": "refused.takeOver",
  leave: "refused.leave",
} as const;

/** The permission check behind tools, buttons, commands and the Home tab alike. */
export async function requireRight(workspace: Workspace, scope: Scope, id: string, right: Right): Promise<void> {
  const { spec } = await findVisible(workspace, scope, id);
  // Most rights need no look-up.
  if (rightsOf(spec, { id: scope.user }, false).includes(right)) return;
  const [person, ownerLeft] = await Promise.all([
    workspace.directory.person(scope.user),
    ownerHasLeft(workspace, spec),
  ]);
  if (!person || !rightsOf(spec, person, ownerLeft).includes(right)) {
    throw new InputError(REFUSALS[right], { owner: spec.owner.name });
  }
}

/** Whoever decides what a reminder says in a channel, or has it show a channel's file, must be in that channel now. */
export async function requireChannels({ directory }: Workspace, scope: Scope, spec: ReminderSpec, file = false) {
  const channels = new Set([postsIn(spec), file ? spec.note?.space : undefined]);
  for (const channel of channels) {
    if (!channel || isDm(channel)) continue;
    // Learnt now, so that firing needs no look-up. Nothing here depends on the answer.
    void directory.isPrivate(channel).catch(() => {});
    // Whoever speaks or clicks in a channel is in that channel.
    if (channel === scope.channel) continue;
    if (!(await directory.members(channel)).has(scope.user)) throw new InputError("channel.left");
  }
}

/** Someone who is to look after a reminder will read its text and its channel's name, so they must be in that channel. */
export async function requireInChannel(
  { directory }: Workspace,
  spec: ReminderSpec,
  people: { id: string; name: string }[],
) {
  const channel = channelOf(spec);
  if (people.length === 0 || !channel) return;
  const members = await directory.members(channel);
  const outside = people.find(({ id }) => !members.has(id));
  if (outside) throw new InputError("owner.notInChannel", { name: outside.name });
}
