import { translatorFor } from "../../messages/translator.ts";
import type { Person } from "../../people/directory.ts";
import { isDm } from "../../place.ts";
import type { Inbound } from "../../queue/inbox.ts";
import type { ToolContext } from "../../tools/tool.ts";
import { admitTurn } from "../limits/admission.ts";
import { keylessAnswer, NO_REPLY, type Reply, saying } from "../reply/sentences.ts";
import { tellOfMissingTools } from "../tasks/missing-tools.ts";
import { answerDone } from "./done-reply.ts";
import { ModelTurn } from "./model-turn.ts";
import { answerPlainly } from "./plain-turn.ts";
import type { TurnContext } from "./turn-context.ts";
import type { TurnRecord } from "./turn-record.ts";

/** Answers one request: by code if it is a plain phrase, and otherwise with the model. */
export async function takeTurn(deps: TurnContext, record: TurnRecord, signal: AbortSignal): Promise<void> {
  const { kind, place, user, ts } = record.inbound;
  let stopWorking: (() => void) | undefined;
  const showWorking = () => {
    if (kind !== "task") stopWorking ??= deps.chat.showWorking(place, user);
  };
  // In a DM, the status is what opens the thread that the answer goes to.
  if (isDm(place.channel) && ts && ts === place.threadTs) showWorking();
  try {
    await answer(deps, record, signal, showWorking);
  } finally {
    stopWorking?.();
  }
}

async function answer(deps: TurnContext, record: TurnRecord, signal: AbortSignal, showWorking: () => void) {
  const { workspace, chat, claude } = deps;
  const { inbound, progress } = record;
  const { kind } = inbound;
  const isFresh = progress.firstSeq === undefined;

  const person = await workspace.directory.person(inbound.user);
  if (!person || person.standing === "outsider") return record.finish(saying("person.outsider"));
  if (person.standing !== "member") return record.finish(kind === "task" ? saying("task.ownerLeft") : NO_REPLY);
  if ((isFresh || progress.hasWaited) && !(await isStillWanted(deps, record))) return record.finish(NO_REPLY);
  if (kind === "task" && !(await mayRunThere(deps, record))) return record.finish(saying("channel.left"));

  const context = await contextFor(deps, record, person);
  const text = kind === "task" ? inbound.text : await chat.readable(inbound.text);
  if (isFresh && (await answerByCode(deps, record, context, text))) return;

  if (!claude) {
    return record.finish(isTyped(inbound) ? keylessAnswer(text, isAddressed(inbound)) : saying("ending.credentials"));
  }
  // No limit turns an action's result away: its request was counted, and sending that again would repeat the action.
  const isAdmitted = !isFresh || progress.isAdmitted || kind === "result";
  const refusal = isAdmitted ? undefined : await admit(deps, inbound);
  if (refusal) return record.finish(refusal);

  showWorking();
  const { tools, outsideTools } = await deps.toolset.forTurn(inbound.task, signal);
  context.outsideTools = outsideTools;
  await tellOfMissingTools(context, text);
  const model = { claude: claude.withTools(tools.map(({ definition }) => definition)), tools };
  await new ModelTurn({ ...deps, ...model }, record, context).run(text, signal);
}

const isTyped = ({ kind }: Inbound) => kind !== "task" && kind !== "result";
const isAddressed = ({ kind, isUnmentioned }: Inbound) => kind !== "follow-up" && !isUnmentioned;

async function contextFor({ workspace }: TurnContext, record: TurnRecord, person: Person): Promise<ToolContext> {
  const { place, ts, at, task } = record.inbound;
  const { channel, threadTs } = place;
  const thread = threadTs ? { channel, threadTs, sinceTs: ts ?? threadTs } : undefined;
  const asker = { person, scope: record.scope, at, thread };
  return { workspace, asker, t: await translatorFor(person.style), place, task };
}

/** False if the request needs the model. */
async function answerByCode({ config, claude }: TurnContext, record: TurnRecord, context: ToolContext, text: string) {
  if (await answerDone(record, context, text)) return true;
  const mayBePlain = record.inbound.kind === "command" || (isTyped(record.inbound) && config.NUDGE_QUICK_PHRASES);
  return mayBePlain && answerPlainly(record, context, text, Boolean(claude));
}

/** Counts a turn with the model, or returns the reply that turns it away. */
async function admit(deps: TurnContext, inbound: Inbound): Promise<Reply | undefined> {
  const { workspace, config, allowedUsers, claude, budget } = deps;
  if (!(await allowedUsers.includes(inbound.user))) {
    // With no model to judge it, an unaddressed message may not be for the bot at all.
    return isAddressed(inbound) ? saying("turn.notAllowed") : NO_REPLY;
  }
  if (claude?.isSwamped || budget.isSwamped) return saying("turn.swamped");
  const refusal = await admitTurn(workspace.store, config, inbound.user);
  return refusal && saying(refusal);
}

/** A task that was to run only if nobody replied in its thread is not wanted once someone has. */
async function isStillWanted({ workspace }: TurnContext, { inbound }: TurnRecord): Promise<boolean> {
  const { task, user } = inbound;
  return !(task?.unlessReplied && (await workspace.directory.hasReply(task.unlessReplied, user)));
}

/** A task can read its channel's files and reminders, and what it read could reach its owner through a tool or a DM. */
async function mayRunThere({ workspace: { directory } }: TurnContext, { scope: { channel, user } }: TurnRecord) {
  return !channel || !(await directory.isPrivate(channel)) || directory.hasMember(channel, user);
}
