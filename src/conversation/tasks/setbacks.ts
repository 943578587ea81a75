import type { MessageKey } from "../../messages/message.ts";
import { DAY, HOUR, MINUTE, SECOND } from "../../plumbing/durations.ts";

const FIRST_WAIT = 15 * SECOND;
const LONGEST_WAIT = 10 * MINUTE;
const PATIENCE = DAY;

/** Why a task can't run now. `reason` is what its owner is told if it never does. */
export interface Setback {
  reason: MessageKey;
  /** Set if waiting can help. */
  waitsFor?: "model" | "limit";
}

const outage: Setback = { reason: "task.why.unreachable", waitsFor: "model" };
const limit: Setback = { reason: "task.why.limit", waitsFor: "limit" };

/** By the line that a person would get in a turn of their own. */
export const SETBACKS: Partial<Record<MessageKey, Setback>> = {
  "ending.unreachable": outage,
  "turn.swamped": limit,
  "turn.tooMany": limit,
  "turn.budgetSpent": limit,
  "turn.shareSpent": limit,
  "turn.notAllowed": { reason: "task.why.notAllowed" },
  "channel.left": { reason: "channel.left" },
  "turn.gaveUp": { reason: "task.why.fault" },
  "ending.credentials": { reason: "ending.credentials" },
  "ending.credit": { reason: "ending.credit" },
  "ending.deadline": { reason: "task.why.deadline" },
  "ending.rejected": { reason: "task.why.rejected" },
  "ending.refused": { reason: "task.why.rejected" },
  "ending.unusable": { reason: "task.why.rejected" },
};

/** When to try a task again that has waited `since` then, or undefined once its day is up. */
export function nextTry(since: number, now: number): number | undefined {
  const wait = Math.min(Math.max((now - since) / 2, FIRST_WAIT), LONGEST_WAIT);
  // Every limit renews on the hour.
  const at = Math.min(now + Math.round(wait), now - (now % HOUR) + HOUR);
  // It gives up just short of a day, before a daily task's next run would take its place without a word.
  return at < since + PATIENCE ? at : undefined;
}
