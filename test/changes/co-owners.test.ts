// Looking after a private channel's reminder ends with leaving the channel, whether or not Slack said so.
import { expect, test } from "vitest";
import { at, command, confirm, listed, openHome, openOffice, toolResult } from "../reminders/scene.ts";
import { words } from "../support/reading.ts";
import { change, DAILY, proposeChange } from "./scene.ts";

const UNHEARD = { lost: true };

/** Berlin's daily announcement in #board, which New York also looks after. */
async function inBoardroom(kind = "group") {
  const world = await openOffice();
  const { berlin, newYork, taipei } = world;
  const board = world.slack.addChannel("board", [berlin, newYork, taipei], { kind });
  const input = { content: "agenda", when: { time: "11:00" }, repeat: DAILY, channel: board.id };
  await world.schedule({ ...input, co_owners: [newYork.id] }, { place: board });
  const [{ id }] = await listed(world, berlin, board);
  return Object.assign(world, { board, id });
}

const VIEWS = {
  Home: async (world, person) => words(await openHome(world, person)),
  "/nudge list": async (world, person) => words(await command(world, person, world.general, "/nudge list")),
  "the model's list": async (world, person) => JSON.stringify(await listed(world, person, person.dm)),
  async "the export"(world, person) {
    await command(world, person, world.general, "/nudge export");
    return JSON.stringify(
      [...world.slack.workspace.files.values()].map(({ content }) => Buffer.from(content).toString()),
    );
  },
  async "a card to cancel it"(world, person) {
    const before = world.posts(person.dm).length;
    await toolResult(world, person, person.dm, "cancel_reminder", { ids: [world.id] });
    return world.posts(person.dm).slice(before).map(words).join();
  },
};

test.each(Object.entries(VIEWS))("%s shows it to a co-owner only while they are in the channel", async (_, see) => {
  const world = await inBoardroom();
  const { berlin, newYork, taipei, board } = world;
  await change(world, berlin, "agenda", { co_owners: [newYork.id, taipei.id] });
  await newYork.leave(board, UNHEARD);
  expect(await see(world, newYork)).not.toContain("agenda");
  expect(await see(world, taipei)).toContain("agenda");
  expect((await listed(world, berlin, board))[0].co_owners).toEqual([`<@${taipei.id}|Taipei>`]);
});

test("a co-owner who was in the channel a moment ago doesn't see the next edit", async () => {
  const world = await inBoardroom();
  const { berlin, newYork, board } = world;
  expect(await VIEWS.Home(world, newYork)).toContain("agenda");
  await newYork.leave(board, UNHEARD);
  await change(world, berlin, "agenda", { content: "the merger" }, { place: board });
  expect(await VIEWS.Home(world, newYork)).not.toContain("merger");
});

test("moving it to a private channel takes off a co-owner who isn't there, as its card says", async () => {
  const world = await inBoardroom("channel");
  const { berlin, newYork } = world;
  const inner = world.slack.addChannel("inner", [berlin], { kind: "group" });
  const card = await proposeChange(world, berlin, "agenda", { channel: inner.id, content: "the merger" });
  expect(words(card)).toMatch(/No longer.*New York/);
  await confirm(world, berlin);
  expect(await VIEWS.Home(world, newYork)).not.toContain("merger");
});

test("while Slack can't say who is in the channel it is hidden, and afterwards it is back", async () => {
  const world = await inBoardroom();
  const lift = world.slack.api.faults.always("conversations.members", { error: "channel_not_found" });
  expect(await VIEWS.Home(world, world.newYork)).not.toContain("agenda");
  lift();
  expect(await VIEWS.Home(world, world.newYork)).toContain("agenda");
});

test("Slack is asked only about a private channel's co-owner, and once for several views", async () => {
  const world = await inBoardroom();
  const { berlin, newYork, taipei } = world;
  await world.schedule({ content: "lunch", when: { time: "12:00" }, people: [newYork.id], co_owners: [taipei.id] });
  const lookUps = async (...people) => {
    const before = world.calls("conversations.members").length;
    for (const person of people) await openHome(world, person);
    return world.calls("conversations.members").length - before;
  };
  expect([await lookUps(berlin, taipei), await lookUps(newYork, newYork)]).toEqual([0, 1]);
});

test("a co-owner's new text takes it over from an owner who has left, and its card says so", async () => {
  const world = await inBoardroom();
  const { berlin, newYork, board } = world;
  await berlin.leave(board, UNHEARD);
  const card = await proposeChange(world, newYork, "agenda", { content: "the merger" }, { place: board });
  expect(words(card)).toMatch(/New York becomes its owner/);
  await confirm(world, newYork);
  expect(await VIEWS.Home(world, berlin)).not.toContain("merger");
  expect(await world.answer(berlin.dm)).toContain("“agenda” over to New York");
});

test("the card for an edit says that a recipient who has left gets it by DM", async () => {
  const world = await inBoardroom();
  const { berlin, taipei, board } = world;
  await change(world, berlin, "agenda", { people: [berlin.id, taipei.id] });
  await taipei.leave(board, UNHEARD);
  const card = await proposeChange(world, berlin, "agenda", { content: "the merger" }, { place: board });
  expect(words(card)).toContain("For Taipei by DM");
});

test.each(["Done", "1 hour"])("whoever clicked %s on a post and then left sees only that post", async (label) => {
  const world = await inBoardroom();
  const { berlin, taipei, board } = world;
  await world.travelTo(at("01-04 11:00"));
  await world.click(taipei, world.reminders(board)[0], label);
  await taipei.leave(board);
  await change(world, berlin, "agenda", { content: "the merger" });
  for (const see of [VIEWS.Home, VIEWS["the model's list"]]) {
    const shown = await see(world, taipei);
    expect([shown.includes("agenda"), shown.includes("merger")]).toEqual([true, false]);
  }
});

test("a channel that was made private unheard counts as private from its next message", async () => {
  const world = await inBoardroom("channel");
  const { berlin, newYork, board } = world;
  berlin.makePrivate(board, UNHEARD);
  await newYork.leave(board, UNHEARD);
  await change(world, berlin, "agenda", { content: "the merger" }, { place: board });
  expect(await VIEWS.Home(world, newYork)).not.toContain("merger");
});
