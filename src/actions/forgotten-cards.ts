import type { Store, Tx } from "../db/store.ts";
import { DamagedRow } from "../db/stored-json.ts";
import { findMessage } from "../outbox/messages.ts";
import { addPosts } from "../outbox/posts.ts";
import { dueCardIds, lockCard, updateCard } from "./card-queries.ts";
import { closeOpen, sendCard } from "./cards.ts";

const BATCH = 50;

/** Pings the asker of a card that still waits, once, and expires it a day later. */
export async function tendForgottenCards(store: Store): Promise<void> {
  for (const id of await dueCardIds(store.db, store.now(), BATCH)) {
    await store
      .transaction((tx) => tend(tx, id))
      .catch((error) => {
        if (!(error instanceof DamagedRow)) throw error;
        // A damaged card would otherwise be found again every second.
        return updateCard(store.db, id, { ping_at: null, expires_at: null });
      });
  }
}

async function tend(tx: Tx, id: string): Promise<void> {
  const card = await lockCard(tx, id);
  if (!card) return;
  if (card.expires_at !== null && card.expires_at <= tx.now) return closeOpen(tx, card, "expired");
  if (card.ping_at === null || card.ping_at > tx.now) return;

  // An ephemeral card vanishes when Slack reloads, so the ping brings a lasting copy.
  const wasEphemeral = Boolean(card.place.responseUrl);
  const isInDm = wasEphemeral || (await findMessage(tx.db, id))?.redirected;
  const place = isInDm ? { channel: card.asker } : card.place;
  // One that only strayed into a DM keeps its place, since that decides what the turn after its action may see.
  await updateCard(tx.db, id, { ping_at: null, place: wasEphemeral ? place : card.place });
  if (wasEphemeral) await sendCard(tx, { ...card, place });
  const content = { type: "notice", message: { key: "card.stillWaiting" }, ping: true } as const;
  await addPosts(tx, [{ kind: "send", content, place, user: card.asker, after: id }]);
}
