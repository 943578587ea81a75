import { type PhraseInput, parseRequest, tidy } from "./request.ts";
import { readTerms } from "./terms.ts";
import type { PhraseContext } from "./timing.ts";

export type { PhraseInput };

const GREETING = /^[,:]? ?(?:(?:hey|hi|hello|ok|okay)[,!]? )?/i;
const ASKING = new RegExp(
  "(?:^| )(?:(?:please|pls|plz),? )?(?:(?:can|could|would|will) (?:you|u) )?(?:(?:please|pls|plz) )?" +
    "(?:(?:remind|nudge|ping) me|(?:set|create|add) (?:me )?a reminder(?: for me)?(?: for)?)(?:,? please)?[,:]? ",
  "i",
);

/** Reads a message that is wholly "remind me [when] to [what]", in either order. Undefined means: ask the model. */
export function parsePlainPhrase(text: string, context: PhraseContext): PhraseInput | undefined {
  const line = tidy(text)?.replace(GREETING, "") ?? "";
  const asking = ASKING.exec(line);
  if (!asking) return undefined;
  const before = line.slice(0, asking.index).replace(/,$/, "");
  const after = line.slice(asking.index + asking[0].length);
  // Only a time may come first, as in "tomorrow, remind me to…".
  return readTerms(before) && parseRequest(`${before} ${after}`.trim(), context);
}
