// A co-owner who has left a private channel would go on reading what its reminder is changed to say.
import type { Workspace } from "../actions/workspace.ts";
import type { Directory } from "../people/directory.ts";
import type { Scope } from "../place.ts";
import { findReminders, lockInvolving, remindersInvolving, saveRevision } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { channelOf, type ReminderSpec, withoutCoOwners } from "./spec.ts";

/** The channel of a reminder that `user` co-owns. */
function coOwnedIn(spec: ReminderSpec, user: string): string | undefined {
  return spec.coOwners?.some(({ id }) => id === user) ? channelOf(spec) : undefined;
}

/** Takes someone who has left a private channel off the reminders that they co-own there. */
export async function dropCoOwner({ store, calendars, directory }: Workspace, user: string, channel: string) {
  const reminders = await findReminders(store.db, await remindersInvolving(store.db, user));
  const isThere = ({ spec }: Reminder) => coOwnedIn(spec, user) === channel;
  if (!reminders.some(isThere) || !(await directory.isPrivate(channel))) return;
  await store.transaction(async (tx) => {
    for (const reminder of await lockInvolving(tx, user, isThere))
      await saveRevision({ tx, calendars }, { ...reminder, spec: withoutCoOwners(reminder.spec, [user]) });
  });
}

/**
 * Slack's event for leaving can be missed, so reminders pass through here before anyone is shown them.
 * They come back without this person as a co-owner, unless Slack vouches for them. Others cost no look-up.
 */
export async function checkCoOwner(workspace: Workspace, scope: Scope, reminders: Reminder[]): Promise<Reminder[]> {
  const { user } = scope;
  const barred = new Set<string | undefined>();
  const channels = new Set(reminders.flatMap(({ spec }) => coOwnedIn(spec, user) ?? []));
  await Promise.all(
    [...channels].map(async (channel) => {
      if (channel === scope.channel) return;
      const canRead = await mayRead(workspace.directory, channel, user).catch(() => undefined);
      if (!canRead) barred.add(channel);
      if (canRead === false) await dropCoOwner(workspace, user, channel);
    }),
  );
  return reminders.map((it) =>
    barred.has(coOwnedIn(it.spec, user)) ? { ...it, spec: withoutCoOwners(it.spec, [user]) } : it,
  );
}

/** Undefined if Slack won't say. */
async function mayRead(directory: Directory, channel: string, user: string): Promise<boolean | undefined> {
  return !(await directory.isPrivate(channel)) || directory.hasMember(channel, user);
}
