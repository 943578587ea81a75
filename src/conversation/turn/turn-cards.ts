import { isExecuted } from "../../actions/action.ts";
import { lockCard, openCardsFor } from "../../actions/card-queries.ts";
import {
  closeOpen,
  extendCard,
  isOpen,
  MAX_PROPOSALS,
  openCard,
  type Proposed,
  saveCard,
} from "../../actions/cards.ts";
import type { Tx } from "../../db/store.ts";
import type { Message } from "../../messages/message.ts";
import { spaceOf } from "../../place.ts";
import { isRemindList } from "../phrases/remind-list.ts";
import type { TurnProgress, TurnRecord } from "./turn-record.ts";

/** One of a turn's transactions. */
export interface TurnWrite {
  tx: Tx;
  record: TurnRecord;
  progress: TurnProgress;
}

/** Shows proposals where they were asked for, and returns that card's id. Private ones get a card of their own, by DM. */
export async function openCards({ tx, record, progress }: TurnWrite, proposed: Proposed[], remark?: Message) {
  const { scope, inbound } = record;
  const { user, place, threadId, ts } = inbound;
  const secret = proposed.filter(({ action }) => scope.channel && action.kind.isPrivate?.(action.input));
  const shown = proposed.filter((one) => !secret.includes(one));

  if (inbound.kind === "edit" && !progress.hasCard) await voidEarlierCards(tx, threadId, ts);
  if (secret.length > 0) await record.goPrivate(tx, progress);
  progress.hasCard = true;
  const intro = remark ?? (isRemindList(inbound.text) ? { key: "moving.deleteOriginals" as const } : undefined);
  const origin = { asker: user, thread_id: threadId, request_ts: ts ?? null, intro };
  const cardId =
    shown.length === 0
      ? undefined
      : ((await joinCard(tx, progress.unfinishedCard, shown)) ??
        (await openCard(tx, { ...origin, space: spaceOf(scope), place }, shown)));
  if (secret.length > 0) await openCard(tx, { ...origin, space: user, place: { channel: user } }, secret);
  return cardId;
}

/** False if there is an outside action. A card shows its whole input, so it may not fit beside another response's rows. */
export function fitsAnyCard(proposed: Proposed[]): boolean {
  return !proposed.some(({ action }) => isExecuted(action.kind));
}

async function joinCard(tx: Tx, id: string | undefined, proposed: Proposed[]): Promise<string | undefined> {
  const card = id && fitsAnyCard(proposed) ? await lockCard(tx, id) : undefined;
  if (!card?.proposals.some(isOpen) || card.proposals.length + proposed.length > MAX_PROPOSALS) return undefined;
  await extendCard(tx, card, proposed);
  await saveCard(tx, card);
  return id;
}

async function voidEarlierCards(tx: Tx, threadId: string, ts = ""): Promise<void> {
  for (const id of await openCardsFor(tx.db, threadId, ts)) {
    const card = await lockCard(tx, id);
    if (card) await closeOpen(tx, card, "replaced");
  }
}
