import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCommand } from "../../src/conversation/phrases/command.ts";
import { parsePlainPhrase } from "../../src/conversation/phrases/plain-phrase.ts";
import { planSchedule } from "../../src/time/schedule.ts";

const TIMES = (
  "tomorrow;tonight;Friday;at 3pm;9:30;00:00;in 9999 hours;in 999 years;in 0.5 mins;Feb 29;2099-13-45;the 31st;" +
  "every day;every 999 months;every other week;Mondays;last day;of every month;morning;from now;in ;a week from Sunday"
).split(";");
const WORDS = [
  "pay",
  "Call",
  "to",
  "for",
  "12",
  '"',
  "“",
  "<",
  ">",
  ",",
  "?",
  "<@U1|Fri 3pm>",
  "打电话",
  "constructor",
];

const run = (word) => fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
const time = run(fc.constantFrom(...TIMES));
const what = run(fc.oneof(fc.constantFrom(...WORDS), fc.string({ unit: "binary", maxLength: 6 })));
const request = fc
  .tuple(time, what, fc.boolean())
  .map(([when, content, timeFirst]) => (timeFirst ? `${when} to ${content}` : `to ${content} ${when}`));
const context = fc.record({
  now: fc.integer({ min: Date.UTC(2027, 0), max: Date.UTC(2030, 0) }),
  zone: fc.constantFrom("Europe/Berlin", "America/New_York", "Australia/Lord_Howe"),
});

test.each([
  ["remind me", parsePlainPhrase],
  ["<#C1|eng>", parseCommand],
])("whatever follows %s, a result is in the future and its content was in the message", (opening, parse) => {
  let accepted = 0;
  const property = fc.property(request, context, (text, asked) => {
    const input = parse(`${opening} ${text}`, asked);
    if (!input) return;
    accepted++;
    expect(input.content).not.toBe("");
    expect(text.replace(/\s+/g, " ")).toContain(input.content);
    expect(planSchedule(input, asked).first).toBeGreaterThan(asked.now);
  });
  fc.assert(property, { seed: 1, numRuns: 1500 });
  expect(accepted).toBeGreaterThan(100);
});
