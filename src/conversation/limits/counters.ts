import type { Db } from "../../db/tables.ts";

export const windowStart = (length: number, now: number) => now - (now % length);

function inOrderOf(keys: string[], rows: { key: string; amount: number }[]): number[] {
  return keys.map((key) => rows.find((row) => row.key === key)?.amount ?? 0);
}

/** Adds to these counters of the period that starts at `period`, locking them in this order, and returns their totals. */
export async function addUsage(db: Db, keys: string[], period: number, amount: number): Promise<number[]> {
  const rows = await db
    .insertInto("usage")
    .values(keys.map((key) => ({ key, period, amount })))
    .onConflict((conflict) =>
      conflict.columns(["key", "period"]).doUpdateSet((eb) => ({ amount: eb("usage.amount", "+", amount) })),
    )
    .returning(["key", "amount"])
    .execute();
  return inOrderOf(keys, rows);
}

export async function readUsage(db: Db, keys: string[], period: number): Promise<number[]> {
  const counters = db.selectFrom("usage").select(["key", "amount"]).where("key", "in", keys);
  return inOrderOf(keys, await counters.where("period", "=", period).execute());
}
