import { audit } from "../../db/audit.ts";
import type { Tx } from "../../db/store.ts";
import { DamagedRow } from "../../db/stored-json.ts";
import type { Log } from "../../log.ts";
import { tell } from "../../outbox/posts.ts";
import type { Calendars } from "../../people/calendars.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import { calendarsFor } from "../calendars.ts";
import { saveRows, updateRow } from "../queries.ts";
import { type ReminderRow, toReminder, toRow } from "../rows.ts";
import { fire, planFiring } from "./fire.ts";

const RETRY_AFTER = MINUTE;

/** Turns due reminders into posts and advances them, all or nothing. */
export async function fireRows(tx: Tx, rows: ReminderRow[], calendars: Calendars, log: Log): Promise<void> {
  const failures: [ReminderRow, unknown][] = [];
  function unlessItFails<Result>(row: ReminderRow, work: () => Result): Result[] {
    try {
      return [work()];
    } catch (error) {
      failures.push([row, error]);
      return [];
    }
  }

  const read = rows.flatMap((row) => unlessItFails(row, () => ({ row, reminder: toReminder(row) })));
  const calendarOf = await calendarsFor({ tx, calendars }, ...read.map(({ reminder }) => reminder.spec));
  const firings = read.flatMap(({ row, reminder }) =>
    unlessItFails(row, () => {
      const firing = planFiring(reminder, calendarOf, tx.now);
      return { ...firing, row: toRow(firing.reminder, calendarOf, tx.now) };
    }),
  );
  await saveRows(
    tx,
    firings.map(({ row }) => row),
  );
  await fire(tx, firings);
  for (const [row, error] of failures) await setAside(tx, row, error, log);
}

/** One reminder's trouble must neither stop the others nor pass in silence. Only damage ends it: a bug can be fixed. */
async function setAside(tx: Tx, { id, owner, content }: ReminderRow, error: unknown, log: Log): Promise<void> {
  log.error({ err: error, reminder: id }, "can't fire a reminder");
  if (!(error instanceof DamagedRow)) return updateRow(tx.db, id, { next_at: tx.now + RETRY_AFTER });
  await updateRow(tx.db, id, { state: "unreadable", next_at: null, changed_at: tx.now });
  await audit(tx, { action: "unreadable", subject: id });
  await tell(tx, owner, { key: "reminder.damaged", values: { content } });
}
