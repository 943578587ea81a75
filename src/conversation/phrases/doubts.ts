// Signs that a reminder's text is not only text. A false alarm costs one model call, so they err towards doubt.
import type { Terms } from "./terms.ts";
import { MONTH, NUMBER_WORD, SLACK_TOKEN, WEEKDAY } from "./vocabulary.ts";

const NUMBER = `(?:\\d+|${NUMBER_WORD})`;
const UNIT = "(?:sec(?:ond)?|min(?:ute)?|h(?:ou)?r|day|night|w(?:ee)?k|fortnight|month|quarter|year|sprint)s?";

const ANOTHER_TIME = anyOf(
  `${WEEKDAY}|${MONTH}|(?:mon|tue|wed|th[ur]|fir|fri|sat|sun)\\w{0,4}d(?:ays?|ya|y)|week ?(?:day|end)s?`,
  "[t2][om]{2,4}r+[orw]*|tmrw?|tomo[zw]?|toda?y|toni(?:ght|te)|yesterday|noon|midday|midnight|o'?clock",
  "(?!birthday|holiday)\\w*day|morgen|demain|ma[nñ]ana|domani",
  "first thing|last thing|(?:lunch|dinner|bed|tea)time|sun(?:rise|set)|dawn|dusk|nxt|evr?e?y|keep \\w+ing",
  "pacific|eastern|mountain|central",
  "now|later|sometime|soon|asap|eo[bdmw]|cob|next|every\\w*|each|twice|times|again|starting|repeat\\w*|recurring",
  "(?<!(?:the|my|our|an?) )(?:morning|afternoon|evening|night|(?:bi-?)?(?:hour|dai|night|week|month|quarter|year)ly)s?",
  `(?:in|during) the (?:morning|afternoon|evening|night)|(?:${NUMBER}|an?|few|couple|of|of the|per)[ -]?${UNIT}`,
  `(?:at|by|around|about|in|on|from|past) ${NUMBER}|at (?:lunch|dinner|breakfast|bed|half|quarter)\\w*`,
  "\\d+ ?[ap]\\.?m|\\d+(?:[ahmp]|h\\d\\d|st|nd|rd|th|ish)|\\d\\d?[:.][0-5]\\d|\\d+[/-]\\d+",
  "on (?:\\S+ ){0,2}(?:\\S*day|eve|christmas|xmas|easter|thanksgiving|halloween|new year)",
  "utc|gmt|[ecmp][sd]?t|[bijk]st|ces?t|ae[sd]t|time ?zone|(?<!(?:my|the|some) )time",
);
const TIME_WITHOUT_WORD_BREAK = /@ ?\d|[今明后後][天日晚]|завтра|내일/;
const CONDITION = anyOf(
  "(?<!(?:check|see) )if|unless|when(?:ever)?|once|while|until|till?|before|after|ahead|prior|advance|during",
  "in case|as long as|provided|assuming|depending|except|only|otherwise|should|maybe",
);
const SECOND_THOUGHT = anyOf(
  "no|not|never|nevermind|\\w+n't|dont|but|or|instead|actually|just|jk|kidding|scratch|ignore",
);
const POINTS_ELSEWHERE = anyOf(
  "this|that|these|those|it|them|their|him|his|her|(?<!thank[ -])your?|here|there|above|below|same|thread",
  "(?:one|so|said|sent|posted|shared|mentioned|discussed)$",
);
const QUESTION = anyOf("^(?:what|where|which|who|why|how)");
const ANOTHER_REQUEST = anyOf(
  "remind\\w*|me|and to|then|also|thanks$|thank you$",
  "and (?:cancel|delete|remove|list|show|tell|ping|notify|snooze)",
);
const AUDIENCE = anyOf(
  "privat\\w+|secret\\w*|quiet(?:ly)?|discreetly|confidential\\w*|(?<!^)dms?|direct message|channel|between us|cc|too|as well",
);
const ANOTHER_SENTENCE = /(?<!\b(?:dr|mrs?|ms|st|vs))[.!?;] |^\d+\b|^["“]/;
/** Three words after a comma are a remark, unless they end a list. */
const ASIDE = /, (?:(?!and )[^\s,]+ ){2}[^\s,]/;
const IN_CHANNEL = /(?<!\b(?:post|share|announce|ask|reply|write|send)\b.*)\b(?:in|to|on) #/;

const DOUBTS = [
  ANOTHER_TIME,
  TIME_WITHOUT_WORD_BREAK,
  CONDITION,
  SECOND_THOUGHT,
  POINTS_ELSEWHERE,
  QUESTION,
  ANOTHER_REQUEST,
  AUDIENCE,
  ANOTHER_SENTENCE,
  ASIDE,
  IN_CHANNEL,
];

/** "book the room for | 2pm", "shop on Black | Friday": the last word leads into the time. */
const UNFINISHED = anyOf(
  "(?:for|by|to|from|of|at|about|around|since|past|than|through|between|within|with|and|the|an?|my|our)$",
  "(?<!(?:check|log|clock|sign|dial) )in$|(?<!(?:turn|switch|put) .+)on$",
  "(?<!(?:pr|issue|ticket|bug|room) |[#-])[012]?\\d[0-5][05]$",
  "(?:first|second|third|fourth|last|other|alternate|most|some|coming|following|early|late|half|black|good|cyber|easter)$",
);
/** "tell Sam I'm out | tomorrow": the time may belong to the inner clause. */
const INNER_CLAUSE = anyOf(
  "i|we|he|she|they|you|is|are|was|were|went|came|\\w+[^e]ed$|be|will|has|if|whether|what|where|which|who|why|how|\\w+'(?:m|re|ll)",
  "due|(?:start|end|begin|expire|close|(?:re)?open|arrive|leave)s|(?:tell|ask|invite|get) .+ to|\\w+s \\w+ing$|(?:say|mention|announce|warn) .+|tell (?!\\S+ about).+|let .+ know",
);
/** "prepare for the meeting | at 3pm": the time may be the event's. */
const EVENT = anyOf(
  "(?:(?:for|about|of|to|^the|^my|^our) (?:\\S+ ){0,3}|^(?!call|review|sync|talk|launch|interview|demo))(?:meeting|call|appointment|demo|interview|presentation|party|flight" +
    "|review|sync|stand-?up|retro|1:1|dinner|lunch|class|exam|deadline|launch|trip|event|talk|game|birthday|leave)",
  "(?:prep|prepare|ready|pack|study|rehearse|practi[sc]e) for|rsvp|^block|(?<!(?:leave|pay|apply|go) )for (?:the|my|our|\\w+'s)",
);
/** "book a flight | on March 3", "order flowers to arrive | on Friday": the time may be that of what is arranged. */
const ARRANGING = anyOf(
  "^(?:book|reserve|(?:re)?schedule|arrange|organi[sz]e|set up an?|postpone)",
  "to (?:arrive|come|start|begin|end|finish|run|ship|meet|happen|go out)$",
);
/** "confirm the table | at 7pm": the same doubt, but only about a clock time. */
const AT_A_TIME = anyOf("^(?:set up|move|confirm|cancel|invite)|about|alarm|table|reservation|tickets");

export function isDoubtful(content: string): boolean {
  const words = wordsOf(content);
  return content.includes("<!date") || DOUBTS.some((doubt) => doubt.test(words));
}

/** Whether a time that follows the content may be part of it, and so not the time to remind. */
export function mayOwnTime(content: string, terms: Terms): boolean {
  const words = wordsOf(content);
  if (UNFINISHED.test(words) || INNER_CLAUSE.test(words)) return true;
  if (terms.wait || terms.every) return false;
  if (EVENT.test(words) || (terms.clock && AT_A_TIME.test(words))) return true;
  // A bare "tomorrow" is when to make the booking.
  return Boolean(terms.clock || !terms.offset) && ARRANGING.test(words);
}

/** The content as the patterns read it: lower case, with nothing left of what is inside links, mentions and code. */
function wordsOf(content: string): string {
  return content
    .toLowerCase()
    .replace(new RegExp(`${SLACK_TOKEN}|\`[^\`]+\``, "g"), (token) => (token.startsWith("<#") ? "#name" : "name"))
    .replaceAll("’", "'")
    .replace(/[_*~]/g, "");
}

function anyOf(...sources: string[]): RegExp {
  return new RegExp(`\\b(?:${sources.join("|")})\\b`);
}
