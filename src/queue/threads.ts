import type { Selectable } from "kysely";
import type { Tx } from "../db/store.ts";
import type { Db, Tables } from "../db/tables.ts";

/** `heard_ts` is the latest message that was not for us, and `read_ts` how far the model has been shown. */
export type Thread = Selectable<Tables["threads"]>;

export function findThread(db: Db, id: string): Promise<Thread | undefined> {
  return db.selectFrom("threads").selectAll().where("id", "=", id).executeTakeFirst();
}

interface ThreadActivity {
  id: string;
  /** Whose unmentioned replies now count. A task, which may have nothing to say, sets this only for a new thread. */
  listeningTo: string | null;
  /** For a thread that we join midway: a message that came before us. */
  heardTs?: string;
}

/** Creates or touches threads. This locks their rows, which keeps each thread's inbox in order across replicas. */
export async function touchThreads({ db, now }: Tx, activities: ThreadActivity[], cause?: "task"): Promise<void> {
  if (activities.length === 0) return;
  const rows = new Map(
    activities.map(({ id, listeningTo, heardTs = "" }) => [
      id,
      { id, listening_to: listeningTo, heard_ts: heardTs, read_ts: "", active_at: now },
    ]),
  );
  await db
    .insertInto("threads")
    // Replicas that lock in one order can't deadlock.
    .values([...rows.values()].sort((a, b) => (a.id < b.id ? -1 : 1)))
    .onConflict((conflict) =>
      conflict.column("id").doUpdateSet((eb) => ({
        active_at: now,
        ...(cause !== "task" && { listening_to: eb.ref("excluded.listening_to") }),
      })),
    )
    .execute();
}

export async function updateThread(db: Db, id: string, changes: Partial<Omit<Thread, "id">>): Promise<void> {
  await db.updateTable("threads").set(changes).where("id", "=", id).execute();
}
