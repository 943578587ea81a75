import type { Tokens } from "../agent/stream.ts";
import type { Config } from "../config.ts";
import { DAY, HOUR } from "../durations.ts";
import type { Store } from "../store/store.ts";
import { addUsage, readUsage } from "../store/usage.ts";
import type { Conversing } from "./conversing.ts";
import { SAY } from "./sentences.ts";

const TOKENS = "tokens";

const startOf = (length: number, now: number) => now - (now % length);

/** Counts a turn with the model, or says why there can't be one. The counters are shared by all replicas. */
export async function admitTurn({ db, now }: Store, config: Config, user: string): Promise<string | undefined> {
  if ((await readUsage(db, TOKENS, startOf(DAY, now()))) >= config.NUDGE_DAILY_TOKENS) return SAY.budgetSpent;
  const turns = await addUsage(db, `turns:${user}`, startOf(HOUR, now()), 1);
  return turns > config.NUDGE_TURNS_PER_HOUR ? SAY.tooManyTurns : undefined;
}

/** Counts one model call. It never throws, since an answer that has been paid for should still be given. */
export async function spendTokens({ services, metrics, log }: Conversing, tokens: Tokens): Promise<void> {
  const { db, now } = services.store;
  metrics.modelCalls.inc();
  for (const [kind, count] of Object.entries(tokens)) metrics.tokens.inc({ kind }, count);
  // A cached token counts for a tenth, as it is billed.
  const spent = tokens.input + tokens.output + tokens.cache_write + Math.ceil(tokens.cache_read / 10);
  await addUsage(db, TOKENS, startOf(DAY, now()), spent).catch((err) => log.error({ err }, "tokens not counted"));
}
