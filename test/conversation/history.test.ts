import { describe, expect, test } from "vitest";
import { calls, fails, reply, says, webSearch } from "../support/claude.ts";
import { isOpenCard, words } from "../support/reading.ts";
import { skipWaitsOf } from "../support/timers.ts";
import { openWorld } from "../support/world.ts";
import { briefing, checksTime, exchange, preview, roles, STRETCH } from "./scene.ts";

describe("a thread restarts from its recent plain text", () => {
  const tooLong = () => reply([...webSearch("x".repeat(330_000), []), { type: "text", text: "Found." }]);
  const leftOpen = () => reply(webSearch("news", []).slice(0, 1), { stop: "pause_turn" });

  test.each([
    ["when the tools have changed", (world) => world.restart({ env: { NUDGE_WEB_SEARCH: "false" } })],
    ["when it is too long", (world, thread) => exchange(world, "More", [tooLong()], { thread })],
    ["when a search is left open", (world, thread) => exchange(world, "More", [leftOpen(), fails(401)], { thread })],
    ["when the API rejects it", (world) => world.claude.script(fails(400, "prompt is too long"))],
    ["when it fills the window", (world) => world.claude.script(says("Hm", { stop: "model_context_window_exceeded" }))],
  ])("%s", async (_, spoil) => {
    const world = await openWorld();
    const thread = await exchange(world, "My cat is called Miso", [checksTime(), says("A fine name.")]);
    await spoil(world, thread);
    await exchange(world, "What is it called?", [says("Miso.")], { thread });
    expect(roles(world.claude.lastRequest)).toEqual(["user"]);
    expect(briefing(world)).toMatch(/^<recap>.*called Miso.*A fine name.*<\/recap>.*What is it called/s);

    await exchange(world, "Thanks", [says("Welcome.")], { thread });
    expect(roles(world.claude.lastRequest)).toEqual(["user", "assistant", "user"]);
    expect(await world.answer(thread)).toBe("Welcome.");
  });
});

test("a damaged history is dropped", async () => {
  const world = await openWorld();
  const thread = await exchange(world, "Hi", [says("Hello.")]);
  await world.app.store.db.updateTable("history").set({ message: "{" }).execute();
  await exchange(world, "Again", [says("Hello again.")], { thread });
  await exchange(world, "And again", [says("Yes.")], { thread });
  expect(roles(world.claude.lastRequest)).toEqual(["user", "assistant", "user"]);
});

describe("an interrupted turn", () => {
  async function interrupted(world) {
    world.claude.script(calls("set_reminder", STRETCH), says("Half an ans", { breaks: "stall" }));
    const thread = world.berlin.write(world.berlin.dm, "Remind me, and explain");
    await preview(world, thread);
    const { db } = world.app.store;
    await world.until("the preview to be saved", async () =>
      (await db.selectFrom("inbox").select("progress").executeTakeFirst()).progress.includes("previewTs"),
    );
    return thread;
  }
  const shown = (world) => world.posts().map((post) => (isOpenCard(post) ? "card" : words(post)));
  /** What a dead worker leaves: a lease that nobody renews. */
  async function loseWorker(world, changes = {}) {
    await world.app.store.db
      .updateTable("inbox")
      .set({ token: "dead", available_at: 0, ...changes })
      .execute();
    await world.jumpTo(world.now() + 1000);
  }

  test("resumes after a crash, with no second card and no half answer", async () => {
    const world = await openWorld();
    await interrupted(world);
    world.claude.script(says("A whole answer."));
    await loseWorker(world);
    await world.idle();
    expect(shown(world)).toEqual(["card", "A whole answer."]);
    expect(world.claude.requests[2].messages).toEqual(world.claude.requests[1].messages);
  });

  test("resumes after a shutdown, even in a release with other tools that is then rolled back", async () => {
    const world = await openWorld();
    const thread = await interrupted(world);
    world.claude.script(checksTime(), says("A whole answer."));
    skipWaitsOf(2000);
    await world.restart({ env: { NUDGE_WEB_SEARCH: "false" } });
    await world.idle();
    await world.restart();
    await exchange(world, "Thanks", [says("Welcome.")], { thread });
    expect(shown(world)).toEqual(["card", "A whole answer.", "Welcome."]);
  });

  test("ends with an apology after three attempts", async () => {
    const world = await openWorld();
    await interrupted(world);
    await loseWorker(world, { attempts: 3 });
    await world.idle();
    expect(shown(world).sort()).toEqual([expect.stringContaining("above stands"), "card"]);
  });
});
