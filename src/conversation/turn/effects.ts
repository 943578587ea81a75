import { type CardAction, isExecuted } from "../../actions/action.ts";
import { lockCard, openCardsFor } from "../../actions/card-queries.ts";
import {
  checkFit,
  closeOpen,
  extendCard,
  isOpen,
  MAX_PROPOSALS,
  openCard,
  type Proposed,
  saveCard,
} from "../../actions/cards.ts";
import { replaceProposal } from "../../actions/decisions.ts";
import { applyAction } from "../../actions/perform.ts";
import { type Answer, type Call, failureOf } from "../../agent/calls.ts";
import type { Tx } from "../../db/store.ts";
import type { Message } from "../../messages/message.ts";
import type { Calendars } from "../../people/calendars.ts";
import { spaceOf } from "../../place.ts";
import { newId } from "../../plumbing/ids.ts";
import { mapInTimeSlices } from "../../plumbing/time-slices.ts";
import { ToolError } from "../../tool-error.ts";
import type { Effect } from "../../tools/tool.ts";
import { isRemindList } from "../phrases/remind-list.ts";
import type { TurnProgress, TurnRecord } from "./turn-record.ts";

const AWAITING =
  "Awaiting confirmation. It is not set, and nothing changes, until the person clicks Confirm on the card.";

/** One of a turn's transactions. */
export interface TurnWrite {
  tx: Tx;
  record: TurnRecord;
  progress: TurnProgress;
}

export function summarizeAction({ kind, input }: CardAction): object {
  return { action: kind.name, ...kind.summarize(input) };
}

/** Does what a round's calls asked for, in order, and answers each. Their proposals share one card. */
export async function applyEffects(
  write: TurnWrite,
  calendars: Calendars,
  outcomes: Call<Effect>["outcome"][],
): Promise<Answer[]> {
  const { tx, record, progress } = write;
  const proposed: Proposed[] = [];
  async function resultOf(effect: Effect): Promise<unknown> {
    if ("proposes" in effect) return propose(write, effect, proposed);
    const { editedNote } = effect;
    if (editedNote && progress.lockedNotes?.includes(editedNote)) {
      throw new ToolError(`An interrupted try already edited ${editedNote}. View it, and report anything left undone.`);
    }
    const result = await applyAction({ tx, user: record.scope.user, calendars }, effect.applies);
    if (editedNote && !progress.editedNotes.includes(editedNote)) progress.editedNotes.push(editedNote);
    return result;
  }

  const answers: Answer[] = [];
  for (const outcome of outcomes) {
    // Any other error is the database's, and must undo the whole round.
    const refused = (error: unknown) => failureOf(error) ?? Promise.reject(error);
    answers.push(
      "effect" in outcome ? await resultOf(outcome.effect).then((result) => ({ result }), refused) : outcome,
    );
  }
  if (proposed.length === 0) return answers;
  const cardId = await openCards(write, proposed);
  const lacksRow = answers.some((answer) => "failure" in answer) && fitsAnyCard(proposed);
  progress.unfinishedCard = lacksRow ? cardId : undefined;
  return answers;
}

async function propose(
  { tx, record }: TurnWrite,
  { proposes, replaces }: Extract<Effect, { proposes: unknown }>,
  proposed: Proposed[],
): Promise<object> {
  if (record.inbound.kind === "task") {
    throw new ToolError("A scheduled task can't set, change or cancel reminders, or do anything that needs Confirm.");
  }
  await checkFit([...proposed.map(({ action }) => action), ...proposes]);
  for (const { kind, input } of proposes) await kind.check?.(tx, input, proposed.length);
  if (replaces) await replaceProposal(tx, replaces, record.scope.user);
  const added = proposes.map((action) => ({ id: newId(), action }));
  proposed.push(...added);
  return {
    status: AWAITING,
    proposals: await mapInTimeSlices(added, ({ id, action }) => ({ proposal_id: id, ...summarizeAction(action) })),
  };
}

/** What a channel must not see goes on a card of its own, by DM. Returns the id of the other card. */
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

/** An outside action's whole input is shown, so whether it fits was checked only against its own response's. */
function fitsAnyCard(proposed: Proposed[]): boolean {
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
