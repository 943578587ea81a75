import { expect, test } from "vitest";
import { calls, says } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { resultOf, runTask, scheduleTask, withTickets } from "./scene.ts";

test("a task's card names its tools, and it posts only when it has something to say", async () => {
  const { world, ran } = await withTickets();
  const { card } = await scheduleTask(world);
  expect(words(card)).toContain("May use tickets__find");
  expect(words(card)).not.toContain("tickets__create");

  expect(await runTask(world, calls("tickets__find"), says("[silent]"))).toEqual([]);
  const posts = await runTask(world, calls("tickets__find"), says("T-7 is overdue."));
  expect(posts.map(words)).toEqual([expect.stringContaining("T-7 is overdue.")]);
  expect(ran()).toHaveLength(2);

  // Without its tool it may well find nothing to say, so code tells its owner, and not on every run.
  await world.restart({ env: { NUDGE_MCP_CONFIG: "" } });
  expect(await runTask(world, says("[silent]"))).toEqual(world.posts(world.berlin.dm));
  expect(await world.answer(world.berlin.dm)).toContain("can't use tickets__find");
  expect(await runTask(world, says("[silent]"))).toEqual([]);
});

test("a task can't be given a tool that needs a card", async () => {
  const { world } = await withTickets();
  const task = { content: "check", when: { time: "11:00" }, options: ["task"], tools: ["tickets__create"] };
  expect((await resultOf(world, "set_reminder", task)).content).toContain("only these: tickets__find");
});

test("a task whose card said so ends itself, with its news", async () => {
  const world = await openWorld();
  const { card } = await scheduleTask(world, { options: ["task", "ends_itself"] });
  expect(words(card)).toContain("May end itself");
  world.taipei.write(card, "Any news?");
  expect(await runTask(world, says("[silent]"))).toEqual([]);
  // A silent run has spoken to nobody, so this is not for the model.
  world.berlin.write(card, "Not yet.");
  await world.idle();

  const posts = await runTask(world, calls("end_task", { report: "2.0 is out." }));
  expect(posts.map(words)).toEqual([expect.stringMatching(/2\.0 is out\..*won't run again/s)]);
  expect(words(card)).toContain("Ended since");
  expect(await runTask(world)).toEqual([]);
  expect(world.claude.requests).toHaveLength(3);
});

test("with no outside tools, the prompt says nothing of them", async () => {
  const world = await openWorld();
  await scheduleTask(world);
  expect(JSON.stringify(world.claude.lastRequest.tools)).not.toMatch(/outside|end_task|"tools"/i);
});
