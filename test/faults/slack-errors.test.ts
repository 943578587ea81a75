import { expect, test } from "vitest";
import { BOT_USER_ID } from "../../src/playground/slack/model.ts";
import { openHome } from "../reminders/scene.ts";
import { gate, proposes, says } from "../support/claude.ts";
import { controls, isOpenCard, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { arrivalsOf, atNoon, health, isReminderCall, NOON, rowsOf, waitOutRetries } from "./scene.ts";

const FAILURES = [
  { connection: "reset" },
  { connection: "reset", afterEffect: true },
  { status: 500 },
  { status: 502, afterEffect: true },
  { error: "internal_error", afterEffect: true },
  { error: "service_unavailable" },
  { error: "token_revoked" },
  { retryAfter: 20 },
];

test("a card, a reply and a reminder each come once, however Slack fails the first try", async () => {
  const world = await openWorld();
  const { slack, berlin } = world;
  const channels = FAILURES.map((_, index) => slack.addChannel(`team-${index}`, [berlin]));
  const failNextPosts = () => {
    for (const [index, { id }] of channels.entries()) {
      slack.api.faults.once("chat.postMessage", FAILURES[index], (call) => call.args.channel === id);
    }
  };
  const once = FAILURES.map(() => 1);
  const counts = (isWanted) => channels.map((channel) => world.posts(channel).filter(isWanted).length);
  // Without a preview to complete, a reply is a post of its own.
  slack.api.faults.always("chat.startStream", { error: "channel_type_not_supported" });

  failNextPosts();
  world.claude.otherwise = says("Hello there.");
  for (const channel of channels) berlin.mention(channel, "Hello");
  await waitOutRetries(world, 2);
  expect(counts((post) => words(post) === "Hello there.")).toEqual(once);

  failNextPosts();
  world.claude.otherwise = proposes(atNoon("stretch"));
  for (const channel of channels) berlin.mention(channel, "Please set a reminder.");
  await waitOutRetries(world, 2);
  expect(counts(isOpenCard)).toEqual(once);

  await Promise.all(
    world
      .posts()
      .filter(isOpenCard)
      .map((card) => berlin.click(card, "Confirm")),
  );
  await world.idle();
  failNextPosts();
  await world.travelTo(NOON);
  await waitOutRetries(world, 2);
  expect(channels.map((channel) => world.reminders(channel).length)).toEqual(once);
  expect(world.calls("chat.postMessage").filter((call) => call.error)).toHaveLength(3 * FAILURES.length);
  expect(await rowsOf(world, "select * from outbox")).toEqual([]);
});

test("after a lost reply, a failed search posts nothing and a forbidden one posts again", async () => {
  const world = await openWorld();
  const { faults } = world.slack.api;
  await world.schedule(atNoon("stretch"));
  faults.once("chat.postMessage", { connection: "reset", afterEffect: true });
  const lift = faults.always("conversations.replies", { status: 503 });
  await world.travelTo(NOON);
  await waitOutRetries(world);
  expect(world.reminders()).toHaveLength(1);

  lift();
  for (const method of ["conversations.replies", "conversations.history"]) {
    faults.always(method, { error: "missing_scope" });
  }
  await waitOutRetries(world);
  expect(world.reminders()).toHaveLength(2);
});

test("what was meant for an archived channel, a channel without the bot or a deleted thread goes by DM", async () => {
  const world = await openWorld();
  const { slack, berlin } = world;
  const losses = {
    archived: (channel) => Object.assign(channel, { archived: true }),
    removed: (channel) => channel.members.delete(BOT_USER_ID),
    deleted: (_, request) => berlin.delete(request),
    "deleted, and the reply lost": (channel, request) => {
      berlin.delete(request);
      const fault = { connection: "reset", afterEffect: true };
      slack.api.faults.once("chat.postMessage", fault, (call) => call.args.channel === channel.id);
    },
  };
  slack.api.faults.always("chat.startStream", { error: "channel_type_not_supported" });
  const channels = [];
  for (const [name, lose] of Object.entries(losses)) {
    const channel = slack.addChannel(name, [berlin]);
    const { request } = await world.schedule(atNoon(`reminder (${name})`), { place: channel });
    const held = gate();
    const asked = world.claude.requests.length;
    world.claude.script({ ...proposes({ content: `card (${name})`, when: { add: "P1D" } }), until: held.opened });
    world.claude.script(says(`reply (${name})`));
    berlin.mention(request, "One more.");
    berlin.mention(request, "And a question.");
    await world.until("the model call", () => world.claude.requests.length > asked && slack.delivery.inFlight === 0);
    lose(channel, request);
    held.open();
    await waitOutRetries(world, 1);
    channels.push(channel);
  }
  await world.travelTo(NOON);
  await waitOutRetries(world, 1);

  for (const text of Object.keys(losses).flatMap((name) =>
    ["reminder", "card", "reply"].map((kind) => `${kind} (${name})`),
  )) {
    expect(
      world.posts(berlin.dm).filter((post) => words(post).includes(text)),
      text,
    ).toHaveLength(1);
  }
  expect(channels.flatMap((channel) => world.posts(channel).filter((post) => !post.threadTs))).toEqual([]);
});

test("a deactivated recipient's reminder goes to its owner, and a deactivated owner's is given up", async () => {
  const world = await openWorld();
  const { berlin, newYork, taipei } = world;
  await world.schedule(atNoon("send the report", { people: [newYork.id] }), { place: berlin.dm });
  await world.schedule({ content: "stretch", when: { add: "PT1H" } }, { by: taipei, place: taipei.dm });
  await Promise.all([newYork.deactivate(), taipei.deactivate()]);
  await world.travelTo(NOON);

  expect(world.reminders().map((post) => post.channel)).toEqual([berlin.dm.id]);
  expect(words(world.reminders()[0])).toContain("I couldn't deliver this to New York");
  expect(await rowsOf(world, "select action from audit where action = 'undeliverable'")).toHaveLength(1);
  expect(await rowsOf(world, "select * from outbox")).toEqual([]);
});

test("a revoked token fails /healthz and loses nothing, and a repeat's missed days come as one", async () => {
  const world = await openWorld();
  await world.schedule(atNoon("once"));
  await world.schedule(atNoon("daily", { repeat: "FREQ=DAILY" }));
  const lift = world.slack.api.faults.always("chat.postMessage", { error: "token_revoked" });
  await world.travelTo(NOON);
  for (let day = 0; day < 3; day++) await world.travelBy({ days: 1 });
  expect(await health(world)).toMatchObject({ status: 503, slack: false, database: true });

  lift();
  await waitOutRetries(world);
  expect(arrivalsOf(world, "daily")).toHaveLength(1);
  expect(arrivalsOf(world, "once").map(words)).toEqual([expect.stringContaining("late")]);
  expect(await health(world)).toMatchObject({ status: 200 });
});

test("a cancel stops a reminder that waits for a retry, and closes one that had already left", async () => {
  const world = await openWorld();
  const { berlin, slack } = world;
  const daily = { repeat: "FREQ=DAILY" };
  await world.schedule(atNoon("waiting", daily));
  await world.schedule(atNoon("leaving", daily), { place: berlin.dm });
  await berlin.openTab("home");
  await world.idle();
  const { home } = berlin;
  const held = gate();
  slack.api.faults.add((call) => {
    if (isReminderCall(call)) return call.args.text.includes("leaving") ? { until: held.opened } : { retryAfter: 60 };
  });
  await world.jumpTo(NOON);
  await world.until("both posts", () => slack.api.calls.filter(isReminderCall).length === 2);
  for (const content of ["waiting", "leaving"]) await berlin.click(home, "Cancel", content);
  await world.until(
    "both cancels",
    async () => (await rowsOf(world, "select id from reminders where state = 'cancelled'")).length === 2,
  );
  held.open();

  const left = await world.until("the post", () => world.reminders()[0]);
  await world.until("its buttons to go", () => controls(left).length === 0);
  await world.travelBy({ days: 1 });
  expect(slack.api.calls.filter(isReminderCall)).toHaveLength(2);
});

test("a reminder whose layout Slack refuses arrives as plain text, in its thread", async () => {
  const world = await openWorld();
  const { request } = await world.schedule(atNoon("stretch"));
  world.slack.api.faults.add((call) => (call.args.blocks ? { error: "invalid_blocks" } : undefined));
  await world.travelTo(NOON);
  expect(world.reminders(request).map(words)).toEqual([expect.stringContaining("stretch")]);
});

test("someone who was promised a file is told if Slack won't take it", async () => {
  const world = await openWorld();
  const { berlin, slack } = world;
  await world.schedule(atNoon("rhubarb"));
  slack.api.faults.always("files.getUploadURLExternal", { error: "file_uploads_disabled" });
  await berlin.command(berlin.dm, "/nudge export");
  expect(await world.answer(berlin.dm)).toContain("wouldn't take the file");
});

test("a form that Slack may not have opened is never opened again, and the person is told another way", async () => {
  const world = await openWorld();
  const { berlin, general, slack } = world;
  const home = await openHome(world, berlin);
  for (const fault of [{ connection: "reset", afterEffect: true }, { error: "expired_trigger_id" }]) {
    slack.api.faults.once("views.open", fault);
    await world.click(berlin, home, "New reminder");
  }
  expect(world.calls("views.open")).toHaveLength(2);
  expect(world.posts(berlin.dm).map(words)).toEqual(Array(2).fill(expect.stringContaining("try again")));

  slack.api.faults.once("views.open", { error: "expired_trigger_id" });
  await berlin.shortcut(berlin.write(general, "The report is due."));
  await world.idle();
  expect(world.ephemerals(berlin).map(words)).toEqual([expect.stringContaining("try again")]);
});

test("a post that fell out of a deleted thread is removed, though its reply was lost and it was then cancelled", async () => {
  const world = await openWorld();
  const { berlin, general } = world;
  const { request } = await world.schedule({ ...atNoon("stray"), repeat: "FREQ=DAILY" });
  berlin.delete(request);
  world.slack.api.faults.once("chat.postMessage", { connection: "reset", afterEffect: true }, isReminderCall);
  await world.travelTo(NOON);
  expect(world.reminders(general)).toHaveLength(1);
  await world.click(berlin, await openHome(world, berlin), "Cancel");
  await waitOutRetries(world, 1);
  expect(world.reminders()).toEqual([]);
});
