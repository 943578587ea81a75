import { audit } from "../db/audit.ts";
import type { Tx } from "../db/store.ts";
import type { Message } from "../messages/message.ts";
import { addPosts, stored } from "../outbox/posts.ts";
import { DAY, MINUTE } from "../plumbing/durations.ts";
import { newId } from "../plumbing/ids.ts";
import { ToolError } from "../tool-error.ts";
import { type CardAction, isExecuted } from "./action.ts";
import {
  addCard,
  addProposals,
  type Card,
  findCard,
  type Proposal,
  updateCard,
  updateProposal,
} from "./card-queries.ts";

export const CARD_SOURCE = "card";
/** More than Slack's 50 blocks could list, because a card of many rows is drawn as a summary. */
export const MAX_PROPOSALS = 200;
/** A card that shows an action's whole input is never a summary, and each of its rows takes three blocks. */
const MAX_WITH_INPUTS = 15;
/** Slack refuses a message that is too long, and doesn't say at what length. This is under its limit for Markdown. */
const MAX_SHOWN_INPUT = 10_000;
const PING_AFTER = 15 * MINUTE;
const EXPIRE_AFTER = DAY;

export interface Proposed {
  id: string;
  action: CardAction;
}

export interface CardOrigin
  extends Pick<Card, "asker" | "space" | "place">,
    Partial<Pick<Card, "thread_id" | "request_ts">> {
  /** Set for an offer of our own. Nobody asked for it, so nobody is pinged about it. */
  intro?: Message;
}

export function isOpen({ state }: Proposal): boolean {
  return state === "open";
}

/** An executed action goes on from `confirmed`. One that failed with a `reason` was refused, and never began. */
export function wasConfirmed({ state, reason }: Proposal): boolean {
  return ["confirmed", "running", "done", "uncertain"].includes(state) || (state === "failed" && reason === null);
}

/** Throws a `ToolError` unless one card can show all of these. */
export async function checkFit(actions: CardAction[]): Promise<void> {
  const inputs = await Promise.all(
    actions.flatMap(({ kind, input }) => (isExecuted(kind) ? kind.showInput(input) : [])),
  );
  const most = inputs.length > 0 ? MAX_WITH_INPUTS : MAX_PROPOSALS;
  if (actions.length > most)
    throw new ToolError(`A card holds ${most} proposals. Send the rest in your next response.`);
  if (inputs.join("").length <= MAX_SHOWN_INPUT) return;
  const fix = inputs.length > 1 ? "Send this call in your next response." : "Send less.";
  throw new ToolError(`A card must show the whole input, and has room for ${MAX_SHOWN_INPUT} characters. ${fix}`);
}

function proposalOf(card: Pick<Card, "id" | "revision">, position: number, { id, action }: Proposed): Proposal {
  const { kind, input } = action;
  return {
    id,
    card_id: card.id,
    position,
    revision: card.revision,
    kind: kind.name,
    input: JSON.stringify(input),
    subject: kind.subjectOf(input) ?? null,
    due_at: kind.dueAt?.(input) ?? null,
    state: "open",
    reason: null,
    overtaken_by: null,
    decided_at: null,
  };
}

function pingTime(createdAt: number, open: Proposal[]): number {
  return Math.min(createdAt + PING_AFTER, ...open.map(({ due_at }) => due_at ?? Infinity));
}

/** Stores proposals, and queues the card that shows them. Returns its id. */
export async function openCard(tx: Tx, { intro, ...origin }: CardOrigin, proposed: Proposed[]): Promise<string> {
  const identity = { id: newId(), revision: 0 };
  const proposals = proposed.map((one, position) => proposalOf(identity, position, one));
  const card: Card = {
    thread_id: null,
    request_ts: null,
    ...origin,
    ...identity,
    intro: intro ? JSON.stringify(intro) : null,
    created_at: tx.now,
    ping_at: intro && !origin.thread_id ? null : pingTime(tx.now, proposals),
    expires_at: tx.now + EXPIRE_AFTER,
    proposals,
  };
  await addCard(tx.db, card);
  await audit(tx, ...proposed.map(({ id }) => ({ action: "proposed", subject: id, user: card.asker })));
  await sendCard(tx, card);
  return card.id;
}

