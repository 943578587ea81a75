import { sql } from "kysely";
import type { ActionKind, Applying } from "../actions/action.ts";
import { abandonedCards } from "../actions/executions.ts";
import { perform } from "../actions/perform.ts";
import type { Asker, Workspace } from "../actions/workspace.ts";
import { forgetConversations, threadsMentioning } from "../conversation/history/forgetting.ts";
import { audit } from "../db/audit.ts";
import { IDS_PER_QUERY } from "../db/statement-sizes.ts";
import type { Tx } from "../db/store.ts";
import type { Db } from "../db/tables.ts";
import { addPosts, tell } from "../outbox/posts.ts";
import { threadId } from "../place.ts";
import { inChunks } from "../plumbing/lists.ts";
import { catchUp } from "../queue/holding.ts";
import { removeRecipient } from "../reminders/actions/series.ts";
import { leaveSeries } from "../reminders/actions/stop.ts";
import { lockReminder, remindersInvolving } from "../reminders/queries.ts";
import { receives } from "../reminders/spec.ts";
import { remindersNaming, removeName } from "./names.ts";
import { anonymize, sweepPast } from "./sweep.ts";

/**
 * Deletes all that is one person's, and takes them off other people's reminders. Whoever that affects is told.
 * Apart from the two queues, every row is found through an index, so the cost follows that person's data.
 */
export async function erasePerson(workspace: Workspace, asker: Asker): Promise<void> {
  await sweepPast(workspace.store, asker.person.id);
  await perform(workspace, asker, erase, undefined);
}

const erase: ActionKind<{ name: string }, undefined> = {
  name: "erased",
  prepare: async (_, { person }) => ({ name: person.name }),
  async authorize() {},
  async apply(applying, { name }) {
    const { tx, user } = applying;
    const affected = await deleteReminders(tx, user);
    const naming = await remindersNaming(tx.db, user);
    await leaveReminders(applying);
    await forgetThreads(tx.db, user);
    const redraws = await abandonedCards(tx, user);
    await deleteRows(tx.db, user);
    await addPosts(tx, redraws);
    await anonymize(tx.db, user);
    await removeName(tx.db, { id: user, name }, naming);
    // Their text is what they asked to have erased, so the notice doesn't quote it.
    await tell(tx, affected, { key: "erase.notice", values: { name } });
    await audit(tx, { action: "erased", subject: "a person" });
  },
  // The trail must not say who it was.
  subjectOf: () => undefined,
};

/** The reminders that are still to come, or that someone has yet to finish. */
function unfinished(db: Db) {
  const open = sql<boolean>`(select 1 from recipient_statuses
    where reminder_id = reminders.id and state in ('waiting', 'snoozed') limit 1) is not null`;
  return db.selectFrom("reminders").where((eb) => eb("state", "=", "active").or(open));
}

/** Returns the other people who were still to get one of them. */
async function deleteReminders(tx: Tx, user: string): Promise<string[]> {
  const { db } = tx;
  const owned = db.selectFrom("reminders").select("id").where("owner", "=", user);
  for (const { changed_at } of await owned.select("changed_at").orderBy("id").forUpdate().execute())
    await catchUp(tx, changed_at);
  const others = await db
    .selectFrom("reminder_people")
    .select("user_id")
    .distinct()
    .where("reminder_id", "in", unfinished(db).select("id").where("owner", "=", user))
    .where("user_id", "<>", user)
    .execute();
  // Someone else's card holds a copy of a reminder that they snooze or leave.
  const quoting = db.selectFrom("proposals").select("card_id").where("subject", "in", owned);
  await db.deleteFrom("cards").where("id", "in", quoting).execute();
  await db.deleteFrom("reminders").where("owner", "=", user).execute();
  return others.map((row) => row.user_id);
}

async function leaveReminders(applying: Applying): Promise<void> {
  const { tx, user } = applying;
  for (const id of await remindersInvolving(tx.db, user)) {
    const reminder = await lockReminder(tx, id);
    if (!reminder || reminder.state === "cancelled") continue;
    const isLive = await unfinished(tx.db).select("id").where("id", "=", id).executeTakeFirst();
    if (isLive) await leaveSeries(applying, reminder);
    else if (receives(reminder.spec, user)) await removeRecipient(applying, reminder, user, { key: "since.changed" });
  }
}

/** A history goes whole, since later answers may quote what they said. */
async function forgetThreads(db: Db, user: string): Promise<void> {
  const mentioning = await threadsMentioning(db, user);
  for (const ids of inChunks(mentioning, IDS_PER_QUERY)) await forgetConversations(db, ids);
  const listening = await db
    .updateTable("threads")
    .set({ listening_to: null })
    .where("listening_to", "=", user)
    .returning("id")
    .execute();
  // Their commands, and their tasks that answer by DM, have threads that are named after them.
  const known = [threadId(user, "commands"), ...mentioning, ...listening.map(({ id }) => id)];
  const own = known.filter((id) => id.startsWith(threadId(user, "")));
  for (const ids of inChunks(own, IDS_PER_QUERY)) await db.deleteFrom("threads").where("id", "in", ids).execute();
}

async function deleteRows(db: Db, user: string): Promise<void> {
  const statements = [
    db.deleteFrom("inbox").where("user_id", "=", user),
    db.deleteFrom("outbox").where("user_id", "=", user),
    db.deleteFrom("cards").where("asker", "=", user),
    db.deleteFrom("reminder_people").where("user_id", "=", user),
    db.deleteFrom("recipient_statuses").where("user_id", "=", user),
    db.deleteFrom("notes").where("space", "=", user),
    db.deleteFrom("note_edits").where("user_id", "=", user),
    db.deleteFrom("people").where("id", "=", user),
  ];
  for (const statement of statements) await statement.execute();
}
