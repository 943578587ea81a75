import type { Db } from "../../db/tables.ts";
import { groupBy } from "../../plumbing/lists.ts";
import type { ReminderRow } from "../rows.ts";
import { type Delivery, toDelivery } from "./deliveries.ts";
import { type Occurrence, toOccurrence } from "./occurrences.ts";
import { type RecipientStatus, statusesOf } from "./statuses.ts";

/** A delivery, with all that it takes to draw it as things stand. */
export interface Copy {
  delivery: Delivery;
  occurrence: Occurrence;
  /** Of everyone on the occurrence, not only of those whom this copy mentions. */
  statuses: RecipientStatus[];
  seriesState: ReminderRow["state"];
}

/** `read` throws if the rows are damaged, and so fails this copy alone. The text is there even then. */
export interface StoredCopy {
  content: string;
  read(): Copy;
}

/** In the order of `ids`, with undefined for one that has been deleted. */
export async function loadCopies(db: Db, ids: string[]): Promise<(StoredCopy | undefined)[]> {
  const rows = await db
    .selectFrom("deliveries")
    .innerJoin("occurrences", "occurrences.id", "deliveries.occurrence_id")
    .innerJoin("reminders", "reminders.id", "occurrences.reminder_id")
    .selectAll("deliveries")
    .select(["reminder_id", "arrived", "occurrences.content", "state"])
    .select(["occurrences.due_at as occurs_at", "occurrences.details as occurrence"])
    .where("deliveries.id", "in", ids)
    .execute();
  const all = await statusesOf(db, [...new Set(rows.map((row) => row.occurrence_id))]);
  const statuses = groupBy(all, (status) => status.occurrence_id);
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.map((id) => {
    const row = byId.get(id);
    return (
      row && {
        content: row.content,
        read: () => ({
          delivery: toDelivery(row),
          occurrence: toOccurrence({ ...row, id: row.occurrence_id, due_at: row.occurs_at, details: row.occurrence }),
          statuses: statuses.get(row.occurrence_id) ?? [],
          seriesState: row.state,
        }),
      }
    );
  });
}

export async function findCopy(db: Db, deliveryId: string): Promise<Copy | undefined> {
  return (await loadCopies(db, [deliveryId]))[0]?.read();
}

/** The statuses of those whom a copy mentions. */
export function mentionedStatuses({ delivery, statuses }: Copy): RecipientStatus[] {
  const mentioned = new Set(delivery.people.map(({ id }) => id));
  return statuses.filter(({ user_id }) => mentioned.has(user_id));
}
