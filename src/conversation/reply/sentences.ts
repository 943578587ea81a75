import type { Discarded } from "../../agent/loop.ts";
import type { ModelFailure } from "../../agent/model.ts";
import type { RoundEnding } from "../../agent/round.ts";
import type { Message, MessageKey, Values } from "../../messages/message.ts";

/** How a turn ends: the model's words, then what only code can vouch for. */
export interface Reply {
  opening?: Message;
  markdown: string;
  closing: Message[];
}

export const NO_REPLY: Reply = { markdown: "", closing: [] };

export function saying(key: MessageKey, values?: Values): Reply {
  return { markdown: "", closing: [{ key, values }] };
}

/** Thanks, or nothing but emoji. */
const PLEASANTRY = /^(?:(?:thanks?|thank you|thx|ty|ok|okay|great|cool|perfect|a lot|:[\w+-]+:)|[^\p{L}\p{N}:])+$/iu;
const GREETING = /^(?:hi|hello|hey|help|what can you do)?[\s!?.]*$/i;
const ABOUT_A_LIST = /^(?:list|show|(?:what|which|my) reminders)\b/i;
const ABOUT_A_CHANGE = /^(?:yes|no|confirm|cancel|delete|remove|stop|done|snooze|move|change|edit|make (?:it|that))\b/i;
/** Narrow, since in a thread "no worries" and "move fast" are said to other people. */
const CORRECTION =
  /^(?:(?:yes|confirm|cancel|stop|snooze)[\s.!]*$|(?:cancel|delete|snooze|move|change|make) (?:it|that)(?:[\s.!]*$|.{0,20}\d))/i;

/** The answer to anything but a plain phrase when there is no model. Unaddressed chatter gets none. */
export function keylessAnswer(text: string, isAddressed: boolean): Reply {
  const said = text.trim();
  const isPleasantry = PLEASANTRY.test(said);
  const lines = (...keys: MessageKey[]) => ({ markdown: "", closing: keys.map((key) => ({ key })) });
  if (!isAddressed && !CORRECTION.test(said)) return NO_REPLY;
  if (isPleasantry && /thank|thx/i.test(said)) return lines("keyless.welcome");
  if (isPleasantry || GREETING.test(said)) return lines("keyless.greeting", "keyless.listed");
  if (ABOUT_A_LIST.test(said)) return lines("keyless.listed");
  if (ABOUT_A_CHANGE.test(said)) return lines("keyless.useButtons", "keyless.listed");
  return lines("keyless.unread", "keyless.needsKey");
}

/** Every way in which a turn with the model can end. */
export type Ending = RoundEnding | Discarded["reason"] | ModelFailure | "deadline" | "too-long";

export const CLOSING_LINE: Record<Ending, MessageKey | undefined> = {
  answered: undefined,
  empty: undefined,
  "out-of-steps": "ending.outOfSteps",
  "cut-off": "ending.cutOff",
  refused: "ending.refused",
  unusable: "ending.unusable",
  deadline: "ending.deadline",
  unavailable: "ending.unreachable",
  reconfigured: "ending.unreachable",
  rejected: "ending.rejected",
  "too-long": "ending.tooLong",
  credentials: "ending.credentials",
  credit: "ending.credit",
};

const ASKS_AGAIN: MessageKey[] = [
  "turn.gaveUp",
  "ending.unusable",
  "ending.deadline",
  "ending.unreachable",
  "ending.rejected",
];

/** Sending a request again would do its finished part twice, so a turn that did some work doesn't ask for that. */
export function afterSomeWork(line: Message): Message {
  return ASKS_AGAIN.includes(line.key) ? { key: "ending.partlyDone" } : line;
}
