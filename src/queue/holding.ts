import { setImmediate as nextLoop, setTimeout as sleep } from "node:timers/promises";
import type { Clock, Tx } from "../db/store.ts";
import { SECOND } from "../plumbing/durations.ts";

/** A time further ahead than this was not prepared for. It was written by a clock that has since gone back. */
const LONGEST_HOLD = SECOND;
/** A timer can be out by this much either way. */
export const TIMER_ERROR = 2;

/** Holds what was prepared ahead, and so stamped with a time just to come, until then. Otherwise it returns at once. */
export async function holdUntil(time: number, now: Clock): Promise<void> {
  for (let wait = time - now(); wait > 0 && wait <= LONGEST_HOLD; wait = time - now()) {
    // The last of the wait is spent watching the clock.
    await (wait > TIMER_ERROR ? sleep(wait - TIMER_ERROR) : nextLoop());
  }
}

/** Holds a transaction that has met a row prepared ahead, and moves it on to that row's time. */
export async function catchUp(tx: Tx, time: number): Promise<void> {
  await holdUntil(time, tx.clock);
  if (tx.now < time && time <= tx.clock()) tx.now = time;
}
