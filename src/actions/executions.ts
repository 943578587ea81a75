import type { Tx } from "../db/store.ts";
import type { NewPost } from "../outbox/posts.ts";
import { addJobs, type Job } from "../queue/jobs.ts";
import type { Card } from "./card-queries.ts";

/**
 * Confirmed actions are queued in the inbox, beside requests, since someone is waiting for both.
 * Jobs in one lane run in order, so each card has a lane of its own and holds up no thread.
 */
const LANE = "card:";

export const isExecution = ({ lane }: Pick<Job, "lane">) => lane.startsWith(LANE);

/** Has these confirmed proposals executed, in order. */
export async function queueExecution(tx: Tx, card: Card, proposalIds: string[]): Promise<void> {
  if (proposalIds.length === 0) return;
  await addJobs(tx, "inbox", [{ lane: LANE + card.id, user: card.asker, payload: { cardId: card.id, proposalIds } }]);
}

/** What to put in the place of someone's cards that are running, if their outcomes will never be recorded. */
export async function abandonedCards({ db }: Tx, user: string): Promise<NewPost[]> {
  const jobs = await db.selectFrom("inbox").select("lane").where("user_id", "=", user).execute();
  const content = { type: "notice", message: { key: "execution.uncertain" } } as const;
  // A card that was ephemeral can't be rewritten, so this goes by DM.
  const orByDm = { place: { channel: user }, user, redirected: true };
  return jobs
    .filter(isExecution)
    .map(({ lane }) => ({ kind: "redraw", id: lane.slice(LANE.length), content, ...orByDm }));
}
