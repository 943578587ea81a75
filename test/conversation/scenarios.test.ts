import { describe, expect, test } from "vitest";
import { calls, proposes, reply, resultsIn, says, text, toolUse, webSearch } from "../support/claude.ts";
import { dates, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { briefing, edits, exchange, PLAIN_PHRASES, sentToClaude } from "./scene.ts";

test.each(["socket", "http"])("a doctor's appointment a week from Thursday, over %s", async (mode) => {
  const world = await openWorld({ mode });
  world.claude.script(proposes({ content: "Doctor's appointment", when: { weekday: "thursday", add: "P1W" } }));
  const request = world.berlin.mention(
    world.general,
    "Set a reminder for my doctor's appointment. It's a week from Thursday",
  );
  const card = await world.card(request);
  expect(dates(card)).toEqual(["2027-01-14T08:00:00Z"]);
  expect(world.posts()).toEqual([card]);
  expect(world.claude.requests).toHaveLength(1);
  expect(briefing(world)).toMatch(/Local time: 2027-01-04T10:00:\d\d\+01:00 Monday Europe\/Berlin/);

  await world.click(world.berlin, card, "Confirm");
  await world.travelTo("2027-01-14T07:59:00Z");
  expect(world.reminders()).toEqual([]);
  await world.travelTo("2027-01-14T08:00:00Z");
  expect(world.reminders(request).map(words)).toEqual([expect.stringContaining("Doctor's appointment")]);
});

test("177 days after Jan 1st, 2050", async () => {
  const world = await openWorld();
  const { card } = await world.propose({ content: "Open the capsule", when: { date: "2050-01-01", add: "P177D" } });
  expect(dates(card)).toEqual(["2050-06-27T07:00:00Z"]);
});

test("what day is 103 days from today?", async () => {
  const world = await openWorld();
  const found = (request) => resultsIn(request)[0].json;
  const question = await exchange(world, "What day is 103 days from today?", [
    calls("get_current_datetime"),
    (request) => calls("add_duration_to_datetime", { datetime: found(request).datetime, duration: 103, unit: "days" }),
    (request) => says(`${found(request).weekday}, ${found(request).datetime.slice(0, 10)}.`),
  ]);
  expect(await world.answer(question)).toBe("Saturday, 2027-04-17.");
});

test("the call for papers: a cited answer, and a card in the deadline's own zone", async () => {
  const world = await openWorld();
  const page = { url: "https://www.conf.example/cfp", title: "Call for papers" };
  const when = { date: "03-14", add: "-P1W", time: "17:00", timezone: "America/Los_Angeles" };
  const request = await exchange(world, "Find when the call for papers closes and remind me a week before.", [
    reply([
      ...webSearch("call for papers deadline", [page]),
      text("It closes "),
      text("on 14 March at 17:00 Pacific", [page]),
      text("."),
      toolUse("set_reminder", { content: "Submit the paper", when, last_step: true }),
    ]),
  ]);
  expect(dates(await world.card(request))).toEqual(["2027-03-08T01:00:00Z"]);
  expect(world.posts(request).map(words)).toContain(
    "It closes on 14 March at 17:00 Pacific ([conf.example](https://www.conf.example/cfp)).\n\n" +
      "**Sources**\n- [Call for papers](https://www.conf.example/cfp) · conf.example",
  );
});

test("the 1:1 notes: shown as they are then, and to nobody else", async () => {
  const world = await openWorld();
  const request = await exchange(world, "Add 'on-call load' to my 1:1 notes and show them to me Tuesday at 10.", [
    edits("create", "/1-1.md", { file_text: "- on-call load\n" }),
    proposes({ content: "1:1 notes", when: { weekday: "tuesday", time: "10:00" }, note: "1-1.md" }),
  ]);
  await world.click(world.berlin, await world.card(request), "Confirm");
  await exchange(world, "Add the offsite too.", [
    edits("insert", "/1-1.md", { insert_line: 1, insert_text: "- offsite" }),
    says("Added."),
  ]);

  for (const place of [world.newYork.dm, world.general]) {
    world.claude.script(edits("view", "/1-1.md"), says("There is no such file."));
    await world.answer(world.newYork.mention(place, "Show me the 1:1 notes."));
    expect(resultsIn(world.claude.lastRequest)).toMatchObject([{ isError: true }]);
  }
  for (const audience of [{ people: [world.newYork.id] }, { channel: world.general.id }]) {
    const shared = proposes({ content: "Read this", when: { add: "PT1H" }, note: "1-1.md", ...audience });
    await exchange(world, "Pass them on.", [shared, says("I can't.")]);
    expect(resultsIn(world.claude.lastRequest)[0].content).toContain("only in the conversation that it belongs to");
  }
  await world.travelTo("2027-01-05T10:00:00+01:00");
  expect(world.reminders(request).map(words)).toEqual([expect.stringContaining("- on-call load\n- offsite")]);
});

describe("plain phrases", () => {
  test("make a card without the model, which can then correct it", async () => {
    const world = await openWorld({ env: PLAIN_PHRASES });
    const request = world.berlin.mention(world.general, "remind me tomorrow at 3pm to review R&amp;D");
    const first = await world.card(request);
    expect(dates(first)).toEqual(["2027-01-05T14:00:00Z"]);
    expect(words(first)).toContain("review R&D");
    expect(world.claude.requests).toEqual([]);

    world.claude.script(() => {
      const [, replaces] = /Proposal (\S+) is open/.exec(briefing(world));
      return proposes({ content: "review R&D", when: { add: "P1D", time: "16:00" }, replaces });
    });
    world.berlin.write(request, "make it 4pm");
    expect(dates(await world.card(request))).toEqual(["2027-01-05T15:00:00Z"]);
    expect(words(first)).toContain("Replaced");
    expect(sentToClaude(world)).toContain("remind me tomorrow at 3pm");
  });

  test("are all that works without a key, and the bot says so", async () => {
    const world = await openWorld({ env: { ...PLAIN_PHRASES, ANTHROPIC_API_KEY: "" } });
    expect(await world.answer(await exchange(world, "What's the weather?", []))).toContain("ANTHROPIC_API_KEY");
    const request = await exchange(world, "Remind me in 20 minutes to stretch", []);
    await world.click(world.berlin, await world.card(request), "Confirm");
    await world.travelBy({ minutes: 20 });
    expect(world.reminders(request)).toHaveLength(1);
  });
});
