import type { Store } from "../../db/store.ts";
import type { MessageKey } from "../../messages/message.ts";
import { HOUR } from "../../plumbing/durations.ts";
import { addUsage, windowStart } from "./counters.ts";
import { type DailyLimits, findSpent, readSpending } from "./daily.ts";

export interface Limits extends DailyLimits {
  NUDGE_TURNS_PER_HOUR: number;
}

/** Counts a turn with the model, or says why there can't be one. The counters are shared by all replicas. */
export async function admitTurn({ db, now }: Store, limits: Limits, user: string): Promise<MessageKey | undefined> {
  const spent = findSpent(await readSpending(db, user, now()), limits);
  if (spent) return spent;
  const [turns = 0] = await addUsage(db, [`turns:${user}`], windowStart(HOUR, now()), 1);
  return turns > limits.NUDGE_TURNS_PER_HOUR ? "turn.tooMany" : undefined;
}
