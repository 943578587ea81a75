import { expect, test } from "vitest";
import { parseCommand } from "../../src/conversation/phrases/command.ts";
import { firings, MONDAY_NOON, marked, unmarked } from "./monday-noon.ts";

test.each([
  ['me "[water the plants]" every weekday at 9am', ["01-05 09:00", "01-06 09:00"], {}],
  ["me “[book the room for 2pm tomorrow]” in 10 minutes", ["01-04 12:10"], {}],
  ['me on Friday "[Is it done?]"', ["01-08 09:00"], {}],
  ["me '[call May]' 14:30", ["01-04 14:30"], {}],
  ["Me to [drink water] at 3pm every day", ["01-04 15:00", "01-05 15:00"], {}],
  ["me on June 1st to [wish Taipei a happy birthday]", ["06-01 09:00"], {}],
  ["[stretch] in 1h30m", ["01-04 13:30"], {}],
  ["to [cancel the trial] tomorrow", ["01-05 09:00"], {}],
  ["remind me to [stretch] at noon tomorrow", ["01-05 12:00"], {}],
  ["<@U123|taipei> to [cut the release] on Wednesday", ["01-06 09:00"], { people: ["U123"] }],
  ['<@W9> "[lunch]" tomorrow at 12:30', ["01-05 12:30"], { people: ["W9"] }],
  ["<#C123|eng> [team sync] Mondays at 15:00", ["01-04 15:00", "01-11 15:00"], { channel: "C123" }],
  ["<#C123|> every Friday to [thank <@U1|Berlin>]", ["01-08 09:00", "01-15 09:00"], { channel: "C123" }],
])("/nudge %s", (phrase, times, target) => {
  const input = parseCommand(unmarked(phrase), MONDAY_NOON);
  const { when, repeat, ...rest } = input;
  expect(rest).toEqual({ content: marked(phrase), ...target });
  expect(firings({ when, repeat }, 2)).toEqual(times);
});

test.each([
  "",
  "me tomorrow",
  "me every day at 9am",
  'me "" tomorrow',
  'me "pay"',
  'me "pay" at 5',
  'me "pay" and "file" tomorrow',
  'me "pay" tomorrow at 3pm EST',
  'me "pay" sometime tomorrow',
  'me tomorrow "pay" at 3pm',
  "me at 3pm Lisbon call the bank",
  "me and <@U1> to sign tomorrow",
  "<@U1> <@U2> sign tomorrow",
  "<@U1> in <#C1|eng> sign tomorrow",
  "@taipei sign tomorrow",
  "#eng lunch at noon",
  "<!here> lunch at noon",
  "everyone lunch at noon",
  "Sam to sign tomorrow",
  "remind Sam tomorrow",
  "cancel standup tomorrow",
  "please delete standup tomorrow",
  "what's on tomorrow",
  "list tomorrow",
])("/nudge %s is left to the model", (text) => {
  expect(parseCommand(text, MONDAY_NOON)).toBeUndefined();
});
