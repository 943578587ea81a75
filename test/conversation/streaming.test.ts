import { expect, test } from "vitest";
import { calls, gate, proposes, reply, says, text, toolUse, webSearch } from "../support/claude.ts";
import { isOpenCard, words } from "../support/reading.ts";
import { skipWaitsOf } from "../support/timers.ts";
import { openWorld } from "../support/world.ts";
import { EDITOR, exchange, pinged, preview, STRETCH } from "./scene.ts";

const LONG = "This goes on for a while. ".repeat(10);

/** Claude writes `content` and waits. `finish` lets it end as `options` say. */
async function midAnswer(world, content, { place = world.berlin.dm, ...options } = {}) {
  const held = gate();
  world.claude.script(reply(content, { finishAfter: held.opened, ...options }));
  const restoreDelay = skipWaitsOf(300);
  const thread = world.berlin.mention(place, "Tell me");
  const streamed = await preview(world, thread);
  restoreDelay();
  const finish = (...next) => {
    world.claude.script(...next);
    held.open();
    return world.idle();
  };
  return { thread, streamed, finish, steps: streamed.tasks.map(({ title, status }) => `${title} (${status})`) };
}

test("an answer shows as it is written, with its steps, and is completed in place", async () => {
  const world = await openWorld();
  const content = [...webSearch("tides", []), ...webSearch("moon", "unavailable"), text(LONG)];
  const { streamed, steps, finish } = await midAnswer(world, content, { place: world.general });
  expect(words(streamed).slice(1)).toBe(LONG);
  expect(steps).toEqual(["Searching the web for tides (complete)", "Searching the web for moon (error)"]);
  await finish();
  expect(world.posts()).toEqual([streamed]);
  expect(world.calls("chat.stopStream")).toHaveLength(1);
  expect(words(streamed)).toBe(LONG.trim());
});

test("a tool's input shows as it arrives, and nothing runs until it is whole", async () => {
  const world = await openWorld();
  const { steps, finish } = await midAnswer(world, [
    toolUse(EDITOR, { command: "create", path: "/plan.md", file_text: "Step one" }),
    toolUse("set_reminder", '{"content": "water the pla'),
  ]);
  expect(steps).toEqual([
    "Writing /plan.md: Step one (in_progress)",
    "Preparing a reminder: water the pla (in_progress)",
  ]);
  expect(world.posts()).toHaveLength(1);
  await finish(proposes(STRETCH));
  expect(world.posts().map(words).sort()).toEqual([
    expect.stringContaining("Created"),
    expect.stringContaining("stretch"),
  ]);
});

test("a process that didn't open a stream still ends its steps, which Slack would show as errors", async () => {
  const world = await openWorld();
  const { streamed, finish } = await midAnswer(world, [toolUse("list_reminders")]);
  world.slack.api.faults.once("chat.stopStream", { error: "service_unavailable" });
  await finish(says("None."));
  await world.restart({ at: world.now() + 30_000 });
  expect(await world.answer()).toBe("None.");
  expect(world.posts()).toEqual([streamed]);
});

test("nothing of a private reminder is ever shown in the channel", async () => {
  const world = await openWorld();
  const content = [
    text("About your biopsy:"),
    toolUse("list_reminders"),
    toolUse("set_reminder", { ...STRETCH, content: "biopsy", private: true }),
  ];
  const { thread, finish } = await midAnswer(world, content, { place: world.general });
  await finish(says(`Good luck with the biopsy. ${LONG}`));
  expect(world.posts(thread).map(words)).toEqual(["I've sent you the card by DM, to keep it private."]);
  const inChannel = world.slack.api.calls.filter(({ args }) => args.channel === world.general.id);
  expect(JSON.stringify(inChannel)).not.toContain("biopsy");
  expect(world.posts(world.berlin.dm).filter(isOpenCard)).toHaveLength(1);
});

test("Stop aborts the turn, runs nothing, and leaves the thread working", async () => {
  const world = await openWorld();
  const { thread } = await midAnswer(world, [text("Let me"), toolUse("set_reminder", STRETCH)]);
  await world.berlin.stop(thread);
  await world.until("the request to be dropped", () => world.claude.abandoned);
  await exchange(world, "Never mind", [says("Fine.")], { thread });
  expect(world.posts().map(words)).toEqual([expect.stringContaining("Let me"), "Stopped.", "Fine."]);
  expect(JSON.stringify(world.claude.lastRequest.messages)).toMatch(/Tell me.*Never mind/);
});

