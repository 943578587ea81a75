import type { Db } from "../../db/tables.ts";
import { DAY } from "../../plumbing/durations.ts";
import { addUsage, readUsage, windowStart } from "./counters.ts";

export interface DailyLimits {
  NUDGE_DAILY_TOKENS: number;
  /** The percentage of that which one person may use. */
  NUDGE_DAILY_SHARE: number;
}

/** Tokens: the whole workspace's, and one person's part of them. */
export interface Spending {
  workspace: number;
  person: number;
}

const countersOf = (user: string) => ["tokens", `tokens:${user}`];
const toSpending = ([workspace = 0, person = 0]: number[]): Spending => ({ workspace, person });

export async function readSpending(db: Db, user: string, now: number): Promise<Spending> {
  return toSpending(await readUsage(db, countersOf(user), windowStart(DAY, now)));
}

/** Adds to today's counters and returns them. In a transaction, the workspace's stays locked, so replicas take turns. */
export async function addSpending(db: Db, user: string, now: number, amount: number): Promise<Spending> {
  return toSpending(await addUsage(db, countersOf(user), windowStart(DAY, now), amount));
}

/** The message for the limit that has been reached, if one has. */
export function findSpent({ workspace, person }: Spending, { NUDGE_DAILY_TOKENS, NUDGE_DAILY_SHARE }: DailyLimits) {
  if (workspace >= NUDGE_DAILY_TOKENS) return "turn.budgetSpent";
  return person >= (NUDGE_DAILY_TOKENS * NUDGE_DAILY_SHARE) / 100 ? "turn.shareSpent" : undefined;
}
