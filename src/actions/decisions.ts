import type { Store, Tx } from "../db/store.ts";
import { InputError } from "../messages/input-error.ts";
import type { MessageKey } from "../messages/message.ts";
import { type Scope, scopeIn } from "../place.ts";
import { inTimeSlice } from "../plumbing/time-slices.ts";
import { ToolError } from "../tool-error.ts";
import { type Action, type CardAction, type CardKind, type CardKinds, isExecuted } from "./action.ts";
import { actionOf, type Card, findCard, findProposal, lockCard, type Proposal, updateCard } from "./card-queries.ts";
import { closeOpen, decide, isOpen, redrawCard, saveCard, substitute, wasConfirmed } from "./cards.ts";
import { queueExecution } from "./executions.ts";
import { applyAction, asRefusal } from "./perform.ts";
import type { Workspace } from "./workspace.ts";

/** A click on a card as the person saw it, which may not be as it is now. */
export interface CardClick {
  cardId: string;
  revision: number;
  user: string;
  clickUrl?: string;
  /** Slack lets only a click's own URL rewrite an ephemeral message. */
  ephemeral?: boolean;
}

async function lockOwnCard(tx: Tx, click: CardClick): Promise<Card> {
  const card = await lockCard(tx, click.cardId);
  if (!card) throw new InputError("card.tooOld");
  if (card.asker !== click.user) throw new InputError("card.notYours");
  if (click.ephemeral) card.place = { ...card.place, responseUrl: click.clickUrl };
  return card;
}

/** Runs `work` on the card if the click may decide it. A stale click redraws the card, and then the reason is thrown. */
async function withCard(store: Store, click: CardClick, work: (tx: Tx, card: Card) => Promise<void>): Promise<Card> {
  const outcome = await store.transaction(async (tx): Promise<Card | MessageKey> => {
    const card = await lockOwnCard(tx, click);
    if (card.expires_at !== null && card.expires_at <= tx.now) {
      await closeOpen(tx, card, "expired", click.clickUrl);
      return "card.clickExpired";
    }
    if (card.revision !== click.revision || card.expires_at === null) {
      await redrawCard(tx, card, click.clickUrl);
      return staleClick(card);
    }
    await work(tx, card);
    return card;
  });
  if (typeof outcome === "string") throw new InputError(outcome);
  return outcome;
}

function staleClick({ proposals }: Card): MessageKey {
  if (proposals.some(isOpen)) return "card.clickStale";
  return proposals.some(wasConfirmed) ? "card.clickConfirmed" : "card.clickClosed";
}

function openAt(card: Card, position: number): Proposal {
  const proposal = card.proposals[position];
  if (!proposal || !isOpen(proposal)) throw new InputError("card.rowClosed");
  return proposal;
}

/** Each open proposal's action, or why the asker may no longer do it. */
async function authorizeOpen(workspace: Workspace, kinds: CardKinds, card: Card) {
  const scope = scopeIn(card.space, card.asker);
  async function authorize(proposal: Proposal) {
    const action = actionOf(kinds, proposal);
    const verdict = await action.kind.authorize(workspace, scope, action.input).then(() => action, asRefusal);
    return [proposal.id, verdict] as const;
  }
  // Each may ask Slack, so none waits for the answer to another.
  return new Map(await Promise.all(card.proposals.filter(isOpen).map((it) => inTimeSlice(() => authorize(it)))));
}

