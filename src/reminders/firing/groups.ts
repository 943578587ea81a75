// A group means its members at each delivery, so a reminder for one asks Slack first and fires afterwards.

import pLimit from "p-limit";
import type { Workspace } from "../../actions/workspace.ts";
import type { Tx } from "../../db/store.ts";
import type { Log } from "../../log.ts";
import { InputError } from "../../messages/input-error.ts";
import type { Directory } from "../../people/directory.ts";
import { MINUTE, SECOND } from "../../plumbing/durations.ts";
import { calendarsFor } from "../calendars.ts";
import { withMembers } from "../planning/members.ts";
import { findReminders, lockRow, saveReminder, updateRow } from "../queries.ts";
import { type Reminder, toReminder } from "../rows.ts";
import type { ReminderSpec } from "../spec.ts";
import { idsWithGroups } from "./due.ts";
import { fire, planFiring } from "./fire.ts";
import { fireRows } from "./fire-rows.ts";

const AT_ONCE = 8;
const RETRY_AFTER = 5 * SECOND;
/** After this long without an answer, it goes to the members as they last were. */
const PATIENCE = 2 * MINUTE;

/** Several reminders for one group share one look-up. */
function askingOnce(directory: Directory): (id: string) => Promise<string[]> {
  const answers = new Map<string, Promise<string[]>>();
  return (id) => {
    const answer = answers.get(id) ?? directory.groupMembers(id);
    answers.set(id, answer);
    return answer;
  };
}

export async function fireGroupReminders(workspace: Workspace, log: Log): Promise<void> {
  const { store, directory, calendars } = workspace;
  const membersOf = askingOnce(directory);
  await pLimit(AT_ONCE).map(await idsWithGroups(store.db, store.now()), async (id) => {
    const [seen] = await findReminders(store.db, [id]);
    let isWorthRetrying = false;
    const spec = await (seen && withMembers(workspace, seen.spec, membersOf))?.catch((error) => {
      log.warn({ err: error, reminder: id }, "can't read a group's members");
      isWorthRetrying = !(error instanceof InputError);
    });
    await store.transaction(async (tx) => {
      const row = await lockRow(tx, id);
      if (!row || (row.next_at ?? Infinity) > tx.now) return;
      // It was changed meanwhile, so the next tick reads its groups again.
      if (seen && row.revision !== seen.revision) return;
      if (isWorthRetrying && tx.now - (row.due_at ?? 0) < PATIENCE)
        return updateRow(tx.db, id, { next_at: tx.now + RETRY_AFTER });
      const fresh = spec && (await saveMembers(workspace, tx, toReminder(row), spec));
      await fireRows(tx, [fresh || row], calendars, log);
    });
  });
}

async function saveMembers({ calendars }: Workspace, tx: Tx, reminder: Reminder, spec: ReminderSpec) {
  return saveReminder(tx, { ...reminder, spec }, await calendarsFor({ tx, calendars }, spec));
}

/**
 * Stores a group's members when Slack says that they have changed. Firing reads them again, but by then Home has been
 * out of date, and the time has passed for a newcomer in a zone further east.
 */
export async function followGroup(workspace: Workspace, group: string): Promise<void> {
  const { store, directory, calendars } = workspace;
  const membersOf = askingOnce(directory);
  for (const seen of await findReminders(store.db, await idsWithGroups(store.db))) {
    if (!seen.spec.groups?.some(({ id }) => id === group)) continue;
    const spec = await withMembers(workspace, seen.spec, membersOf);
    await store.transaction(async (tx) => {
      const row = await lockRow(tx, seen.id);
      if (row?.revision !== seen.revision || (row.next_at ?? 0) <= tx.now) return;
      const current = toReminder(row);
      // A newcomer must not get what came before they joined.
      const firing = planFiring(current, await calendarsFor({ tx, calendars }, current.spec), tx.now);
      await fire(tx, [firing]);
      await saveMembers(workspace, tx, firing.reminder, spec);
    });
  }
}
