// A busy person's past runs to tens of thousands of rows. Erased in one transaction, it would hold up everyone else.
import { setImmediate as nextLoop } from "node:timers/promises";
import { sql } from "kysely";
import { forgetConversations, threadsMentioning } from "../conversation/history/forgetting.ts";
import { dropMedia } from "../conversation/history/media.ts";
import type { Store } from "../db/store.ts";
import type { Db } from "../db/tables.ts";
import { inSlices } from "./slices.ts";

const ROWS_PER_STEP = 20;

/** Takes a person's id off some or all of the record of what was done. Returns how many rows that changed. */
export async function anonymize(db: Db, user: string, limit = Number.MAX_SAFE_INTEGER): Promise<number> {
  const theirs = (table: "audit" | "model_calls") =>
    db.selectFrom(table).select("seq").where("user_id", "=", user).limit(limit);
  const results = [
    await db
      .updateTable("audit")
      .set({ user_id: null, subject: sql`replace(subject, ${user}, '')` })
      .where("seq", "in", theirs("audit"))
      .executeTakeFirstOrThrow(),
    await db
      .updateTable("model_calls")
      .set({ user_id: null })
      .where("seq", "in", theirs("model_calls"))
      .executeTakeFirstOrThrow(),
  ];
  return results.reduce((sum, { numUpdatedRows }) => sum + Number(numUpdatedRows), 0);
}

/** Erases the bulk of someone's past, in slices. What it leaves is still consistent, should the rest never follow. */
export async function sweepPast(store: Store, user: string): Promise<void> {
  const reminders = await store.db.selectFrom("reminders").select("id").where("owner", "=", user).execute();
  await inSlices(store, async ({ db }) => {
    const reminder = reminders.at(-1);
    if (!reminder) return "done";
    // The latest stays, since it shows who is still counting on the reminder.
    const earlier = db
      .selectFrom("occurrences")
      .select("id")
      .where("reminder_id", "=", reminder.id)
      .orderBy("due_at", "desc")
      .limit(1)
      .offset(1);
    const { numDeletedRows } = await db.deleteFrom("occurrences").where("id", "in", earlier).executeTakeFirstOrThrow();
    if (numDeletedRows === 0n) reminders.pop();
    return "more";
  });

  const threads = await threadsMentioning(store.db, user);
  for (const thread of threads) {
    await dropMedia(store.db, thread);
    await nextLoop();
  }
  await inSlices(store, async ({ db }) => {
    await forgetConversations(db, threads.splice(-1));
    return threads.length > 0 ? "more" : "done";
  });
  await inSlices(store, async ({ db }) => ((await anonymize(db, user, ROWS_PER_STEP)) > 0 ? "more" : "done"));
}
