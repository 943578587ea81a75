import { setImmediate as nextLoop } from "node:timers/promises";
import type { CardAction } from "../../actions/action.ts";
import { MAX_PROPOSALS } from "../../actions/cards.ts";
import { prepare } from "../../actions/perform.ts";
import { InputError } from "../../messages/input-error.ts";
import type { Message } from "../../messages/message.ts";
import { newId } from "../../plumbing/ids.ts";
import { oneLine } from "../../plumbing/text.ts";
import { set } from "../../reminders/actions/set.ts";
import type { WantedReminder } from "../../reminders/planning/draft.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { appendHistory } from "../history/history.ts";
import { type PhraseInput, readPhrase } from "../phrases/read-phrase.ts";
import { readRemindList } from "../phrases/remind-list.ts";
import { summarizeAction } from "../prompt/briefing.ts";
import { messageBlock, tagged } from "../prompt/tags.ts";
import { NO_REPLY } from "../reply/sentences.ts";
import { changeByEdit, remindersSetBy } from "./edited-request.ts";
import { openCards } from "./turn-cards.ts";
import type { TurnRecord } from "./turn-record.ts";

const MOST_QUOTED_ROWS = 5;
const MOST_ROWS_IN_HISTORY = 5;

interface PlainCard {
  actions: CardAction[];
  remark?: Message;
}

/** Makes a card from a plain phrase or a pasted `/remind list`. False if the text is neither. */
export async function answerPlainly(
  record: TurnRecord,
  context: ToolContext,
  text: string,
  hasModel: boolean,
): Promise<boolean> {
  const { kind, files, at, ts = "" } = record.inbound;
  const { id, zone, style } = context.asker.person;
  if (!zone || (files?.length && hasModel)) return false;
  const phraseContext = { now: at, zone, style, asker: id, hasModel };

  const { workspace, asker } = context;
  const [confirmed, ...others] = await remindersSetBy(workspace.store.db, record.inbound);

  const list = confirmed ? undefined : readRemindList(text, phraseContext);
  if (list) return offer(record, context, text, await prepareList(record, context, list));
  const reading = readPhrase(text, { ...phraseContext, isCommand: kind === "command" });
  if (!reading) return false;
  if ("unreadable" in reading) throw new InputError(reading.unreadable.key, reading.unreadable.values);
  const wanted = { ...(await wantedBy(record, context, reading.input)), otherWhen: reading.otherWhen };
  if (!confirmed) return offer(record, context, text, { actions: [await prepare(workspace, asker, set, wanted)] });

  const actions = others.length > 0 ? undefined : await changeByEdit(workspace, asker, { id: confirmed, wanted, ts });
  if (!actions && !hasModel) throw new InputError("edit.cantApply");
  return actions !== undefined && offer(record, context, text, { actions });
}

async function wantedBy(
  { inbound }: TurnRecord,
  { workspace }: ToolContext,
  input: PhraseInput,
): Promise<WantedReminder> {
  const content = await workspace.directory.plainText(input.content);
  // A command is answered in private, so its "@here" means the channel that it was typed in.
  const isBroadcast = input.people?.some((id) => id === "here" || id === "channel");
  return { ...input, content, channel: input.channel ?? (isBroadcast ? inbound.typedIn : undefined) };
}

async function prepareList(
  record: TurnRecord,
  context: ToolContext,
  { inputs, unread }: { inputs: PhraseInput[]; unread: string[] },
): Promise<PlainCard> {
  if (inputs.length > MAX_PROPOSALS) {
    throw new InputError("moving.tooMany", { count: inputs.length, most: MAX_PROPOSALS });
  }
  const actions: CardAction[] = [];
  const leftOut = await Promise.all(
    unread.map(async (row) => oneLine(await context.workspace.directory.plainText(row), 80)),
  );
  for (const input of inputs) {
    try {
      actions.push(await prepare(context.workspace, context.asker, set, await wantedBy(record, context, input)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      leftOut.push(oneLine(await context.workspace.directory.plainText(input.content), 80));
    }
    await nextLoop();
  }
  if (actions.length === 0) throw new InputError("moving.noneRead");
  if (leftOut.length === 0) return { actions, remark: { key: "moving.deleteOriginals" } };
  const quoted = leftOut.slice(0, MOST_QUOTED_ROWS).map((row) => `• ${row}`);
  const rows = [...quoted, ...(leftOut.length > quoted.length ? ["…"] : [])].join("\n");
  return { actions, remark: { key: "moving.leftOut", values: { count: leftOut.length, rows } } };
}

/** Opens the card, and records it in the thread's history so that the model can follow up. */
async function offer(record: TurnRecord, { asker }: ToolContext, text: string, { actions, remark }: PlainCard) {
  await record.write(async (tx, progress) => {
    const [last] = actions.slice(-1);
    await last?.kind.check?.(tx, last.input, actions.length - 1);
    const proposed = actions.map((action) => ({ id: newId(), action }));
    await openCards({ tx, record, progress }, proposed, remark);
    if (proposed.length === 0) return record.save(tx, progress, NO_REPLY);
    const rows = proposed
      .slice(0, MOST_ROWS_IN_HISTORY)
      .map(({ id, action }) => JSON.stringify({ proposal_id: id, ...summarizeAction(action) }));
    const note = `Code answered this for you, with a card of ${proposed.length} that awaits confirmation:\n${rows.join("\n")}`;
    const { forwarded } = record.inbound;
    const shared = forwarded ? [tagged("forwarded", forwarded)] : [];
    const content = [...shared, messageBlock(asker, text), tagged("already_handled", note)];
    await appendHistory(tx, record.inbound, [{ role: "user", content }]);
    await record.save(tx, progress, NO_REPLY);
  });
  return true;
}
