// Who may use an outside tool is asked again at each step, since the answer can change between them.
import { expect, test } from "vitest";
import { defineAction, z } from "../../src/index.ts";
import { reply, says, toolUse } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { runTask, scheduleTask, withServers } from "./scene.ts";
import { unruly } from "./servers.ts";

test("a confirmed action doesn't run if its asker loses the right while it waits", async () => {
  const ran = [];
  const book = defineAction({
    name: "book",
    description: "Books a room.",
    input: z.object({ room: z.string() }),
    describe: ({ room }) => `Book the ${room} room`,
    async execute({ room }) {
      ran.push(room);
      await world.berlin.changeProfile({ isGuest: true });
    },
  });
  const world = await openWorld({ tools: [book] });
  world.claude.script(reply([toolUse("book", { room: "blue" }), toolUse("book", { room: "red" })]), says("Told."));
  const card = await world.card(world.berlin.mention(world.general, "Both, please."));
  await world.click(world.berlin, card, "Confirm");
  expect(ran).toEqual(["blue"]);
  expect(words(card)).toContain("Guests");
});

test("a task is given only the tools that its owner may use where it runs", async () => {
  const tickets = { ...(await unruly()).entry, autoApprove: ["find"] };
  const world = await withServers({ open: tickets, limited: { ...tickets, channels: ["C0OPS"] } });
  const { card } = await scheduleTask(world);
  expect(words(card)).toContain("open__find");
  expect(words(card)).not.toContain("limited__find");
});

test("a private channel's task doesn't run once its owner has left", async () => {
  const world = await openWorld();
  const board = world.slack.addChannel("board", [world.berlin, world.taipei]);
  world.berlin.makePrivate(board);
  const { card } = await scheduleTask(world, { channel: board.id });
  expect(words(card)).not.toContain("mark it done");
  await world.berlin.leave(board);
  await runTask(world);
  expect(await world.answer(world.berlin.dm)).toMatch(/didn't run.*no longer in/s);
  expect(world.claude.requests).toHaveLength(1);
});
