import type { Db } from "../db/tables.ts";
import { PRIORITY, type Queue } from "./jobs.ts";

/**
 * A background job may wait for hours, and must not hold up its lane meanwhile. This sends each that is in the way of
 * a more urgent job to the back, with the progress that it had made. The caller keeps other writers off the lane.
 */
export async function giveWay(db: Db, queue: Queue, lane: string): Promise<void> {
  const lastUrgent = db
    .selectFrom(queue)
    .select((eb) => eb.fn.max("seq").as("seq"))
    .where("lane", "=", lane)
    .where("priority", "<", PRIORITY.background);
  const rows = await db
    .deleteFrom(queue)
    .where("lane", "=", lane)
    .where("priority", ">=", PRIORITY.background)
    .where("token", "is", null)
    .where("seq", "<", lastUrgent)
    .returningAll()
    .execute();
  if (rows.length === 0) return;
  const renumbered = rows.sort((a, b) => a.seq - b.seq).map(({ seq: _, ...row }) => row);
  await db.insertInto(queue).values(renumbered).execute();
}
