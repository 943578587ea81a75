import { isDoubtful, mayOwnTime } from "./doubts.ts";
import { readTerms, type Terms } from "./terms.ts";
import { describeTiming, type PhraseContext, type Timing } from "./timing.ts";
import { SLACK_TOKEN } from "./vocabulary.ts";

/** The part of `set_reminder`'s input that a phrase can give. */
export interface PhraseInput extends Timing {
  content: string;
  people?: string[];
  channel?: string;
}

const MAX_CHARACTERS = 2000;
const MAX_TIME_WORDS = 14;

const TOKEN_OR_SPACE = new RegExp(`(${SLACK_TOKEN})|\\s+`, "g");
const CLOSING_PUNCTUATION = /(?<![.,;!?…。！？ ])[.,;!?…。！？ ]+$/;
const COURTESY =
  /(?:(?:[,.!?]|(?<=\d ?[ap]m|\d|day|tomorrow|minutes|hours?)) (?:thanks|thank you|thx|ty)|(?<! say),? (?:please|pls|plz))$/i;
const CONNECTOR = /^(to|about|that) (.+)/i;
const QUOTED = /^(?:["“„]([^"“”]+)["”“]|['‘]([^'‘’]+)['’])$/;
/** Without "on" or "at", these are as likely the end of the content: "get some sun", "read John 3:16". */
const WEAK_START = /^(?:(?:sat|sun|wed|mon)$|the \d+\w\w$|of |\d(?!\d?(?:[:.]\d\d)? ?[ap]\.?m|.* from ))/i;
/** Capitals on these make them part of a name: "read USA Today". */
const TITLE_CASE = /\b(?:Today|Tonight|Tomorrow|Days?|Daily|Weekly|Night|Midnight)\b/;

/** The message with plain single spaces and no sign-off, or undefined if it is too long or has several lines. */
export function tidy(text: string): string | undefined {
  if (text.length > MAX_CHARACTERS || /[\n\r\u2028\u2029]/.test(text.trim())) return undefined;
  const line = text.replace(TOKEN_OR_SPACE, (_, token?: string) => token ?? " ").trim();
  return line.replace(CLOSING_PUNCTUATION, "").replace(COURTESY, "").replace(CLOSING_PUNCTUATION, "");
}

/** Reads "[when] to [what]" or "to [what] [when]". With `bare`, the second form needs no "to". */
export function parseRequest(request: string, context: PhraseContext, bare = false): PhraseInput | undefined {
  const words = request.split(" ");
  const parts = timeFirst(words) ?? timeLast(words, bare);
  if (!parts || !/[\p{L}\p{N}\p{So}]/u.test(parts.content)) return undefined;
  const timing = describeTiming(parts.terms, context);
  return timing && { content: parts.content, ...timing };
}

interface Parts {
  content: string;
  terms: Terms;
}

function timeFirst(words: string[]): Parts | undefined {
  for (let count = Math.min(MAX_TIME_WORDS, words.length - 1); count > 0; count--) {
    const time = words.slice(0, count).join(" ");
    const terms = readTerms(time.replace(/[,:]$/, ""));
    if (!terms) continue;
    const { connector, content, quoted } = readContent(words.slice(count).join(" "));
    // In "at 3pm Lisbon call the bank", nothing shows where the time ends.
    const divided = connector !== undefined || time.endsWith(":");
    return quoted || (divided && !isDoubtful(content)) ? { content, terms } : undefined;
  }
  return undefined;
}

function timeLast(words: string[], bare: boolean): Parts | undefined {
  for (let count = Math.min(MAX_TIME_WORDS, words.length - 1); count > 0; count--) {
    const time = words.slice(-count).join(" ");
    const terms = readTerms(time);
    if (!terms) continue;
    const { connector, content, quoted } = readContent(
      words
        .slice(0, -count)
        .join(" ")
        .replace(/(?:,| [-–—])$/, ""),
    );
    if (quoted) return { content, terms };
    // In "that the rent is due Friday", the time is part of the statement.
    if (connector === "that" || !(connector || bare) || WEAK_START.test(time) || TITLE_CASE.test(time))
      return undefined;
    return isDoubtful(content) || mayOwnTime(content, terms) ? undefined : { content, terms };
  }
  return undefined;
}

function readContent(text: string) {
  const [, connector, content = text] = CONNECTOR.exec(text) ?? [];
  const [, double, single] = QUOTED.exec(content) ?? [];
  const literal = (double ?? single)?.trim();
  return { connector: connector?.toLowerCase(), content: literal ?? content, quoted: literal !== undefined };
}
