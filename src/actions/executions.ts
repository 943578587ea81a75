import type { Tx } from "../db/store.ts";
import { addJobs, type Job } from "../queue/jobs.ts";
import type { Card } from "./card-queries.ts";

/**
 * Confirmed actions are queued in the inbox, beside requests, since someone is waiting for both.
 * Jobs in one lane run in order, so each card has a lane of its own and holds up no thread.
 */
const LANE = "card:";

export const isExecution = ({ lane }: Job) => lane.startsWith(LANE);

/** Has these confirmed proposals executed, in order. */
export async function queueExecution(tx: Tx, card: Card, proposalIds: string[]): Promise<void> {
  if (proposalIds.length === 0) return;
  await addJobs(tx, "inbox", [{ lane: LANE + card.id, user: card.asker, payload: { cardId: card.id, proposalIds } }]);
}