export async function confirmCard(workspace: Workspace, kinds: CardKinds, click: CardClick): Promise<void> {
  const { store, calendars } = workspace;
  const seen = await findCard(store.db, click.cardId);
  // This may ask Slack, so it comes before the transaction.
  const verdicts = seen?.asker === click.user ? await authorizeOpen(workspace, kinds, seen) : undefined;
  await withCard(store, click, async (tx, card) => {
    const toExecute: string[] = [];
    async function carryOut({ id }: Proposal, { kind, input }: CardAction): Promise<undefined> {
      if (isExecuted(kind)) toExecute.push(id);
      else await inTimeSlice(() => applyAction({ tx, user: card.asker, calendars }, { kind, input }));
    }
    for (const proposal of card.proposals.filter(isOpen)) {
      const verdict = verdicts?.get(proposal.id) ?? new InputError("card.clickStale");
      const refusal = verdict instanceof InputError ? verdict : await carryOut(proposal, verdict).catch(asRefusal);
      await decide(tx, card, proposal, refusal ? "failed" : "confirmed", refusal?.reason);
    }
    await queueExecution(tx, card, toExecute);
    await saveCard(tx, card, click.clickUrl);
  });
}

export async function cancelCard(store: Store, click: CardClick): Promise<void> {
  await withCard(store, click, (tx, card) => closeOpen(tx, card, "cancelled", click.clickUrl));
}

export async function dropProposal(store: Store, click: CardClick, position: number): Promise<void> {
  await withCard(store, click, async (tx, card) => {
    await decide(tx, card, openAt(card, position), "cancelled");
    await saveCard(tx, card, click.clickUrl);
  });
}

/** The open action that a click is about to edit, and who can see its card. */
export async function beginEdit(
  store: Store,
  kinds: CardKinds,
  click: CardClick,
  position: number,
): Promise<{ action: Action<CardKind>; scope: Scope }> {
  const card = await withCard(store, click, async (tx, { id, place }) => {
    if (click.ephemeral) await updateCard(tx.db, id, { place });
  });
  const { kind, input } = actionOf(kinds, openAt(card, position));
  if (isExecuted(kind)) throw new InputError("card.rowClosed");
  return { action: { kind, input }, scope: scopeIn(card.space, click.user) };
}

/** Puts an action that has been prepared in the place of an open one. */
export async function editProposal(
  store: Store,
  click: CardClick,
  position: number,
  action: CardAction,
): Promise<void> {
  await withCard(store, click, async (tx, card) => {
    await substitute(tx, card, openAt(card, position), action);
    await saveCard(tx, card, click.clickUrl);
  });
}

export async function switchToAlternative(workspace: Workspace, kinds: CardKinds, click: CardClick, position: number) {
  const { action, scope } = await beginEdit(workspace.store, kinds, click, position);
  const input = action.kind.alternative?.(action.input);
  if (input === undefined) throw new InputError("card.noAlternative");
  await action.kind.authorize(workspace, scope, input);
  await editProposal(workspace.store, click, position, { ...action, input });
}

/** The only way in which an action that may have run is run again. */
export function tryAgain(store: Store, click: CardClick, position: number): Promise<void> {
  return store.transaction(async (tx) => {
    const card = await lockOwnCard(tx, click);
    const proposal = card.proposals[position];
    if (card.revision !== click.revision || proposal?.state !== "uncertain") throw new InputError("card.clickStale");
    await decide(tx, card, proposal, "confirmed");
    await queueExecution(tx, card, [proposal.id]);
    await saveCard(tx, card, click.clickUrl);
  });
}

/** Voids the proposal that a correction names. */
export async function replaceProposal(tx: Tx, proposalId: string, user: string): Promise<void> {
  const cardId = (await findProposal(tx.db, proposalId))?.card_id;
  const card = cardId === undefined ? undefined : await lockCard(tx, cardId);
  const proposal = card?.asker === user ? card.proposals.find(({ id }) => id === proposalId) : undefined;
  if (!card || !proposal) {
    throw new ToolError("`replaces` must be the id of one of the speaker's own open proposals. Omit it for a new one.");
  }
  if (proposal.state === "confirmed") {
    throw new ToolError(`That proposal is already confirmed. Propose a change to ${proposal.subject} instead.`);
  }
  if (!isOpen(proposal)) return;
  await decide(tx, card, proposal, "replaced");
  await saveCard(tx, card);
}
