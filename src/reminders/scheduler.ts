import { setImmediate as nextLoop } from "node:timers/promises";
import { oneAtATime } from "../one-at-a-time.ts";
import type { Tx } from "../store/store.ts";
import { fireDueReminders, fireDueSnoozes } from "./firing.ts";
import { chaseForgottenCards } from "./forgotten-cards.ts";
import type { Services } from "./services.ts";

/** Returns the function that does whatever is due. It keeps nothing in memory, so a missed tick loses nothing. */
export function createScheduler({ store, holidays }: Services): () => Promise<void> {
  async function drain(batch: (tx: Tx) => Promise<boolean>): Promise<void> {
    // SQLite never yields by itself, and clicks must be answered in the middle of a burst.
    while (await store.transaction(batch)) await nextLoop();
  }

  return oneAtATime(async () => {
    await drain((tx) => fireDueReminders(tx, holidays));
    await drain(fireDueSnoozes);
    await chaseForgottenCards(store);
  });
}
