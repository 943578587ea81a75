// Doubts about where the time ends and the text begins. A piece of the time left in the text makes a wrong card.

import { hasOnly } from "../terms/term.ts";
import { zoneOfCity } from "../terms/zone-terms.ts";
import { anyOf, MONTH, WEEKDAY } from "../vocabulary.ts";
import type { Candidate, Rule } from "./rule.ts";
import * as time from "./time-words.ts";

const UNREAD = { refusal: "phrases.unreadTime" } as const;
const A_TIME = [time.A_DAY, time.A_CLOCK, time.A_PART_OF_DAY, time.A_LENGTH, time.A_VAGUE_TIME].join("|");
const A_DATE = `${MONTH} \\d\\w*|\\d\\w* (?:of )?${MONTH}|(?:in|of) ${MONTH}|\\d+(?:st|nd|rd|th)`;
const A_LIMIT = "until|till|through|except|excluding|but not|starting|beginning|ending";
const THEIR_ZONE = "(?:each )?(?:in )?(?:their|his|her|local) (?:own |local )?time(?: ?zones?)?";
const CARRIES_ON = new RegExp(
  `^\\(?(?:(?:and|or|${A_LIMIT}|before|after|between|from|past|ish|sharp|[ap]m|${time.A_ZONE}|${THEIR_ZONE}|\\S+ time(?= to ))\\b` +
    `|(?:(?:at|on|in|for|of|the|next|this) ){0,2}(?:${A_TIME}|${A_DATE}|\\d+)\\b|every\\b|[+-]\\d)`,
);

const LAST_WORDS = /(?<!\S)(?:\S+ ){0,3}\S+$/;

const isBeforeTime = ({ place }: Candidate) => place === "last" || place === "around";
const isUndivided = ({ place, connector }: Candidate) => place !== "last" && place !== "inside" && !connector;
/** "Every Monday at 9:50" needs nothing more, so a time before it is text. */
const isComplete = ({ terms, time }: Candidate) => terms.every && terms.clocks && !/^\d/.test(time);

const ANY_TIME = anyOf(A_TIME, A_DATE, time.AN_HOUR, time.A_REPEAT);

function goesOn(after: string): boolean {
  const words = after.trim().toLowerCase();
  if (CARRIES_ON.test(words) || /^ [A-Z]{2,5}\b/.test(after)) return true;
  return !/^(?:about|regarding) /.test(words) && ANY_TIME.test(words);
}

