// What becomes of reminders when someone leaves the workspace or a channel.
import type { Applying } from "../actions/action.ts";
import type { Workspace } from "../actions/workspace.ts";
import { audit } from "../db/audit.ts";
import { tell } from "../outbox/posts.ts";
import type { Named } from "../people/directory.ts";
import { oneLine } from "../plumbing/text.ts";
import { reportAfterAnswer } from "./actions/answers/answering.ts";
import { endUnfinished, removeRecipient } from "./actions/series.ts";
import { lockInvolving, saveRevision } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { isPersonal, receives, recipientOf } from "./spec.ts";

/** Nobody waits for someone whose account is closed: they aren't chased or counted, and their turns close up. */
export function dropClosedAccount({ store, calendars }: Workspace, person: Named): Promise<void> {
  return store.transaction(async (tx) => {
    const isOnIt = ({ spec }: Reminder) => receives(spec, person.id) && !isPersonal(spec);
    for (const reminder of await lockInvolving(tx, person.id, isOnIt))
      await dropFrom({ tx, user: person.id, calendars }, reminder, person);
  });
}

async function dropFrom(applying: Applying, reminder: Reminder, { id: user, name }: Named): Promise<void> {
  const { id, spec, state } = reminder;
  const isNamed = !recipientOf(spec, user)?.inGroup;
  // Slack keeps a group's list itself, and a reminder for them alone is left for its owner to deal with.
  const isTakenOff = state === "active" && (spec.rotates || (isNamed && spec.recipients.length > 1));
  const ended = await endUnfinished(applying, reminder, [user]);
  const isNews = isTakenOff || (ended.length > 0 && isNamed);
  const values = { name, content: oneLine(spec.content, 200) };
  if (isNews && spec.owner.id !== user)
    await tell(applying.tx, spec.owner.id, { key: "recipient.accountClosed", values });
  for (const occurrence of ended) await reportAfterAnswer(applying, reminder, occurrence);
  if (!isTakenOff) return isNamed ? undefined : forgetMember(applying, reminder, user);
  await removeRecipient(applying, reminder, user, { key: "since.changed" });
  await audit(applying.tx, { action: "leave", subject: id, user });
}

/** Slack may go on listing them in the group. They are then looked up as a newcomer is, and so left out. */
async function forgetMember(applying: Applying, reminder: Reminder, user: string): Promise<void> {
  const recipients = reminder.spec.recipients.filter(({ id }) => id !== user);
  if (reminder.state === "active")
    await saveRevision(applying, { ...reminder, spec: { ...reminder.spec, recipients } });
}

/** Someone who has left a channel gets its threads' reminders by DM from then on. A post for the channel goes on. */
export function rerouteToDm({ store, calendars }: Workspace, user: string, channel: string): Promise<void> {
  return store.transaction(async (tx) => {
    const comesThere = ({ spec }: Reminder) =>
      spec.place?.channel === channel && spec.place.threadTs && receives(spec, user);
    for (const { spec, ...rest } of await lockInvolving(tx, user, comesThere)) {
      const recipients = spec.recipients.map((it) => (it.id === user ? { ...it, byDm: true } : it));
      await saveRevision({ tx, calendars }, { ...rest, spec: { ...spec, recipients } });
    }
  });
}
