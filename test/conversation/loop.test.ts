import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listReminders } from "../../src/tools/reminders/list-reminders.ts";
import { calls, fails, proposes, reply, resultsIn, says, text, toolUse } from "../support/claude.ts";
import { isOpenCard, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { checksTime, exchange, failsBriefly, roles, STRETCH, sentToClaude } from "./scene.ts";

const NOTHING_SET = "No reminder was set or changed by this message.";
const PAST = { content: "stretch", when: { date: "2020-01-01" } };

/** Makes a built-in tool do this instead, for one test. */
function replaceListing(run) {
  const spy = vi.spyOn(listReminders, "run").mockImplementation(run);
  onTestFinished(() => spy.mockRestore());
}

test("parallel calls are answered together, and each failure says what would work", async () => {
  replaceListing(() => Promise.reject(new Error("internal detail")));
  const world = await openWorld();
  const attempts = [
    [toolUse("get_current_datetime", { timezone: "Asia/Taipei", date_format: null }), false, "+08:00"],
    [toolUse("get_current_datetime", { date_format: "%Y" }), true, "Luxon tokens"],
    [toolUse("get_current_datetime", { timezone: "Mars/Olympus" }), true, "Mars/Olympus"],
    [toolUse("add_duration_to_datetime", { datetime: "2027-01-04", duration: 1, unit: "eons" }), true, "business_days"],
    [
      toolUse("set_reminder", '{"content": "stretch", "when": {"add": "PT1H"}, "repeat": "FREQ=DA'),
      true,
      "INVALID_JSON",
    ],
    [toolUse("set_reminder", '{"content": undefined}'), true, "INVALID_JSON"],
    [toolUse("list_reminders", "[]"), true, "INVALID_JSON"],
    [toolUse("send_email"), true, "Use one of: "],
    [toolUse("list_reminders"), true, "not in its input"],
  ];
  await exchange(world, "Try it all", [reply(attempts.map(([use]) => use)), says("Tried.")]);
  expect(resultsIn(world.claude.lastRequest)).toMatchObject(
    attempts.map(([, isError, part]) => ({ isError, content: expect.stringContaining(part) })),
  );
  expect(world.posts().map(words)).toEqual([`Tried.\n\n${NOTHING_SET}`]);
});

test("code says that nothing was set, whatever the model claims, unless it recovered", async () => {
  const world = await openWorld();
  const claimed = await exchange(world, "Remind me", [proposes(PAST), says("Done!"), says("All set!")]);
  expect(await world.answer(claimed)).toBe(`All set!\n\n${NOTHING_SET}`);
  const recovered = await exchange(world, "Remind me", [proposes(PAST), proposes(STRETCH)]);
  expect(world.posts(recovered).map(isOpenCard)).toEqual([true]);
});

test("a card doesn't wait for the model's next response, which hears that it is not set", async () => {
  const world = await openWorld();
  const afterCard = async () => {
    await world.until("the card", () => world.posts().some(isOpenCard));
    return says("Click Confirm.");
  };
  await exchange(world, "Remind me", [calls("set_reminder", STRETCH), afterCard]);
  expect(resultsIn(world.claude.lastRequest)[0].json.status).toContain("It is not set");
});

test("every stop reason ends in words, and what was discarded is neither run nor stored", async () => {
  const world = await openWorld();
  const discarded = [text("Half"), toolUse("set_reminder", { ...STRETCH, content: "discarded" })];
  const thread = await exchange(world, "Hi", [says("Hello.", { stop: "stop_sequence" })]);
  for (const [response, answer] of [
    [reply([]), /^I have no answer/],
    [says(" \n"), /^I have no answer/],
    [reply(discarded, { stop: "refusal" }), /^Sorry, I can't help with that\.\n\nNo reminder was set/],
    [reply(discarded, { stop: "max_tokens" }), /^Half\n\nThat was too long to finish.*\n\nNo reminder was set/],
    [reply(discarded, { stop: "schema_enforcement_failed" }), /^Sorry, I got an answer that I couldn't use/],
    [reply(discarded, { stop: "not_invented_yet" }), /^Sorry, I got an answer that I couldn't use/],
    [says("Still here."), /^Still here\.$/],
  ]) {
    expect(await world.answer(await exchange(world, "Again", [response], { thread }))).toMatch(answer);
  }
  expect(world.posts().some(isOpenCard)).toBe(false);
  expect(roles(world.claude.lastRequest).filter((role) => role === "assistant")).toHaveLength(1);
  expect(sentToClaude(world)).not.toContain("discarded");
});

test("the twelfth call may use no tools, and there is no thirteenth", async () => {
  const world = await openWorld();
  const thread = await exchange(world, "Keep going", Array(12).fill(checksTime()));
  expect(world.claude.requests.map((request) => request.tool_choice?.type)).toEqual([...Array(11), "none"]);
  expect(await world.answer(thread)).toContain("ran out of steps");
  expect(await world.answer(await exchange(world, "Go on", [says("Done.")], { thread }))).toBe("Done.");
});

test("every request has the same small cached prefix, and a history that only grows", async () => {
  const world = await openWorld();
  const thread = await exchange(world, "One", [checksTime(), says("Ten.")]);
  await world.travelBy({ days: 1 });
  await exchange(world, "Two", [says("Yes.")], { thread });
  world.claude.script(says("Hello."));
  await world.answer(world.taipei.mention(world.general, "Hi"));

  const [, second, third] = world.claude.requests;
  const prefixes = new Set(world.claude.requests.map(({ system, tools }) => JSON.stringify({ system, tools })));
  expect(prefixes.size).toBe(1);
  expect([...prefixes][0].length).toBeLessThan(16_000);
  expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
  const cached = { cache_control: { type: "ephemeral" } };
  expect(third).toMatchObject({ ...cached, system: [cached], output_config: { effort: "low" } });
  expect(third.tools.filter((tool) => tool.input_schema && !tool.eager_input_streaming)).toEqual([]);
});

describe("when the model fails", () => {
  test("it is tried three more times", async () => {
    const world = await openWorld();
    const thread = await exchange(world, "Hi", [...[529, 429, 500].map(failsBriefly), says("Hello.")]);
    await exchange(world, "Hi again", Array(4).fill(failsBriefly(529)), { thread });
    await exchange(world, "And again", [says("Back.")], { thread });
    expect(world.posts().map(words)).toEqual(["Hello.", expect.stringContaining("can't reach Claude"), "Back."]);
  });

  test("what a retry can't fix gets one sentence, and no text or token reaches the logs", async () => {
    const world = await openWorld();
    for (const [failure, answer] of [
      [fails(401), "checks its API key"],
      [fails(400, "Your credit balance is too low"), "adds credit"],
      [fails(400, "messages.0: can't take 'walrus'"), "couldn't process that"],
      [fails(400, "tools.9: billing__refund has a bad schema"), "couldn't process that"],
      [fails(400, "messages.1.web_search_tool_result.x: Extra inputs are not permitted"), "couldn't process that"],
      [fails(429, "Over the usage limit for this minute", { "retry-after": "3600" }), "can't reach Claude"],
    ]) {
      expect(await world.answer(await exchange(world, "walrus", [failure]))).toContain(answer);
    }
    await exchange(world, "walrus", [calls("set_reminder", '{"walrus'), proposes({ ...STRETCH, content: "walrus" })]);
    expect(world.logs).toContainEqual(expect.objectContaining({ msg: "model call failed", status: 401 }));
    expect(JSON.stringify(world.logs)).not.toMatch(/walrus|xoxb-|xapp-|sk-ant-/);
  });

  test("a model without effort levels is used without one", async () => {
    const world = await openWorld();
    await exchange(world, "Hi", [fails(400, "This model does not support the effort parameter."), says("Hello.")]);
    expect(world.claude.lastRequest.output_config).toBeUndefined();
    expect(await world.answer()).toBe("Hello.");
  });

  test.each([
    ["stream", says("Well,", { breaks: "stall" })],
    ["tool", calls("list_reminders")],
  ])("the deadline ends a turn whose %s never finishes", async (what, response) => {
    const deadline = new AbortController();
    const { timeout } = AbortSignal;
    const spy = vi.spyOn(AbortSignal, "timeout");
    spy.mockImplementation((ms) => (ms === 240_000 ? deadline.signal : timeout.call(AbortSignal, ms)));
    onTestFinished(() => spy.mockRestore());
    const hang = vi.fn(() => new Promise(() => {}));
    replaceListing(hang);
    const world = await openWorld();
    world.claude.script(response);
    world.berlin.write(world.berlin.dm, "Hi");
    await world.until("the hang", () => (what === "tool" ? hang.mock.calls.length : world.claude.lastRequest));
    deadline.abort();
    expect(await world.answer()).toContain("took too long");
  });
});