export const EDGE_RULES: Rule[] = [
  {
    name: "the last word leads into the time",
    example: "remind me to pay 2 hours before 5pm",
    weight: UNREAD,
    when: (candidate) => isBeforeTime(candidate) && !/^(?:at|on|every) /i.test(candidate.time),
    signs: [
      anyOf("(?:to|from|of|at|about|around|since|past|than|through|between|within|before|after|until|till|except)$"),
      anyOf(
        "(?:first|second|third|fourth|fifth|last|other|alternate|most|coming|following|next|nxt|evr?e?y|early|late|half)$",
      ),
    ],
  },
  {
    name: "the time starts in the middle",
    example: "remind me to pay on the last business day of every month",
    weight: UNREAD,
    when: (candidate) => isBeforeTime(candidate) && /^of /i.test(candidate.time),
    signs: [LAST_WORDS],
  },
  {
    name: "the time counts from something else",
    example: "remind me an hour before the demo tomorrow",
    weight: UNREAD,
    when: ({ connector }) => !connector,
    signs: [anyOf(`^(?:${time.A_LENGTH}|the ${time.UNIT}) (?:before|after)`)],
  },
  {
    name: "“to” makes a range",
    example: "remind me in 5 to 10 minutes to check",
    weight: UNREAD,
    when: ({ place, connector }) => place === "first" && connector === "to",
    signs: [anyOf(`^(?=\\d)(?:${time.A_CLOCK}|${time.A_LENGTH})`)],
  },
  {
    name: "a piece of the time follows a quotation",
    example: 'remind me to "pay" at some point tomorrow',
    weight: UNREAD,
    when: ({ words, place }) => place !== "first" && /^["“]/.test(words),
    signs: [new RegExp(`(?<=["”] )(?:(?:at|on|in)\\b|[^"“”]{0,40}\\b(?:${A_TIME}|${A_DATE})\\b)[^"“”]{0,40}$`)],
  },
  {
    name: "a zone ends the text",
    example: "remind me tomorrow at 3pm to call (Pacific)",
    weight: UNREAD,
    when: ({ terms, place }) => place === "first" && terms.clocks,
    signs: [new RegExp(`\\((?:${time.A_ZONE})(?: time)?\\)$`)],
  },
  {
    name: "the hour closes a text that names a day",
    example: "remind me to call Sam tomorrow about the lease at 3pm",
    weight: UNREAD,
    when: ({ terms, place, words }) => place === "last" && hasOnly(terms, "clocks", "zone") && !/[.!?]$/.test(words),
    signs: [
      anyOf(`(?<!(?:by|for|of|from|about|is) )(?:tomorrow|(?:on|next) ${WEEKDAY}|on (?:the )?(?:${A_DATE}))(?!')`),
    ],
  },
  {
    name: "the time is one of a list",
    example: "remind me to pay on Monday or on Friday",
    weight: UNREAD,
    when: isBeforeTime,
    signs: [anyOf("(?:\\w+ )?(?:and|or|but|not|except|starting|beginning)$")],
  },
  {
    name: "the text ends in a piece of the time",
    example: "remind me to call Sam wensday at 4pm",
    weight: UNREAD,
    when: (candidate) => isBeforeTime(candidate) && !isComplete(candidate) && !candidate.terms.wait,
    signs: [
      anyOf(`(?:${time.A_DAY})(?<!today|tomorrow)$`, `(?:${A_DATE}|${time.A_FEAST}|${time.A_VAGUE_TIME})$`),
      anyOf(`(?<!(?:by|for|the|my) |\\d[:.])(?:${time.A_CLOCK}|${time.A_PART_OF_DAY}|at \\d+)$`),
    ],
  },
  {
    name: "the text ends in a day that the time lacks",
    example: "remind me to call Sam in 2 business days at 4pm",
    weight: UNREAD,
    when: (candidate) => isBeforeTime(candidate) && !candidate.terms.every && !candidate.terms.wait,
    signs: [anyOf(`(?:${time.A_LENGTH}|${time.UNIT} (?:early|before|after))$`, "(?<!(?:by|for) )(?:today|tomorrow)$")],
  },
  {
    name: "a repeat that was not read",
    example: "remind me to pay every fifth Friday of the quarter at 9am",
    weight: UNREAD,
    when: ({ terms, place }) => !terms.every || place === "inside",
    signs: [anyOf(`(?:evr?e?y|every|each|twice an?) (?:\\S+ ){0,2}(?:${time.A_DAY}|${time.UNIT}|${A_DATE})`)],
  },
  {
    name: "the text ends in a second repeat",
    example: "remind me to stretch every hour every weekday",
    weight: UNREAD,
    when: ({ terms }) => terms.every,
    signs: [
      anyOf(`(?:every|twice an?|times an?) (?:\\S+ )?(?:${time.A_DAY}|${time.UNIT})$`),
      anyOf(`(?:${A_LIMIT}|from|between) (?:\\S+ ){0,3}(?:${A_TIME}|${A_DATE}|holidays)$`),
    ],
  },
  {
    name: "a limit on the repeat follows the text",
    example: "remind me every day at 9am to stretch for 2 weeks",
    weight: "serious",
    when: ({ terms, place }) => terms.every && place === "first",
    signs: [anyOf(A_LIMIT, `for (?:the )?${time.A_LENGTH}`, `${time.NUMBER} times`)],
  },
  {
    name: "the text starts with a piece of the time",
    example: "remind me tomorrow or Wednesday to call",
    weight: UNREAD,
    when: (candidate) => isUndivided(candidate) && !(candidate.terms.clocks && /^morning \w/.test(candidate.words)),
    signs: [new RegExp(`${CARRIES_ON.source}(?: (?!to )\\S+){0,3}`)],
  },
  {
    name: "a city follows the time",
    example: "remind me at 3pm Lisbon call the bank",
    weight: UNREAD,
    when: (candidate) => isUndivided(candidate) && zoneOfCity(candidate.words.split(" ", 1).join()),
    signs: [/^\S+/],
  },
  {
    name: "nothing shows where the time ends",
    example: "remind me at 3pm call the bank",
    weight: "slight",
    when: ({ connector, isCommand, place }) => !connector && !(isCommand && place === "last"),
  },
  {
    name: "unknown words between the time and “to”",
    example: "remind me tomorrow aftr lunch to call",
    weight: "serious",
    when: isUndivided,
    signs: [/^(?:\S+ ){1,3}(?<!\b(?:go|talk|reply|write|time|remember|forget|need|back) )to /],
  },
  {
    name: "the time is on both sides of the text",
    example: "remind me tomorrow to call Sam at 3pm",
    weight: "slight",
    when: ({ place }) => place === "around",
  },
  {
    name: "the time is inside the text",
    example: "remind me to call Sam at 3pm about the lease",
    weight: "serious",
    when: ({ place }) => place === "inside",
  },
  {
    name: "a time inside the text goes on",
    example: "remind me to stretch every day except holidays",
    weight: UNREAD,
    when: ({ after }) => after && goesOn(after),
  },
  {
    name: "a time that may be a name or a number",
    example: "remind me to read John 3:16",
    weight: "slight",
    when: ({ place, time }) =>
      place === "last" &&
      (/^(?:(?:sat|sun|wed|mon)$|the \d+\w\w$|of |\d(?!\d?(?:[:.]\d\d)? ?[ap]\.?m|.* from ))/i.test(time) ||
        /\b(?:Today|Tonight|Tomorrow|Days?|Daily|Weekly|Night|Midnight)\b/.test(time)),
  },
];
