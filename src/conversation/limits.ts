import type { Tokens } from "../agent/stream.ts";
import type { Config } from "../config.ts";
import { DAY, HOUR } from "../durations.ts";
import type { Store } from "../store/store.ts";
import { addUsage, readUsage } from "../store/usage.ts";
import { SAY } from "./sentences.ts";

const TOKENS = "tokens";

const startOf = (length: number, now: number) => now - (now % length);

/** Counts a turn with the model, or says why there can't be one. The counters are shared by all replicas. */
export async function admitTurn({ db, now }: Store, config: Config, user: string): Promise<string | undefined> {
  if ((await readUsage(db, TOKENS, startOf(DAY, now()))) >= config.NUDGE_DAILY_TOKENS) return SAY.budgetSpent;
  const turns = await addUsage(db, `turns:${user}`, startOf(HOUR, now()), 1);
  return turns > config.NUDGE_TURNS_PER_HOUR ? SAY.tooManyTurns : undefined;
}

/** A cached token counts for a tenth, as it is billed. */
export async function spendTokens(
  { db, now }: Store,
  { input, output, cache_read, cache_write }: Tokens,
): Promise<void> {
  await addUsage(db, TOKENS, startOf(DAY, now()), input + output + cache_write + Math.ceil(cache_read / 10));
}
