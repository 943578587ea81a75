import { expect, test } from "vitest";
import { nextTry } from "../../src/conversation/tasks/setbacks.ts";
import { DAY, MINUTE } from "../../src/plumbing/durations.ts";
import { checksTime, edits, exchange, failsBriefly, roles, rowsOf } from "../conversation/scene.ts";
import { calls, fails, gate, reply, resultsIn, says, toolUse } from "../support/claude.ts";
import { controls, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";

const NEWS = { content: "Summarise the news", when: { time: "10:30" }, options: ["task"] };
const DUE = "2027-01-04T10:30:00+01:00";
const overloaded = () => Array(4).fill(failsBriefly(529));

test("a task waits out an overload, says that it is late, and counts as one turn", async () => {
  const world = await openWorld({ env: { NUDGE_TURNS_PER_HOUR: "2" } });
  const { request, card } = await world.schedule(NEWS);
  world.claude.script(...overloaded(), ...overloaded(), says("All quiet."));
  await world.travelTo(DUE);
  await world.travelBy({ seconds: 30 });
  expect(world.posts(request)).toEqual([card]);
  await world.travelBy({ minutes: 5 });
  expect(await world.answer(request)).toMatch(/All quiet\.\s+Sorry, this is late\. It was due 5 minutes ago\.$/);
});

test("a run that is waiting follows a change to its task", async () => {
  const world = await openWorld();
  const { request } = await world.schedule({ ...NEWS, repeat: "FREQ=DAILY" });
  const [{ id }] = await rowsOf(world, "reminders");
  const runs = async () => (await rowsOf(world, "inbox")).map(({ payload }) => JSON.parse(payload).text);
  async function change(patch) {
    world.claude.script(calls("update_reminder", { ids: [id], ...patch, last_step: true }));
    await world.click(world.berlin, await world.card(world.berlin.mention(request, "Change it.")), "Confirm");
  }
  world.claude.otherwise = fails(529, "Overloaded", { "retry-after": "60" });
  await world.travelTo(DUE);
  await change({ content: "Summarise the weather" });
  await change({ skip: { from: "01-06" } });
  expect(await runs()).toEqual(["Summarise the weather"]);
  await change({ skip: { from: "01-04" } });
  expect(await runs()).toEqual([]);

  await world.travelBy({ days: 1 });
  expect(await runs()).toHaveLength(1);
  await change({ pause: true });
  expect(await runs()).toEqual([]);
});

test("a task goes on from the calls that it had made", async () => {
  const world = await openWorld();
  const { request } = await world.schedule(NEWS);
  world.claude.script(checksTime(), ...overloaded(), says("All quiet."));
  await world.travelTo(DUE);
  await world.travelBy({ seconds: 20 });
  expect(resultsIn(world.claude.lastRequest)).toHaveLength(1);
  expect(await world.answer(request)).toContain("less than a minute ago");
});

/** The task adds a line to its file and meets an overload. Then someone gets an answer in its thread. */
async function interruptedAfterEdit(...answers) {
  const world = await openWorld();
  const request = await exchange(world, "Start a log.", [
    edits("create", "/log.md", { file_text: "Log\n" }),
    says("Done."),
  ]);
  await world.schedule({ ...NEWS, note: "/log.md" }, { place: request });
  const addsLine = edits("insert", "/log.md", { insert_line: 1, insert_text: "Monday\n" });
  world.claude.script(addsLine, ...overloaded(), ...answers, says("Hello."));
  await world.travelTo(DUE);
  world.berlin.mention(request, "Hello?");
  expect(await world.answer(request)).toBe("Hello.");
  world.claude.otherwise = (asked) => (resultsIn(asked).length > 0 ? says("Logged.") : addsLine);
  return { world, request };
}

test("a waiting task holds up nobody in its thread, and then goes on from the edit that it had made", async () => {
  const { world, request } = await interruptedAfterEdit();
  await world.travelBy({ minutes: 1 });
  expect((await rowsOf(world, "notes")).map(({ content }) => content)).toEqual(["Log\nMonday\n"]);
  expect(roles(world.claude.lastRequest)).toEqual(["user", "assistant", "user"]);
  expect(await world.answer(request)).toMatch(/Logged\.\s+Sorry, this is late/);
  await exchange(world, "Thanks.", [says("Any time.")], { thread: request });
  expect(await world.answer(request)).toBe("Any time.");
});

test("if the thread was shortened meanwhile, it starts afresh but can't make that edit again", async () => {
  const { world, request } = await interruptedAfterEdit(fails(400));
  await world.travelBy({ minutes: 1 });
  expect((await rowsOf(world, "notes")).map(({ content }) => content)).toEqual(["Log\nMonday\n"]);
  expect(resultsIn(world.claude.lastRequest)[0].content).toContain("already edited /log.md");
  expect(await world.answer(request)).toContain("Logged.");
});

test("a message that comes while a task is failing is answered before its next try", async () => {
  const world = await openWorld();
  const { request } = await world.schedule(NEWS);
  const held = gate();
  world.slack.api.faults.add(({ method }) => (method === "users.info" ? { until: held.opened } : undefined));
  await world.app.store.db.deleteFrom("keyv").execute();
  world.claude.script(...overloaded(), says("Hello."));
  await world.jumpTo(DUE);
  world.berlin.mention(request, "Hello?");
  await world.until("both jobs", async () => (await rowsOf(world, "inbox")).length === 2);
  held.open();
  expect(await world.answer(request)).toBe("Hello.");
});

test("after a day its owner is told why, and only they can try again, once", async () => {
  const world = await openWorld();
  const { request } = await world.schedule(NEWS);
  world.claude.script(...overloaded(), ...overloaded(), says("All quiet."));
  await world.travelTo(DUE);
  await world.travelBy({ hours: 23, minutes: 55 });
  const notice = world.posts(request).at(-1);
  expect(words(notice)).toMatch(/didn't run: Summarise the news\nI tried for a day/);
  expect([controls(notice), [...notice.pinged]]).toEqual([["Try again"], [world.berlin.id]]);

  await world.click(world.newYork, notice, "Try again");
  expect(words(world.ephemerals(world.newYork).at(-1))).toContain("Only the task's owner");
  await world.click(world.berlin, notice, "Try again");
  expect(await world.answer(request)).toMatch(/All quiet\.$/);
  await world.click(world.berlin, notice, "Try again");
  expect(words(world.ephemerals(world.berlin).at(-1))).toContain("tried again already");
});

test("a fault that waiting can't mend is told at once, by DM if the task posts to a channel", async () => {
  const world = await openWorld();
  const news = world.slack.addChannel("news", [world.berlin]);
  await world.schedule({ ...NEWS, channel: news.id });
  world.claude.script(fails(402), says("All quiet."));
  await world.travelTo(DUE);
  expect(world.posts(news)).toEqual([]);
  expect(await world.answer(world.berlin.dm)).toContain("adds credit");
  await world.click(world.berlin, world.posts(world.berlin.dm).at(-1), "Try again");
  expect(await world.answer(news)).toContain("All quiet.");
});

test("tasks that are due together all run, and a person goes before them", async () => {
  const world = await openWorld({ env: { NUDGE_MODEL_CONCURRENCY: "1" } });
  const task = (n) => ({ ...NEWS, channel: world.slack.addChannel(`c${n}`, [world.berlin]).id, last_step: true });
  world.claude.script(reply(Array.from({ length: 15 }, (_, n) => toolUse("set_reminder", task(n)))));
  const card = await world.card(world.berlin.write(world.berlin.dm, "All of these."));
  await world.click(
    world.berlin,
    card,
    controls(card).find((label) => label.startsWith("Confirm")),
  );

  const held = gate();
  world.claude.script(says("Ran.", { until: held.opened }));
  world.claude.otherwise = says("Ran.");
  await world.jumpTo(DUE);
  await world.until("the first task", () => world.claude.requests.length === 2);
  world.taipei.write(world.taipei.dm, "Am I next?");
  await world.until("their turn", async () => (await rowsOf(world, "inbox")).filter(({ token }) => token).length === 2);
  held.open();
  await world.idle();
  const position = world.claude.requests.findIndex(({ messages }) => JSON.stringify(messages).includes("Am I next?"));
  expect(position).toBeLessThanOrEqual(3);
  expect(world.posts().filter((post) => /Scheduled task.*Ran\./s.test(words(post)))).toHaveLength(15);
});

test("tries begin within a minute, thin out, and end just short of a day", () => {
  const since = Date.parse(DUE);
  const tries = [];
  for (let at = nextTry(since, since); at; at = nextTry(since, at)) tries.push(at - since);
  expect(tries[0]).toBeLessThan(MINUTE);
  expect(tries.length).toBeLessThan(200);
  expect(DAY - tries.at(-1)).toBeLessThanOrEqual(10 * MINUTE);
});
