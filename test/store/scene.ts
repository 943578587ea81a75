import { onTestFinished } from "vitest";
import { openStore } from "../../src/db/store.ts";
import { migratedDatabase, usesPostgres } from "../support/database.ts";

/** Two replicas on one database and one clock. SQLite has one process, so there they are the same store. */
export async function openReplicas() {
  const url = await migratedDatabase();
  const clock = { now: Date.parse("2027-01-04T09:00:00Z") };
  const one = await openStore(url, () => clock.now);
  const other = usesPostgres ? await openStore(url, () => clock.now) : one;
  onTestFinished(() => Promise.all([...new Set([one, other])].map((store) => store.close())));
  return { one, other, clock };
}

export const rowsIn = (store, table) => store.db.selectFrom(table).selectAll().execute();
