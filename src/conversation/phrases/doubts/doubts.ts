// Signs that a reminder's text is not only text. A false alarm costs one model call, so they err towards doubt.
import { hasOnly } from "../terms/term.ts";
import { anyOf, MONTH, PART_OF_DAY, WEEKDAY } from "../vocabulary.ts";
import { EDGE_RULES } from "./edges.ts";
import { OWNED_TIME_RULES } from "./owned-time.ts";
import type { Rule } from "./rule.ts";
import * as time from "./time-words.ts";

/** Days in scripts where `\b` finds no words. */
const NO_WORD_BREAKS = /[今明后後][天日晚]|曜|завтра|내일/;
export const TIME_SIGNS = [
  anyOf(time.A_DAY, time.A_DATE, time.A_FEAST, time.A_CLOCK, time.A_PART_OF_DAY, time.A_LENGTH, time.A_VAGUE_TIME),
  anyOf(time.A_REPEAT, time.A_ZONE, `(?:at|by|around|about|in|on|from|past) ${time.NUMBER}`),
  /@ ?\d/,
  NO_WORD_BREAKS,
];

const TEXT_RULES: Rule[] = [
  {
    name: "another time in the text",
    example: "remind me to catch the 5pm train tomorrow",
    weight: "slight",
    signs: [
      ...TIME_SIGNS,
      anyOf(
        "(?!birthday|holiday)\\w*day|now|next|nxt|every\\w+|times|again|starting|repeat\\w*|recurring|keep \\w+ing",
      ),
      anyOf(`${WEEKDAY}s?`, `(?:good|happy) (?:${PART_OF_DAY}|\\w+ly)`, `the ${PART_OF_DAY}$`),
      anyOf("(?<!(?:my|the|some) )time|at (?:lunch|dinner|breakfast|bed)\\w+"),
    ],
  },
  {
    name: "the text may hold the hour that the time lacks",
    example: "remind me tomorrow to call Sam around 4",
    weight: "serious",
    when: ({ terms }) => !terms.clocks && !terms.wait,
    signs: [anyOf(`(?<!(?:by|for|the|my|before) |\\d[:.])(?:${time.AN_HOUR})`), /@ ?\d/],
  },
  {
    name: "the text may hold the day that the time lacks",
    example: "remind me at 3pm to call Sam tomorrow about the lease",
    weight: "serious",
    when: ({ terms }) => hasOnly(terms, "clocks", "partOfDay", "zone"),
    signs: [
      anyOf(time.A_DAY, time.A_FEAST, `${MONTH} \\d\\w*`, `(?:in|next) ${time.A_LENGTH}`, "next week"),
      NO_WORD_BREAKS,
    ],
  },
  {
    name: "a condition",
    example: "remind me at 4pm to ping legal if nobody has replied",
    weight: "slight",
    signs: [
      anyOf("(?<!(?:check|see) )if|unless|in case|as long as|provided|assuming|depending|except|only|otherwise"),
      anyOf("when(?:ever)?|once|while|until|till?|before|after|ahead|prior|advance|during|should|maybe"),
    ],
  },
  {
    name: "a second thought or a choice",
    example: "remind me at 3pm to buy milk or bread",
    weight: "slight",
    signs: [anyOf("no|not|never|nevermind|\\w+n't|dont|but|or|instead|actually|just|jk|kidding|scratch|ignore")],
  },
  {
    name: "the text points elsewhere",
    example: "remind me in 20 minutes to review this PR",
    weight: "slight",
    signs: [
      anyOf("this|that|these|those|it|them|their|him|his|her|(?<!thank[ -])your?|here|there|above|below|same|thread"),
      anyOf("(?:one|so|said|sent|posted|shared|mentioned|discussed)$"),
    ],
  },
  {
    name: "a question",
    example: "remind me tomorrow about what we decided",
    weight: "slight",
    signs: [anyOf("^(?:what|where|which|who|why|how)")],
  },
  {
    name: "a question that wants an answer now",
    example: "remind me what we decided on Friday",
    weight: "serious",
    when: ({ connector, terms, place }) => place === "last" && !connector && !terms.every,
    signs: [/^(?:what|where|which|who|why|how)\b(?!.*[?!]$)/],
  },
  {
    name: "words that may be meant for Nudge",
    example: "remind me tomorrow to pay and then tell me the total",
    weight: "slight",
    signs: [anyOf("remind\\w*|me|and to|then|also|thanks$|thank you$")],
  },
  {
    name: "an instruction after the text",
    example: "remind me tomorrow to pay and cancel my other one",
    weight: "serious",
    signs: [anyOf("and (?:cancel|delete|remove|list|show|tell|ping|notify|snooze|chase)|warn me|in turns?|rotating")],
  },
  {
    name: "a second reminder",
    example: "remind me tomorrow to pay and on Friday to file",
    weight: { refusal: "phrases.several" },
    signs: [
      /(?:\band|\bthen|\balso|[.;,\n]) ?remind (?:me|name)\b/,
      anyOf(`(?:${time.A_DAY}|${time.A_CLOCK}),? and to`),
      anyOf(
        `(?:and|then) (?:again )?(?:on |at |in )?(?:${time.A_DAY}|${time.A_CLOCK}|${time.A_LENGTH})(?: at \\S+)? to`,
      ),
    ],
  },
  {
    name: "words about who may see it",
    example: "remind me tomorrow to ask for a raise, quietly",
    weight: "slight",
    signs: [
      anyOf("privat\\w+|secret\\w*|quiet(?:ly)?|discreetly|confidential\\w*|between us"),
      anyOf("(?<!^)dms?|direct message|channel|cc|too|as well"),
    ],
  },
  {
    name: "a closing wish for privacy",
    example: "remind me tomorrow to ask for a raise, in a private message",
    weight: { refusal: "phrases.privacy" },
    when: ({ isCommand }) => !isCommand,
    signs: [
      /\b(?:between us|(?:by|via|in a) (?:dm|(?:direct|private) message)|keep (?:it |this )?(?:quiet|private))\)?$/,
    ],
  },
  {
    name: "a channel that may be where to remind",
    example: "remind me at 3pm to deploy in <#C1|eng>",
    weight: "slight",
    signs: [/\b(?:in|to|on) #(?<!\b(?:post|share|announce|ask|reply|write|send)\b.{0,80})/],
  },
  {
    name: "a recipient after the time",
    example: "remind me at 3pm in <#C1|eng> to deploy",
    weight: { refusal: "phrases.recipientsFirst" },
    when: ({ place, connector }) => place === "first" && !connector,
    signs: [/^(?:in |and )?#?name (?:to |["“])/],
  },
  {
    name: "more than one sentence or line",
    example: "remind me tomorrow to pay. Sam has the invoice",
    weight: "slight",
    signs: [/(?<!\b(?:dr|mrs?|ms|st|vs))[.!?;] |\n/],
  },
  {
    name: "a remark after a comma",
    example: "remind me tomorrow to pay, the usual way",
    weight: "slight",
    signs: [/, (?:(?!and )[^\s,]+ ){2}[^\s,]/],
  },
  {
    name: "a number at the start",
    example: "remind me at 9am to 5 do the rounds",
    weight: "slight",
    signs: [/^\d+\b/],
  },
  {
    name: "words beside a quotation",
    example: 'remind me tomorrow to "pay" and "file"',
    weight: "serious",
    signs: [/^["“](?![^"“”]*["”](?: name| :\S+:)+$)/],
  },
  {
    name: "a date that Slack formatted",
    example: "remind me tomorrow to pay <!date^1800000000^{date}|15 January>",
    weight: "serious",
    when: ({ content }) => content.includes("<!date"),
  },
];

export const RULES = [...EDGE_RULES, ...OWNED_TIME_RULES, ...TEXT_RULES];
