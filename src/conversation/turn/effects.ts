import { checkFit, type Proposed } from "../../actions/cards.ts";
import { replaceProposal } from "../../actions/decisions.ts";
import { applyAction } from "../../actions/perform.ts";
import { type Answer, type Call, failureOf } from "../../agent/calls.ts";
import type { Calendars } from "../../people/calendars.ts";
import { newId } from "../../plumbing/ids.ts";
import { mapInTimeSlices } from "../../plumbing/time-slices.ts";
import { ToolError } from "../../tool-error.ts";
import type { Effect } from "../../tools/tool.ts";
import { summarizeAction } from "../prompt/briefing.ts";
import { fitsAnyCard, openCards, type TurnWrite } from "./turn-cards.ts";

const AWAITING =
  "Awaiting confirmation. It is not set, and nothing changes, until the person clicks Confirm on the card.";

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
