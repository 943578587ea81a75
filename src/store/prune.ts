import { setImmediate as nextLoop } from "node:timers/promises";
import { type RawBuilder, sql } from "kysely";
import { DAY } from "../durations.ts";
import type { Store } from "./store.ts";
import type { Tables } from "./tables.ts";

const KEEP_FINISHED = 30 * DAY;
const KEEP_AUDIT = 90 * DAY;
/** Longer than Slack goes on redelivering an event, and than a card stays open to edits. */
const KEEP_RECEIVED = 3 * DAY;
const BATCH = 500;

/** Deletes what is finished and old, in batches small enough that no reminder waits for it. */
export async function prune({ db, now }: Store, historyDays: number): Promise<void> {
  const finishedBefore = now() - KEEP_FINISHED;
  const isNotSnoozed = (column: string, id: string) =>
    sql`not exists (select 1 from receipts where ${sql.ref(column)} = ${sql.ref(id)} and wake_at is not null)`;
  const rules: [table: keyof Tables, key: string, condition: RawBuilder<unknown>][] = [
    ["threads", "id", sql`active_at < ${now() - historyDays * DAY} and id not in (select lane from inbox)`],
    ["received", "key", sql`at < ${now() - KEEP_RECEIVED}`],
    ["cards", "id", sql`created_at < ${finishedBefore}`],
    [
      "reminders",
      "id",
      sql`next_at is null and changed_at < ${finishedBefore} and state <> 'unreadable'
        and ${isNotSnoozed("reminder_id", "reminders.id")}
        and id not in (select reminder_id from deliveries where due_at >= ${finishedBefore} or id in (select lane from outbox))`,
    ],
    [
      "deliveries",
      "id",
      sql`due_at < ${finishedBefore} and id not in (select lane from outbox) and ${isNotSnoozed("delivery_id", "deliveries.id")}`,
    ],
    [
      "messages",
      "id",
      sql`posted_at < ${finishedBefore} and not exists (select 1 from deliveries where id = messages.id)`,
    ],
    ["note_edits", "id", sql`made_at < ${finishedBefore}`],
    ["audit", "seq", sql`at < ${now() - KEEP_AUDIT}`],
    ["usage", "period", sql`period < ${now() - 2 * DAY}`],
    ["key_values", "key", sql`expires_at < ${now()}`],
  ];
  for (const [name, key, condition] of rules) {
    const batch = sql`select ${sql.ref(key)} from ${sql.table(name)} where ${condition} limit ${BATCH}`;
    const statement = sql`delete from ${sql.table(name)} where ${sql.ref(key)} in (${batch})`;
    while (((await statement.execute(db)).numAffectedRows ?? 0n) >= BATCH) await nextLoop();
  }
}