/** Stores proposals for a card's next revision, from a position on. */
async function putRows(tx: Tx, card: Card, from: number, proposed: Proposed[]): Promise<void> {
  const next = { id: card.id, revision: card.revision + 1 };
  const added = proposed.map((one, index) => proposalOf(next, from + index, one));
  card.proposals.splice(from, added.length, ...added);
  await addProposals(tx.db, added);
  await audit(tx, ...added.map(({ id }) => ({ action: "proposed", subject: id, user: card.asker })));
}

/** Adds rows to an open card. Follow it with `saveCard`. */
export async function extendCard(tx: Tx, card: Card, proposed: Proposed[]): Promise<void> {
  await putRows(tx, card, card.proposals.length, proposed);
}

export function sendCard(tx: Tx, { id, place, asker }: Card): Promise<void> {
  return addPosts(tx, [{ kind: "send", content: stored(CARD_SOURCE), id, place, user: asker }]);
}

export function redrawCard(tx: Tx, { id, place, asker }: Card, clickUrl?: string): Promise<void> {
  return addPosts(tx, [{ kind: "redraw", content: stored(CARD_SOURCE), id, place, user: asker, clickUrl }]);
}

/** Records what became of a proposal. Follow it with `saveCard`. */
export async function decide(tx: Tx, card: Card, proposal: Proposal, state: Proposal["state"], reason?: Message) {
  Object.assign(proposal, { state, reason: reason ? JSON.stringify(reason) : null, decided_at: tx.now });
  await updateProposal(tx.db, proposal);
  await audit(tx, { action: state, subject: proposal.id, user: state === "expired" ? undefined : card.asker });
}

/** Proposals never change: an edit voids one and puts another in its position. Follow it with `saveCard`. */
export async function substitute(tx: Tx, card: Card, old: Proposal, action: CardAction): Promise<void> {
  await decide(tx, card, old, "replaced");
  await putRows(tx, card, old.position, [{ id: newId(), action }]);
}

/** Gives a changed card its next revision and redraws it. */
export async function saveCard(tx: Tx, card: Card, clickUrl?: string): Promise<void> {
  const open = card.proposals.filter(isOpen);
  await updateCard(tx.db, card.id, {
    revision: card.revision + 1,
    place: card.place,
    ping_at: open.length > 0 && card.ping_at !== null ? pingTime(card.created_at, open) : null,
    expires_at: open.length > 0 ? card.expires_at : null,
  });
  await redrawCard(tx, card, clickUrl);
}

export async function closeOpen(tx: Tx, card: Card, state: Proposal["state"], clickUrl?: string): Promise<void> {
  for (const proposal of card.proposals.filter(isOpen)) await decide(tx, card, proposal, state);
  await saveCard(tx, card, clickUrl);
}

/** Makes the confirmed cards about a subject say what has happened since, in place of what is no longer true. */
export async function overtakeCards(tx: Tx, subject: string, news: Message): Promise<void> {
  const overtaken_by = JSON.stringify(news);
  const rows = await tx.db
    .updateTable("proposals")
    .set({ overtaken_by })
    .where("subject", "=", subject)
    .where("state", "=", "confirmed")
    .where((eb) => eb("overtaken_by", "is", null).or("overtaken_by", "<>", overtaken_by))
    .returning("card_id")
    .execute();
  for (const id of new Set(rows.map(({ card_id }) => card_id))) {
    const card = await findCard(tx.db, id);
    // An ephemeral card is gone by now, and redrawing it would send a new one.
    if (card && !card.place.responseUrl) await redrawCard(tx, card);
  }
}
