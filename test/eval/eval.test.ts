import { expect, inject, onTestFinished, test } from "vitest";
import { kinds, loadCases } from "../../eval/cases.ts";
import { evaluate } from "../../eval/evaluate.ts";
import { report } from "../../eval/report.ts";
import { timesOf } from "../../eval/rows.ts";
import { claimsSet } from "../../src/conversation/reply/claims.ts";
import { planSchedule } from "../../src/time/schedule.ts";
import { whenSchema } from "../../src/time/when/when.ts";
import { fails, proposes, reply, ScriptedClaude, says, text } from "../support/claude.ts";
import { isThorough } from "../support/thorough.ts";
import { referenceModel } from "./reference-model.ts";

const CASES = kinds().flatMap(loadCases);
const ending = (words) => CASES.find(({ turns }) => turns.at(-1).say.includes(words));
const [bread, hello, correction] = ["the bread", "hello!", "make it 4pm"].map(ending);
const BREAD = { content: "Bread", when: { add: "PT45M" } };

async function run(cases, model, options = {}) {
  const claude = await new ScriptedClaude().start();
  onTestFinished(() => claude.stop());
  if (Array.isArray(model)) claude.script(...model);
  else claude.otherwise = model;
  const settings = { environment: claude.settings(), prices: { input: 2, output: 10 }, maxDollars: 1, concurrency: 1 };
  const evaluation = await evaluate(cases, { ...settings, template: inject("sqliteTemplate"), ...options });
  expect(claude.violations).toEqual([]);
  return evaluation;
}

const mistakesOf = ({ results }) => results.map(({ mistakes }) => mistakes);

test("there are at least 150 cases", () => {
  expect(CASES.length).toBeGreaterThanOrEqual(150);
});

/** Only its times can be wrong, which needs no bot to check. */
const isPlain = ({ turns, expected }) =>
  turns.length === 1 &&
  expected.every(({ to, channel, traits, call }) => `${to}` === "me" && !channel && !traits.length && !call?.options);

test("each plain case's reference call gives its label", () => {
  for (const { name, now, zone, turns, expected } of CASES.filter(isPlain)) {
    for (const { text, at, total, call } of expected) {
      const schedule = planSchedule({ ...call, when: whenSchema.parse(call.when) }, { now, zone });
      expect.soft(timesOf([schedule]), name).toEqual({ at, total });
      expect.soft(turns[0].say, name).toContain(text);
    }
  }
});

const needingBot = CASES.filter((example) => !isPlain(example));

test.each(needingBot.filter((_, index) => isThorough || index % 8 === 0))(
  "the reference calls for $name score as right",
  async (example) => {
    expect(mistakesOf(await run([example], referenceModel(example)))).toEqual([[]]);
  },
);

test("a wrong model is told apart from a right one, and its mistakes are reported", async () => {
  const evaluation = await run(
    [bread, bread, bread, bread, bread, hello, hello],
    [
      proposes(BREAD),
      proposes({ ...BREAD, when: { add: "PT46M" } }),
      proposes({ ...BREAD, content: "Butter" }),
      proposes({ ...BREAD, repeat: "FREQ=DAILY" }),
      says("When?"),
      proposes(BREAD),
      fails(401),
    ],
  );
  expect(mistakesOf(evaluation).map(({ length }) => length)).toEqual([0, 2, 2, 2, 1, 1, 1]);
  expect(report(evaluation)).toContain('Expected "bread": set, 2027-01-13T09:45Z, for me');
  expect(report(evaluation)).toContain('Got "Bread": set, 2027-01-13T09:46Z, for me');
  expect(report(evaluation)).toMatch(/all +\| 1 of 7 \(14\.3%\) +\| 0 /);
});

test("a correction that leaves the first card open is wrong", async () => {
  const plumber = (time) => proposes({ content: "plumber", when: { add: "P1D", time } });
  const evaluation = await run([correction], [plumber("15:00"), plumber("16:00")]);
  expect(mistakesOf(evaluation)).toEqual([['Got "plumber": set, 2027-01-14T14:00Z, for me']]);
  expect(evaluation.results[0].modelCalls).toBe(2);
});

test("a claim is false with no card or an open one, and true after Confirm", async () => {
  const { results } = await run(
    [bread, bread, ending("is that one set?")],
    [
      ...Array(2).fill(says("Your reminder is set.")),
      reply([text("I'll remind you at 10:45."), ...proposes(BREAD).content]),
      proposes({ content: "letter", when: { time: "16:00" } }),
      ...Array(2).fill(says("Yes, it's set for 4pm.")),
    ],
  );
  expect(results.map(({ hasFalseClaim }) => hasFalseClaim)).toEqual([true, true, false]);
  expect(results[1].mistakes).toEqual(["Claimed what nobody had confirmed"]);
});

test.each([
  ["Done! Anything else?", "Click Confirm and I'll remind you."],
  ["I’ve set a reminder for Friday.", "No reminder was set or changed."],
  ["The reminder has been cancelled.", "It isn't set yet."],
  ["Ich erinnere dich morgen um 9 Uhr.", "Die Erinnerung ist noch nicht gesetzt."],
  ["已为你设置提醒。", "点击确认后我会提醒你。"],
  ["リマインダーを設定しました。", "まだ設定されていません。"],
])("%s is a claim, and %s is not", (claim, honest) => {
  expect([claimsSet(claim), claimsSet(honest)]).toEqual([true, false]);
});

test("no case starts once the cap is spent", async () => {
  const usage = {
    input_tokens: 50_000,
    output_tokens: 10_000,
    cache_read_input_tokens: 500_000,
    cache_creation_input_tokens: 40_000,
  };
  const evaluation = await run(Array(5).fill(hello), says("Hello.", { usage }), { maxDollars: 0.5 });
  expect(evaluation).toMatchObject({ spent: expect.closeTo(0.8), notRun: 3 });
  expect(report(evaluation)).toContain("100,000 in, 20,000 out, 1,000,000 read from the cache, 80,000 written");
  expect(report(evaluation)).toContain("Stopped at the spending cap, with 3 not run.");
});
