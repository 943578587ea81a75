import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Store, Tx } from "../db/store.ts";
import { SECOND } from "../plumbing/durations.ts";

/** With its last step and its commit, a slice keeps the database for well under 50 ms. */
const SLICE_MS = 10;
/** Reminders are prepared just before a second begins, and sent just after. No slice starts in that time. */
const KEPT_CLEAR = { before: 100, after: 50 };

/** Answering someone takes several turns of the event loop, and each would otherwise wait for a slice. */
function restFrom(now: number): number {
  const intoClearTime = (now + SLICE_MS + KEPT_CLEAR.before) % SECOND;
  return SLICE_MS + Math.max(0, KEPT_CLEAR.before + KEPT_CLEAR.after - intoClearTime);
}

/** Repeats a small step until it reports that nothing is left, in short transactions with a rest after each. */
export async function inSlices(store: Store, step: (tx: Tx) => Promise<"more" | "done">): Promise<void> {
  async function slice(tx: Tx): Promise<"more" | "done"> {
    // PostgreSQL can't tell that a step stops at the first old rows. It would spend 300 ms compiling each, or read it all.
    if (store.engine === "postgres") await sql`set local jit = off; set local enable_seqscan = off`.execute(tx.db);
    const end = performance.now() + SLICE_MS;
    for (;;) {
      const left = await step(tx);
      if (left === "done" || performance.now() >= end) return left;
    }
  }
  while ((await store.transaction(slice)) === "more") await sleep(restFrom(store.now()));
}
