import fc from "fast-check";
import { expect, test } from "vitest";
import { readPhrase } from "../../src/conversation/phrases/read-phrase.ts";
import { english } from "../../src/messages/translator.ts";
import { planSchedule } from "../../src/time/schedule.ts";
import { isThorough } from "../support/thorough.ts";

const TIMES = (
  "tomorrow;tonight;Friday;at 3pm;9:30;00:00;in 9999 hours;in 999 years;in 0.5 mins;Feb 29;2099-13-45;the 31st;" +
  "every day;every 999 months;every other week;Mondays;last day;of every month;morning;from now;in ;a week from Sunday;" +
  "at 5;3/4;31/2;next Friday;starting Monday;until Friday;9am and 5pm;PST;midnight"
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
  style: fc.constantFrom({ locale: "en-US" }, { locale: "de-DE" }),
});

test.each([
  ["remind me", false],
  ["<#C1|eng>", true],
])("whatever follows %s, every reading is in the future and keeps to the message's words", (opening, isCommand) => {
  let accepted = 0;
  const property = fc.property(request, context, (text, asked) => {
    const [withModel, keyless] = [true, false].map((hasModel) =>
      readPhrase(`${opening} ${text}`, { ...asked, isCommand, hasModel }),
    );
    // Having a model only ever takes a card away.
    if (withModel) expect(withModel).toEqual({ input: keyless.input, otherWhen: keyless.otherWhen });
    if (keyless.unreadable) return void expect(english.say(keyless.unreadable)).not.toBe("");
    accepted++;
    const { input, otherWhen } = keyless;
    expect(input.content).not.toBe("");
    for (const word of input.content.split(/\s/)) expect(text).toContain(word);
    const { first } = planSchedule(input, asked);
    expect(first).toBeGreaterThan(asked.now);
    if (otherWhen) expect(planSchedule({ ...input, when: otherWhen }, asked).first).not.toBe(first);
  });
  const numRuns = isThorough ? 1000 : 200;
  fc.assert(property, { seed: 1, numRuns });
  expect(accepted).toBeGreaterThan(numRuns / 10);
});
