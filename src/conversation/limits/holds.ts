// Tokens that are set aside for the calls in flight. A hold counts only while its turn's lease does, so a crash frees it.
import { sql } from "kysely";
import type { Tx } from "../../db/store.ts";
import { type Job, LeaseLost } from "../../queue/jobs.ts";
import type { Spending } from "./daily.ts";

/** What the turns other than this one hold: all of them, and those of the same person. */
export async function heldByOthers({ db, now }: Tx, job: Job): Promise<Spending> {
  const holds = await db
    .selectFrom("token_holds")
    .innerJoin("inbox", (join) => join.onRef("inbox.seq", "=", "job").onRef("inbox.token", "=", "lease"))
    .select(["inbox.user_id", sql<number>`cast(sum(amount) as bigint)`.as("amount")])
    .where("inbox.available_at", ">", now)
    .where("job", "<>", job.seq)
    .groupBy("inbox.user_id")
    .execute();
  return {
    workspace: holds.reduce((sum, { amount }) => sum + amount, 0),
    person: holds.find(({ user_id }) => user_id === job.user_id)?.amount ?? 0,
  };
}

export async function hold({ db }: Tx, job: Job, amount: number): Promise<void> {
  const leased = db
    .selectFrom("inbox")
    .select((eb) => ["seq", "token", eb.cast(eb.val(amount), "bigint").as("amount")])
    .where("seq", "=", job.seq)
    .where("token", "=", job.token)
    .forKeyShare();
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("token_holds")
    .columns(["job", "lease", "amount"])
    .expression(leased)
    .onConflict((conflict) => conflict.column("job").doUpdateSet({ lease: job.token, amount }))
    .executeTakeFirstOrThrow();
  if (!numInsertedOrUpdatedRows) throw new LeaseLost();
}

export async function release({ db }: Tx, job: Job): Promise<void> {
  await db.deleteFrom("token_holds").where("job", "=", job.seq).where("lease", "=", job.token).execute();
}
