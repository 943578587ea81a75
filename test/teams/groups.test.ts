import { expect, test } from "vitest";
import { command, confirm, toolResult } from "../reminders/scene.ts";
import { controls, words } from "../support/reading.ts";
import { openTeam } from "./scene.ts";

const DAILY = { content: "Post status", when: { time: "11:00" }, repeat: "FREQ=DAILY" };

test("a group means its members on the day, outsiders get a DM, and whoever leaves the reminder stays out", async () => {
  const { world, hamburg, munich, crew, set, until, pinged } = await openTeam();
  const card = await set({ ...DAILY, people: [crew.id] });
  expect(words(card)).toMatch(/For @.crew in this thread · Members outside the channel get it by DM/);
  const newcomer = world.slack.addPerson("Oslo", "Europe/Oslo");
  await crew.setMembers([hamburg, munich, newcomer], { lost: true });

  const [post, dm] = (await until("01-04 11:00")).sort((a, b) => a.channel.localeCompare(b.channel));
  expect([pinged([post]), dm.channel]).toEqual([["Hamburg", "Munich"], newcomer.dm.id]);
  await world.click(munich, post, "Leave");
  expect(pinged(await until("01-05 11:00"))).toEqual(["Hamburg", "Oslo"]);
});

test("a large group takes several posts, which fit Slack's limit, and ping each person and @here once", async () => {
  const { world, channel, set, until, pinged } = await openTeam();
  const many = Array.from({ length: 101 }, (_, index) => world.slack.addPerson(`Desk ${index}`, "Europe/Berlin"));
  for (const person of many) await person.join(channel, { lost: true });
  await set({ ...DAILY, content: "R&D ".repeat(500), people: ["here", world.slack.addGroup("floor", many).id] });
  const posts = await until("01-04 11:00");
  expect([new Set(pinged(posts)).size, pinged(posts).length]).toEqual([101, 101]);
  expect(posts.map(({ text }) => text.includes("<!here>")).sort()).toEqual([false, true]);
  const full = posts.find(({ text }) => text.includes(many[0].id));
  expect(full.text.length).toBeLessThanOrEqual(4000);
  await world.click(many[0], full, "Done");
  expect(words(full)).toContain("1 of 101 done");
});

test("a group of over 500 is refused before any of its members is looked up", async () => {
  const { world, lead, channel } = await openTeam();
  const many = Array.from({ length: 501 }, (_, index) => world.slack.addPerson(`Desk ${index}`, "Europe/Berlin"));
  const people = [world.slack.addGroup("floor", many).id];
  const result = await toolResult(world, lead, channel, "set_reminder", { ...DAILY, people });
  expect(JSON.stringify(result)).toContain("@floor has more than 500 members");
  expect(world.calls("users.info").map(({ args }) => args.user)).toEqual([lead.id]);
  expect(world.posts().flatMap(controls)).toEqual([]);
});

test("a group that Slack refuses to show is not taken for one that is gone", async () => {
  const { world, crew, set, until, pinged } = await openTeam();
  await set({ ...DAILY, people: [crew.id] });
  world.slack.api.faults.always("usergroups.users.list", { error: "plan_upgrade_required" });
  expect(pinged([...(await until("01-04 11:00")), ...(await until("01-04 11:03"))])).toHaveLength(5);
});

test("a group that is gone when it is due is reported, and one that Slack won't show goes to its last members", async () => {
  const { world, lead, crew, set, until, pinged } = await openTeam();
  await set({ ...DAILY, people: [crew.id] });
  const lift = world.slack.api.faults.always("usergroups.users.list", { status: 500 });
  expect(await until("01-04 11:00")).toEqual([]);
  expect(pinged(await until("01-04 11:03"))).toHaveLength(5);
  lift();
  await crew.disable({ lost: true });
  expect(await until("01-05 11:00")).toEqual([]);
  expect(await world.answer(lead.dm)).toContain("reached nobody");
});

test("@here pings once, in the post alone, and the card pings nobody", async () => {
  const { world, lead, hamburg, munich, channel, until } = await openTeam({ env: { NUDGE_QUICK_PHRASES: "true" } });
  const card = await command(world, lead, channel, "/nudge @here lunch at 12pm");
  expect(JSON.stringify(card)).not.toContain("<!here>");
  await confirm(world, lead);
  const [post] = await until("01-04 12:00");
  expect([post.text, post.channel, post.thread_ts]).toEqual(["⏰ <!here> lunch", channel.id, undefined]);

  await world.click(hamburg, post, "20 minutes");
  const [again] = await until("01-04 12:21");
  expect(again.text).toMatch(`⏰ <@${hamburg.id}> lunch`);
  await world.click(munich, post, "Done");
  expect(JSON.stringify(post)).not.toContain("<!here>");
  expect([controls(post), controls(again)]).toEqual([[], []]);
});

test("what can't work is refused, with its cause", async () => {
  const { world, lead, hamburg, munich, channel, crew } = await openTeam();
  const two = [hamburg.id, munich.id];
  const refusals = [
    [{ people: [world.slack.addGroup("nobody", []).id] }, "has no members"],
    [
      { channel: world.slack.addChannel("leads", [lead], { withBot: false }).id },
      "isn't in #leads. Type /invite @Nudge",
    ],
    [{ people: ["S00000099"] }, "no user group"],
    [{ people: ["here"], chase: "PT1H" }, "can't be private, chased"],
    [{ channel: channel.id, when: { time: "11:00", timezone: "recipient" } }, "own zone"],
    [{ people: [hamburg.id], options: ["rotate"] }, "at least two"],
    [{ people: two, options: ["rotate"], repeat: "" }, "needs a repeat"],
    [{ people: two, options: ["until_done"], chase: "PT1H" }, "can't be chased"],
    [{ chase: "PT1M" }, "from 5 minutes"],
    [{ repeat: "", warn_before: ["P1D"] }, "already passed"],
    [{ repeat: "FREQ=HOURLY", warn_before: ["P1M"] }, "not in months"],
    [{ wait_for: two }, "unless_replied"],
  ];
  for (const [input, cause] of refusals) {
    expect((await toolResult(world, lead, channel, "set_reminder", { ...DAILY, ...input })).content).toContain(cause);
  }
  expect((await toolResult(world, lead, channel, "update_settings", { holidays: "Narnia" })).content).toContain(
    "Narnia",
  );
  world.slack.api.faults.always("usergroups.list", { error: "missing_scope" });
  expect((await toolResult(world, lead, channel, "set_reminder", { ...DAILY, people: [crew.id] })).content).toContain(
    "usergroups:read",
  );
  expect(world.posts().flatMap(controls)).toEqual([]);
});
