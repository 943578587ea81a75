import type { Tx } from "./store.ts";

/** The reminders that someone owns or receives, in any state. */
export async function remindersInvolving({ db }: Tx, user: string): Promise<string[]> {
  const rows = await db.selectFrom("reminder_people").select("reminder_id").where("user_id", "=", user).execute();
  return rows.map((row) => row.reminder_id);
}

/** Deletes every row that is one person's. A history goes whole, since later answers may quote what they said. */
export async function eraseRows({ db }: Tx, user: string): Promise<void> {
  const spokeIn = db.selectFrom("history").select("thread_id").where("user_id", "=", user);
  const statements = [
    db.deleteFrom("inbox").where("user_id", "=", user),
    db.deleteFrom("outbox").where("user_id", "=", user),
    db.deleteFrom("history").where("thread_id", "in", spokeIn),
    db.updateTable("threads").set({ listening_to: null }).where("listening_to", "=", user),
    db.deleteFrom("cards").where("asker", "=", user),
    db.deleteFrom("reminders").where("owner", "=", user),
    db.deleteFrom("reminder_people").where("user_id", "=", user),
    db.deleteFrom("receipts").where("user_id", "=", user),
    db.deleteFrom("notes").where("space", "=", user),
    db.deleteFrom("note_edits").where("user_id", "=", user),
    db.deleteFrom("audit").where("user_id", "=", user),
    db.deleteFrom("key_values").where("key", "like", `%:${user}`),
  ];
  for (const statement of statements) await statement.execute();
}
