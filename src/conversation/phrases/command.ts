import { type PhraseInput, parseRequest, tidy } from "./request.ts";
import type { PhraseContext } from "./timing.ts";

const TARGET = /^(?:remind )?(?:me|<@([UW][A-Z\d]+)(?:\|[^<>]*)?>|<#([CG][A-Z\d]+)(?:\|[^<>]*)?>)[,:]? /i;

/** Bare text that starts like this names more recipients, or ones that Slack did not resolve. */
const RECIPIENT = /^(?:[<@#&+]|(?:and|us|all|everyone|everybody)\b|(?!to |go )(?:\S+ ){1,2}to )/i;
/** With no target, text that starts like this is about existing reminders, or is a question. */
const NOT_A_REMINDER = new RegExp(
  "^(?:please|pls|list|show|help|cancel|delete|remove|clear|stop|pause|resume|skip|snooze|move|change|edit|update|make|set" +
    "|reschedule|postpone|push|delay|mark|done|undo|export|any\\w*|do|does|did|am|can|could)\\b",
  "i",
);

/** Reads `/remind`'s grammar, "[me, @someone or #channel] [what] [when]". Undefined means: ask the model. */
export function parseCommand(text: string, context: PhraseContext): PhraseInput | undefined {
  const line = tidy(text) ?? "";
  const [target = "", person, channel] = TARGET.exec(line) ?? [];
  const request = line.slice(target.length);
  const bare = !RECIPIENT.test(request) && (target !== "" || !NOT_A_REMINDER.test(request));
  const input = parseRequest(request, context, bare);
  return input && { ...input, ...(person && { people: [person] }), ...(channel && { channel }) };
}
