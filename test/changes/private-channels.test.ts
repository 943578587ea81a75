// What a private channel holds stays with its members, whether or not Slack said that someone has left.
import { expect, test } from "vitest";
import { ask, at, command, confirm, listed, openOffice, submit } from "../reminders/scene.ts";
import { calls, says } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { change, DAILY, editOnHome, pingedBy, proposeChange } from "./scene.ts";

const UNHEARD = { lost: true };

/** Berlin's daily reminder in a private channel's thread shows the channel's file. */
async function inBoardroom() {
  const world = await openOffice();
  const board = world.slack.addChannel("board", [world.berlin, world.newYork], { kind: "group" });
  const file = { command: "create", path: "/plan.md", file_text: "the merger\n" };
  await ask(world, world.berlin, board, "Keep this.", calls("str_replace_based_edit_tool", file), says("Kept."));
  await world.schedule(
    { content: "review", when: { time: "11:00" }, repeat: DAILY, note: "/plan.md" },
    { place: board },
  );
  return Object.assign(world, { board });
}

const dmOf = (world, person) => world.reminders(person.dm).map(words).join("\n");

test.each([
  ["Slack says so", (world) => world.berlin.leave(world.board)],
  ["the event is missed", (world) => world.berlin.leave(world.board, UNHEARD)],
  [
    "the event is missed, and the channel is archived",
    async (world) => {
      await world.berlin.leave(world.board, UNHEARD);
      world.board.archived = true;
    },
  ],
  [
    "the channel is archived, and Slack can't list its members",
    async (world) => {
      await world.berlin.leave(world.board, UNHEARD);
      world.board.archived = true;
      world.slack.api.faults.always("conversations.members", { error: "channel_not_found" });
    },
  ],
])("someone who is removed gets the reminder by DM without the file, when %s", async (_, remove) => {
  const world = await inBoardroom();
  await remove(world);
  for (const day of ["01-04", "01-05"]) await world.travelTo(at(`${day} 11:00`));
  expect(world.reminders(world.berlin.dm)).toHaveLength(2);
  expect(dmOf(world, world.berlin)).not.toContain("the merger");
  expect(world.reminders(world.board)).toEqual([]);
});

test("a member still gets the file by DM once the channel is archived", async () => {
  const world = await inBoardroom();
  world.board.archived = true;
  await world.travelTo(at("01-04 11:00"));
  expect(dmOf(world, world.berlin)).toContain("the merger");
});

test.each([undefined, UNHEARD])(
  "their snooze follows them out of the channel, without the file (%o)",
  async (telling) => {
    const world = await inBoardroom();
    await world.travelTo(at("01-04 11:00"));
    await world.click(world.berlin, world.reminders()[0], "1 hour");
    await world.berlin.leave(world.board, telling);
    await world.travelTo(at("01-04 12:01"));
    expect(world.reminders(world.board)).toHaveLength(1);
    expect(world.reminders(world.berlin.dm).map((post) => pingedBy(world, post))).toEqual([["Berlin"]]);
    expect(dmOf(world, world.berlin)).not.toContain("the merger");
  },
);

test("a post that named nobody outside the channel doesn't come to do so when it is redrawn", async () => {
  const world = await openOffice();
  const { berlin, newYork } = world;
  const board = world.slack.addChannel("board", [berlin, newYork], { kind: "group" });
  await world.schedule(
    { content: "review", when: { time: "11:00" }, people: [berlin.id, newYork.id] },
    { place: board },
  );
  await newYork.leave(board, UNHEARD);
  await world.travelTo(at("01-04 11:00"));
  await world.click(berlin, world.reminders(board)[0], "Done");
  expect(world.reminders(board).map((post) => pingedBy(world, post))).toEqual([["Berlin"]]);
  expect(world.reminders(newYork.dm)).toHaveLength(1);
});

test.each([
  ["an update", (world) => proposeChange(world, world.berlin, "agenda", { content: "from outside" })],
  [
    "a new post",
    async (world, channel) => {
      const input = { content: "from outside", when: { time: "11:00" }, channel: channel.id };
      return (await world.propose(input, { place: world.berlin.dm })).card;
    },
  ],
])("%s that is confirmed after leaving the channel is refused, and never posted there", async (_, propose) => {
  const world = await openOffice();
  const { berlin, newYork } = world;
  const board = world.slack.addChannel("board", [berlin, newYork], { kind: "group" });
  await world.schedule({ content: "agenda", when: { time: "11:00" }, channel: board.id, people: [newYork.id] });
  const card = await propose(world, board);
  await berlin.leave(board, UNHEARD);
  await world.click(berlin, card, "Confirm");
  expect(words(card)).not.toContain("✅");
  await world.travelTo(at("01-04 11:00"));
  expect(world.reminders(board).map(words)).toEqual([expect.stringContaining("agenda")]);
});

test.each([
  ["Home's Edit", (world) => editOnHome(world, world.berlin, "agenda", { content: "see the doctor" })],
  [
    "a card in a DM",
    async (world) => {
      await proposeChange(world, world.berlin, "agenda", { content: "see the doctor" });
      await confirm(world, world.berlin);
    },
  ],
  [
    "the Edit of a card in a DM",
    async (world) => {
      const card = await proposeChange(world, world.berlin, "agenda", { when: { time: "12:00" } });
      await world.click(world.berlin, card, "Edit");
      await submit(world, world.berlin, { content: "see the doctor" });
      await confirm(world, world.berlin);
    },
  ],
])("text that is changed through %s doesn't show in the channel where it was first set", async (_, edit) => {
  const world = await openOffice();
  const { newYork, general } = world;
  const outsider = world.slack.addPerson("Oslo", "Europe/Oslo");
  await world.schedule({ content: "agenda", when: { time: "11:00" }, people: [outsider.id] });
  expect(words(await command(world, newYork, general, "/nudge list here"))).toContain("agenda");
  await edit(world);
  expect(words(await command(world, newYork, general, "/nudge list here"))).not.toContain("doctor");
  expect(world.posts(general).map(words).join()).not.toContain("doctor");
});

test("the channel where a private channel's reminder was set sees neither who is done nor later changes", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei, general } = world;
  const board = world.slack.addChannel("board", [berlin, newYork], { kind: "group" });
  const input = { content: "agenda", when: { time: "11:00" }, repeat: DAILY, people: [newYork.id] };
  await world.schedule({ ...input, channel: board.id });
  await world.travelTo(at("01-04 11:00"));
  const nudge = await proposeChange(world, berlin, "agenda", { nudge: true }, { place: general });
  expect(nudge.channel).toBe(berlin.dm.id);
  await world.click(newYork, world.reminders(board)[0], "Done");
  expect(await listed(world, berlin, board)).toMatchObject([{ done: [expect.stringContaining("New York")] }]);
  expect(JSON.stringify(await listed(world, taipei, general))).toMatch(/^(?!.*"(done|waiting)").*agenda/);

  await change(world, berlin, "agenda", { people: [berlin.id] });
  expect(await listed(world, taipei, general)).toEqual([]);
});
