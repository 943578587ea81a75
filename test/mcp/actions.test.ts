import { expect, test } from "vitest";
import { defineAction, z } from "../../src/index.ts";
import { rowsOf } from "../conversation/scene.ts";
import { openHome } from "../reminders/scene.ts";
import { fails, gate, proposes, reply, resultsIn, says, toolUse } from "../support/claude.ts";
import { controls, words } from "../support/reading.ts";
import { skipWaitsOf } from "../support/timers.ts";
import { openWorld } from "../support/world.ts";
import { askFor, lastSent, resultOf, withServers, withTickets } from "./scene.ts";
import { configFile, everything, everythingOverHttp, memory, PIXEL, unruly } from "./servers.ts";

/** An action that records its calls, and does what `work` does. */
function booking(work = async (_context) => ({ booking: "B-19" }), more = {}) {
  const ran = [];
  const book = defineAction({
    name: "book",
    description: "Books a room.",
    input: z.object({ room: z.string(), seats: z.int().default(4), note: z.string().nullable().optional() }),
    describe: ({ room }) => `Book the ${room} room`,
    execute(input, context) {
      ran.push({ input, asker: context.asker });
      return work(context);
    },
    ...more,
  });
  return { tools: [book], ran };
}

test("an action runs once, as its card showed, and the model carries on from the result", async () => {
  const held = gate();
  const { tools, ran } = booking(() => held.opened.then(() => ({ booking: "B-19" })));
  const world = await openWorld({ tools });
  const { request, card } = await askFor(world, "book", { room: "blue", note: null, stray: 1 });
  expect(words(card)).toBe("*Run this?*\nBook the blue room\nTool: `book`\nroom: blue\nseats: 4\nnote: null");
  expect(controls(card)).toEqual(["Confirm", "Cancel"]);
  expect(world.posts(request)).toEqual([card]);

  // The history goes with any deleted message, and the rest of the request must outlast it.
  world.taipei.delete(world.taipei.write(request, "+1"));
  await world.idle();
  await world.restart();
  const asItWas = structuredClone(card);
  await world.berlin.click(card, "Confirm");
  await world.until("the card to show it", () => /Running/.test(words(card)) && ran.length > 0);
  await world.berlin.click(asItWas, "Confirm");
  world.claude.script(proposes({ content: "use B-19", when: { weekday: "friday" } }));
  held.open();

  expect(words(await world.card(request))).toContain("use B-19");
  expect(words(card)).toMatch(/Done.*seats: 4/s);
  expect(lastSent(world)).toMatch(/<result [^>]*status=\\"done\\">\\n\{\\"booking\\":\\"B-19/);
  expect(lastSent(world)).toContain("Please do it.");
  const asker = { id: world.berlin.id, name: "Berlin", zone: "Europe/Berlin", channel: world.general.id };
  expect(ran).toEqual([{ input: { room: "blue", seats: 4, note: null }, asker }]);
  const trail = (await rowsOf(world, "audit")).map(({ action }) => action);
  expect(trail).toEqual(["proposed", "confirmed", "running", "done", "proposed"]);
});

test("an error is a failure, which the model is told and the log is not", async () => {
  const world = await openWorld(booking(() => Promise.reject(new Error("Zoë has that room"))));
  const { request, card } = await askFor(world, "book", { room: "blue" });
  world.claude.script(says("It is taken."));
  await world.click(world.berlin, card, "Confirm");
  expect([words(card), controls(card)]).toEqual([expect.stringContaining("Failed"), []]);
  expect(lastSent(world)).toContain("Zoë has that room");
  expect(await world.answer(request)).toBe("It is taken.");
  expect(JSON.stringify(world.logs)).not.toContain("Zoë");
});

test.each([
  ["its time limit", () => new Promise(() => {})],
  [
    "a cut connection",
    () => Promise.reject(new TypeError("fetch failed", { cause: Object.assign(new Error(), { code: "ECONNRESET" }) })),
  ],
])("an action that meets %s may have run, and only the asker's Try again repeats it", async (_, first) => {
  const { tools, ran } = booking(() => (ran.length === 1 ? first() : "booked"), { timeoutSeconds: 0.05 });
  const world = await openWorld({ tools });
  const { card } = await askFor(world, "book", { room: "blue" });
  world.claude.script(says("I can't tell."), says("Booked."));
  await world.click(world.berlin, card, "Confirm");
  expect(words(card)).toContain("may have run");

  await world.restart();
  await world.click(world.taipei, card, "Try again");
  expect(ran).toHaveLength(1);
  const asItWas = structuredClone(card);
  await world.click(world.berlin, card, "Try again");
  await world.click(world.berlin, asItWas, "Try again");
  expect([ran.length, words(card), controls(card)]).toEqual([2, expect.stringContaining("Done"), []]);
});

test("if the model is down afterwards, the asker gets the result by DM, and isn't told to ask again", async () => {
  const world = await openWorld(booking(() => "B-19 ``` <!channel>"));
  const { request, card } = await askFor(world, "book", { room: "blue" });
  world.claude.script(fails(401));
  await world.click(world.berlin, card, "Confirm");
  expect(await world.answer(request)).toContain("don't ask for it again");
  expect(await world.answer(world.berlin.dm)).toMatch(/from `book`:\n\n```\nB-19 ` @\W?channel\n```/);
});

test("a stop during a call leaves it as one that may have run", async () => {
  const { tools, ran } = booking(() => new Promise(() => {}));
  const world = await openWorld({ tools });
  const { card } = await askFor(world, "book", { room: "blue" });
  world.claude.script(says("I can't tell."));
  await world.berlin.click(card, "Confirm");
  await world.until("the call", () => ran.length > 0);
  skipWaitsOf(2000);
  await world.restart();
  await world.idle();
  expect([ran.length, controls(card)]).toEqual([1, ["Try again"]]);
});

test("after a crash, the call that had begun may have run, and the next on its card runs once", async () => {
  const { tools, ran } = booking();
  const world = await openWorld({ tools });
  world.claude.script(reply([toolUse("book", { room: "blue" }), toolUse("book", { room: "red" })]), says("Told."));
  const card = await world.card(world.berlin.mention(world.general, "Both, please."));
  // What a worker leaves that dies in the first call.
  const [{ id: cardId }] = await rowsOf(world, "cards");
  const proposalIds = (await rowsOf(world, "proposals")).map(({ id }) => id);
  const { db } = world.app.store;
  await db.updateTable("cards").set({ expires_at: null, ping_at: null }).execute();
  await db.updateTable("proposals").set({ state: "confirmed" }).execute();
  await db.updateTable("proposals").set({ state: "running" }).where("position", "=", 0).execute();
  const job = { lane: `card:${cardId}`, user_id: world.berlin.id, payload: JSON.stringify({ cardId, proposalIds }) };
  await db
    .insertInto("inbox")
    .values({ ...job, priority: 1, attempts: 1, available_at: 0, created_at: 0 })
    .execute();

  await world.travelBy({ seconds: 1 });
  expect(ran.map(({ input }) => input.room)).toEqual(["red"]);
  expect(words(card)).toMatch(/may have run.*blue.*Done.*red/s);
  expect(lastSent(world)).toMatch(/uncertain.*B-19/);
});

test("a reminder and an action share a card, and the action's input is still whole", async () => {
  const { world, ran } = await withTickets();
  const input = { text: "Filed.", body: `${"Long. ".repeat(1000)}\nThe end.`, due: null };
  const reminder = toolUse("set_reminder", { content: "stretch", when: { add: "PT1H" }, last_step: true });
  world.claude.script(reply([toolUse("tickets__create", input), reminder]), says("Both are done."));
  const request = world.berlin.mention(world.general, "Both, please.");
  const card = await world.card(request);
  expect(words(card)).toMatch(/(Long\. ){1000}\n {2}The end\..*stretch/s);

  await world.click(world.berlin, card, "Confirm");
  expect(ran()).toEqual([{ name: "create", input }]);
  await world.travelBy({ hours: 1 });
  expect(world.reminders(request)).toHaveLength(1);
});

test("bad input, and input too long to show, get no card", async () => {
  const world = await openWorld(booking());
  expect((await resultOf(world, "book", { room: 7 })).content).toContain("room: Invalid input");
  expect((await resultOf(world, "book", { room: "x".repeat(10_001) })).content).toContain("must show the whole input");
  expect(await rowsOf(world, "cards")).toEqual([]);
});

test("Cancel, expiry and a change of settings each leave the tool unrun", async () => {
  const { world, ran } = await withTickets();
  const cancelled = await askFor(world, "tickets__create", {});
  await world.click(world.berlin, cancelled.card, "Cancel");
  const expired = await askFor(world, "tickets__create", {});
  await world.travelBy({ days: 1, seconds: 1 });
  const removed = await askFor(world, "tickets__create", {});
  await world.restart({ env: { NUDGE_MCP_CONFIG: await configFile({ mcpServers: {} }) } });
  await world.click(world.berlin, removed.card, "Confirm");

  for (const { card } of [cancelled, expired, removed]) expect(words(card)).toContain("Nothing was run.");
  expect(words(removed.card)).toContain("no longer set up");
  expect(ran()).toEqual([]);
});

test("an action asked for with /nudge runs, and its result stays private", async () => {
  const { tools, ran } = booking();
  const world = await openWorld({ tools });
  world.claude.script(reply([toolUse("book", { room: "blue" })]), says("It is B-19."));
  await world.berlin.command(world.general, "/nudge book the blue room for our chat about Q3");
  await world.click(world.berlin, await world.card(), "Confirm");
  expect(ran).toHaveLength(1);
  expect(world.ephemerals(world.berlin).map(words).join("\n")).toMatch(/Done.*It is B-19/s);
  expect(world.posts(world.general)).toEqual([]);
});

test("published servers work from card to result, over stdio and HTTP, and images reach the model", async () => {
  const world = await withServers({
    memory: { ...(await memory()), autoApprove: ["read_graph"] },
    near: { ...everything, autoApprove: ["get-tiny-image"] },
    far: { url: (await everythingOverHttp()).url },
    absent: { command: "./no-such-program" },
  });
  await world.until("the lists", () => world.logs.filter(({ msg }) => /server is ready/.test(msg)).length === 3);
  const entities = [{ name: "Nudge", entityType: "bot", observations: ["reminds"] }];
  const calls = [toolUse("memory__create_entities", { entities }), toolUse("far__get-tiny-image")];
  world.claude.script(reply(calls), says("Done."));
  await world.click(world.berlin, await world.card(world.berlin.mention(world.general, "Go.")), "Confirm");
  expect(lastSent(world)).toMatch(/reminds.*"type":"image"/);

  expect((await resultOf(world, "memory__read_graph", {})).json.entities).toEqual(entities);
  await resultOf(world, "near__get-tiny-image", {});
  expect(lastSent(world)).toMatch(/"tool_result".*"type":"image"/);
  expect(new Set(world.claude.requests.map(({ tools }) => JSON.stringify(tools))).size).toBe(1);
});

test("start-up and plain phrases don't wait for a server that never answers", async () => {
  const world = await withServers({ mute: (await unruly("mute")).entry }, { env: { NUDGE_QUICK_PHRASES: "true" } });
  const request = world.berlin.mention(world.general, "remind me in 5 minutes to stretch");
  await world.click(world.berlin, await world.card(request), "Confirm");
  await world.travelBy({ minutes: 5 });
  expect(world.reminders(request)).toHaveLength(1);
  expect(world.logs.filter(({ server }) => server)).toEqual([]);
});

test("a crash in an approved call is an error result, and the tool list stays as it was", async () => {
  const { world } = await withTickets();
  expect(await resultOf(world, "tickets__find", { do: "crash" })).toMatchObject({ isError: true });
  await resultOf(world, "tickets__find", {});
  expect(resultsIn(world.claude.lastRequest)).toMatchObject([{ isError: false, content: "Done." }]);
  expect(world.claude.lastRequest.tools).toEqual(world.claude.requests[0].tools);
});

test("a failure that comes with a screenshot reaches the model as text", async () => {
  const { world } = await withTickets();
  const content = [
    { type: "text", text: "No such button." },
    { type: "image", data: PIXEL },
  ];
  const result = await resultOf(world, "tickets__find", { answer: { result: { content, isError: true } } });
  expect(result).toMatchObject({ isError: true, content: "No such button." });
  expect(await world.answer()).toBe("OK.");
});

test("a card that went astray, or whose tool has a new schema, does no more than it showed", async () => {
  const world = await openWorld(booking());
  world.slack.api.faults.once("chat.postMessage", { error: "not_in_channel" });
  world.claude.script(reply([toolUse("book", { room: "blue" })]), says("It has changed."));
  world.berlin.mention(world.general, "Book it.");
  const card = await world.card(world.berlin.dm);
  await world.travelBy({ minutes: 16 });
  const changed = booking(undefined, { input: z.object({ room: z.string(), inviteAll: z.boolean().default(true) }) });
  world.options.tools = changed.tools;
  await world.restart();
  await world.click(world.berlin, card, "Confirm");
  expect(changed.ran).toEqual([]);
  // This turn is stored in the channel's thread, so it must not see what a DM can.
  expect(lastSent(world)).toMatch(/Place: the channel.*Nothing was run/);
});

test("a request that made a private card is answered by DM after its action too", async () => {
  const world = await openWorld(booking());
  const secret = toolUse("set_reminder", { content: "biopsy", when: { add: "P1D" }, private: true, last_step: true });
  world.claude.script(reply([secret, toolUse("book", { room: "blue" })]), says("Booked, for the biopsy."));
  await world.click(world.berlin, await world.card(world.berlin.mention(world.general, "Both.")), "Confirm");
  expect(await world.answer(world.berlin.dm)).toBe("Booked, for the biopsy.");
  expect(world.posts(world.general).map(words).join()).not.toContain("biopsy");
});

test("someone else's erase loses nothing of a request, and the asker's own leaves no card running", async () => {
  const held = gate();
  const { tools, ran } = booking(() => (ran.length === 1 ? "B-19" : held.opened));
  const world = await openWorld({ tools });
  const { berlin, taipei } = world;
  world.claude.script(says("Noted: my secret"));
  const thread = taipei.mention(world.general, "my secret");
  const { card } = await askFor(world, "book", { room: "blue" }, { place: thread });
  await world.click(taipei, await openHome(world, taipei), "Erase my data");
  world.claude.script(reply([toolUse("book", { room: "red" })]));
  await world.click(berlin, card, "Confirm");
  expect(lastSent(world)).toMatch(/^(?!.*my secret).*Please do it\./);

  const [second, home] = [await world.card(thread), await openHome(world, berlin)];
  await berlin.click(second, "Confirm");
  await world.until("the call", () => ran.length === 2);
  await world.click(berlin, home, "Erase my data");
  held.open();
  await world.stop();
  expect(words(second)).toContain("may have run");
  expect(world.logs.filter(({ level }) => level >= 40)).toEqual([]);
});
