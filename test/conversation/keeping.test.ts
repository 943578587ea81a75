import { expect, test } from "vitest";
import { forgetConversations, threadsMentioning } from "../../src/conversation/history/forgetting.ts";
import { prune } from "../../src/retention/prune.ts";
import { gate, reply, says, toolUse } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { EDITOR, exchange, rowsOf, wholeDatabase } from "./scene.ts";

const pdf = (name, size) => [{ name, mimetype: "application/pdf", content: Buffer.alloc(size, name) }];
const pruneNow = (world) => prune(world.app.store, { history: 30, audit: 90 });

test("a PDF is kept beside the history, goes whole with each call, and expires with its message", async () => {
  const world = await openWorld();
  const files = pdf("a.pdf", 2_000_000);
  const thread = await exchange(world, "Read it", [says("Read.")], { files });
  await world.travelBy({ days: 20 });
  await exchange(world, "Once more", [says("Again.")], { thread });
  const [document] = world.claude.lastRequest.messages[0].content.filter(({ source }) => source);
  expect(document.source.data === files[0].content.toString("base64")).toBe(true);
  expect(JSON.stringify(await rowsOf(world, "history")).length).toBeLessThan(5000);

  await world.travelBy({ days: 11 });
  await pruneNow(world);
  expect(await rowsOf(world, "attachments")).toEqual([]);
  await exchange(world, "Still there?", [says("Yes.")], { thread });
  expect(await wholeDatabase(world)).not.toContain("Read it");
  expect(JSON.stringify(world.claude.lastRequest.messages)).toContain("Once more");

  // The recap that was made of it does not renew it.
  await world.travelBy({ days: 20 });
  await pruneNow(world);
  expect(await wholeDatabase(world)).not.toContain("Once more");
  expect(await wholeDatabase(world)).toContain("Still there?");
});

test("a PDF that drops out of a long thread is named", async () => {
  const world = await openWorld();
  const thread = await exchange(world, "Read it", [says("Read.")], { files: pdf("a.pdf", 10) });
  await exchange(world, "word ".repeat(7000), [says("word ".repeat(60_000))], { thread });
  await exchange(world, "So?", [says("So.")], { thread });
  expect(await world.answer(thread)).toMatch(/^So\.\s+I no longer have a\.pdf/);
  expect(await rowsOf(world, "attachments")).toEqual([]);
});

test("a turn that has read too much makes no further call", async () => {
  const world = await openWorld();
  const views = Array.from({ length: 14 }, () => toolUse(EDITOR, { command: "view", path: "/a.txt" }));
  const files = [{ name: "a.txt", content: `${"x".repeat(99)}\n`.repeat(600) }];
  expect(await world.answer(await exchange(world, "Read", [reply(views)], { files }))).toContain(
    "more than I can read",
  );
});

test("an erase during someone else's turn is not undone by it, and finds what a recap holds", async () => {
  const world = await openWorld();
  const { db } = world.app.store;
  world.claude.script(says("Noted."));
  const thread = world.taipei.mention(world.general, "my secret");
  await world.idle();
  await db.updateTable("threads").set({ fingerprint: "older" }).execute();
  const held = gate();
  world.claude.script(says("It was: my secret", { until: held.opened }));
  world.berlin.mention(thread, "what was it?");
  await world.until("the call", () => world.claude.requests.length === 2);
  await forgetConversations(db, await threadsMentioning(db, world.taipei.id));
  held.open();
  await world.idle();
  expect(await wholeDatabase(world)).not.toContain("my secret");
});

test("a message that is deleted in Slack can't be had from Claude, and the rest of its thread is read again", async () => {
  const world = await openWorld();
  const { berlin, taipei, general } = world;
  world.claude.otherwise = says("Noted.");
  const thread = taipei.write(general, "The outage");
  const slip = taipei.mention(thread, "the password is hunter2");
  await world.idle();
  taipei.delete(slip);
  await world.idle();
  expect(await wholeDatabase(world)).not.toContain("hunter2");
  await world.answer(berlin.mention(thread, "What did I miss?"));
  expect(JSON.stringify(world.claude.lastRequest.messages)).toMatch(/^(?!.*hunter2).*The outage/);

  // Slack leaves a tombstone in the place of a message that has replies.
  const previous_message = { ts: thread.ts, thread_ts: thread.ts, user: taipei.id, text: "The outage" };
  const change = { subtype: "message_changed", message: { ts: thread.ts, subtype: "tombstone" }, previous_message };
  await world.slack.events.send({ type: "message", channel: general.id, ...change }, "message.channels");
  expect(await wholeDatabase(world)).not.toContain("The outage");

  const late = { ts: world.slack.workspace.nextTs(), user: taipei.id, text: "<@U0NUDGE> hunter2" };
  for (const event of [{ subtype: "message_deleted", previous_message: late }, late])
    await world.slack.events.send({ type: "message", channel: general.id, ...event }, "message.channels");
  expect(await wholeDatabase(world)).not.toContain("hunter2");
});

test("a deletion during a turn loses nothing of the thread that the turn had read", async () => {
  const world = await openWorld();
  const { berlin, taipei } = world;
  const held = gate();
  world.claude.script(says("In short…", { until: held.opened }), says("Again…"));
  const thread = taipei.write(world.general, "The launch plan");
  const slip = taipei.write(thread, "+1");
  berlin.mention(thread, "Sum it up");
  await world.until("the call", () => world.claude.requests.length === 1);
  taipei.delete(slip);
  await world.until("the deletion", async () => (await rowsOf(world, "history")).length === 0);
  held.open();
  await world.answer(berlin.mention(thread, "Once more"));
  expect(JSON.stringify(world.claude.lastRequest.messages)).toContain("The launch plan");
});

test("a deleted request is not answered, and the next is read beside what is left of the conversation", async () => {
  const world = await openWorld();
  const { berlin, taipei } = world;
  world.claude.script(says("When?"), says("Noted: hunter2", { finishAfter: gate().opened }), says("Friday, then."));
  const thread = berlin.mention(world.general, "Remind me of the lease");
  await world.idle();
  taipei.write(thread, "lunch?");
  await world.idle();
  const slip = berlin.mention(thread, "hunter2");
  await world.until("the call", () => world.claude.requests.length === 2);
  berlin.delete(slip);
  await world.idle();
  berlin.write(thread, "Friday");
  await world.idle();
  expect(world.posts().map(words)).toEqual(["When?", "Friday, then."]);
  expect(JSON.stringify(world.claude.lastRequest.messages)).toMatch(/^(?!.*(hunter2|lunch)).*the lease.*When\?/);
});