test.each([
  ["a refusal", { stop: "refusal" }, [], "Sorry, I can't help with that."],
  ["an overload", { breaks: "overloaded" }, [says("Whole.")], "Whole."],
  ["a stream that just ends", { breaks: "cut" }, [says("Whole.")], "Whole."],
])("%s leaves no half answer", async (_, options, next, answer) => {
  const world = await openWorld();
  const { finish } = await midAnswer(world, [text("The first half")], options);
  await finish(...next);
  expect(world.posts().map(words)).toEqual([answer]);
});

test("where streaming isn't available, the same answer comes as a message", async () => {
  const world = await openWorld();
  world.slack.api.faults.always("chat.startStream", { error: "unknown_method" });
  const finishAfter = world.until("the attempt", () => world.calls("chat.startStream").length);
  await exchange(world, "Tell me", [says("Here it is.", { finishAfter })]);
  expect(world.posts().map(words)).toEqual(["Here it is."]);
});

test("a preview that can't be completed is replaced", async () => {
  const world = await openWorld();
  world.slack.api.faults.always("chat.update", { error: "cant_update_message" });
  const { streamed, finish } = await midAnswer(world, [text("Here it is.")]);
  await finish();
  expect(streamed.deleted).toBe(true);
  expect(world.posts().map(words)).toEqual(["Here it is."]);
});

test("a slow preview holds up no card, and is taken back when it lands", async () => {
  const world = await openWorld();
  const slow = gate();
  world.slack.api.faults.always("chat.startStream", { until: slow.opened });
  const finishAfter = world.until("the attempt", () => world.calls("chat.startStream").length);
  const thread = await exchange(world, "Remind me", [calls("list_reminders", {}, { finishAfter }), proposes(STRETCH)]);
  const card = await world.card(thread);
  slow.open();
  await world.until("the take-back", () => world.calls("chat.delete").length);
  expect(world.posts()).toEqual([card]);
});

test("a long answer comes in order, with its code block closed in every part", async () => {
  const world = await openWorld();
  const code = Array.from({ length: 1000 }, (_, n) => `print("line ${n}")`);
  await exchange(world, "Write it", [says(["Here:", "```python", ...code, "```", "Done."].join("\n"))]);
  const parts = world.posts().map(words);
  expect(parts.map((part) => part.match(/^```/gm).length)).toEqual([2, 2, 2]);
  expect(parts.join("\n").match(/^print.*/gm)).toEqual(code);
});

test("replies, steps, citations, diffs and file names ping nobody, even across pieces of a stream", async () => {
  const world = await openWorld();
  const pings = `<!channel> <!here|here> @everyone <!subteam^S1|@ops> <@${world.taipei.id}>`;
  const page = { url: "https://example.com/a(b)<!here>", title: `](x) ${pings}` };
  const [first, second] = [gate(), gate()];
  world.claude.script(
    reply(
      [
        ...webSearch(pings, [page]),
        text(pings, [page]),
        toolUse(EDITOR, { command: "create", path: "/<!channel>.md", file_text: `\`\`\`\n${pings}` }),
        text("So <"),
      ],
      { finishAfter: first.opened },
    ),
    says(`@${world.taipei.id}> too.`, { finishAfter: second.opened, thinks: false }),
  );
  const thread = world.berlin.write(world.berlin.dm, "Tell everyone");
  await preview(world, thread);
  first.open();
  const streamed = await preview(world, thread, (post) => post.text.includes("too."));
  second.open();
  await exchange(world, "Read", [says("No.")], { files: [{ name: "<!channel>.bin", content: "\0" }] });
  expect(words(streamed)).toContain("@ops @Taipei");
  expect(pinged(world)).toEqual([]);
});

test("a stream whose start is never answered shows no words, and is found and taken back", async () => {
  const world = await openWorld();
  world.slack.api.faults.once("chat.startStream", { connection: "reset", afterEffect: true });
  const content = [text(LONG), toolUse("set_reminder", { ...STRETCH, private: true, last_step: true })];
  const { thread, finish } = await midAnswer(world, content, { place: world.general });
  await finish();
  expect(JSON.stringify(world.calls("chat.startStream"))).not.toContain("goes on");
  expect(world.posts(thread).map(words)).toEqual(["I've sent you the card by DM, to keep it private."]);
});

test("an answer of many blocks, or to a command, comes in a form that Slack takes", async () => {
  const world = await openWorld();
  const answer = Array.from({ length: 40 }, (_, n) => `## Part ${n}\nSome **words**.\n- a point`).join("\n");
  const thread = await exchange(world, "Explain", [says(answer)]);
  expect(world.posts(thread).map(words).join("\n")).toBe(answer);
  world.claude.script(says(answer));
  await world.berlin.command(world.general, "/nudge explain it all");
  await world.idle();
  expect(
    world
      .ephemerals(world.berlin)
      .map(words)
      .join("\n")
      .match(/\*Part \d+\*/g),
  ).toHaveLength(40);
});
