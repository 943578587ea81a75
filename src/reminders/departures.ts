// What becomes of reminders when someone leaves the workspace or a channel.
import type { Workspace } from "../actions/workspace.ts";
import { audit } from "../db/audit.ts";
import { tell } from "../outbox/posts.ts";
import type { Named } from "../people/directory.ts";
import { oneLine } from "../plumbing/text.ts";
import { removeRecipient } from "./actions/series.ts";
import { lockInvolving, saveRevision } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { receives } from "./spec.ts";

/** The turns of someone whose account is closed would go to nobody, so they close up, and the owner is told. */
export function dropFromRotations({ store, calendars }: Workspace, { id: user, name }: Named): Promise<void> {
  return store.transaction(async (tx) => {
    const isOnIt = ({ state, spec }: Reminder) => state === "active" && spec.rotates && receives(spec, user);
    for (const reminder of await lockInvolving(tx, user, isOnIt)) {
      const { id, spec } = reminder;
      await removeRecipient({ tx, user, calendars }, reminder, user, { key: "since.changed" });
      await audit(tx, { action: "leave", subject: id, user });
      const values = { name, content: oneLine(spec.content, 200) };
      if (spec.owner.id !== user) await tell(tx, spec.owner.id, { key: "rotation.accountClosed", values });
    }
  });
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
