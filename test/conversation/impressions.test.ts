import { expect, test } from "vitest";
import { withHonestLinks } from "../../src/conversation/reply/links.ts";
import { diffOf } from "../../src/notes/diff.ts";
import { gate, proposes, says } from "../support/claude.ts";
import { isOpenCard, words } from "../support/reading.ts";
import { skipWaitsOf } from "../support/timers.ts";
import { openWorld } from "../support/world.ts";
import { exchange, PLAIN_PHRASES, rowsOf, STRETCH } from "./scene.ts";

const PAST = { content: "pay", when: { date: "2020-01-01" } };

test("a row that failed joins its card when it is sent again, and is named if it isn't", async () => {
  const world = await openWorld();
  const mended = await exchange(world, "Two", [proposes(STRETCH, PAST), proposes({ ...STRETCH, content: "pay" })]);
  expect(world.posts(mended).map(words)).toEqual([expect.stringMatching(/2 reminders.*stretch.*pay/s)]);
  const dropped = await exchange(world, "Two", [proposes(STRETCH, PAST), says("Here you go.")]);
  const said = world.posts(dropped).filter((post) => !isOpenCard(post));
  expect(said.map(words)).toEqual([expect.stringContaining("“pay” is not on the card")]);
});

test.each([
  ["[bank.example](https://evil.example/a)", "[bank.example](https://evil.example/a) (evil.example)"],
  ["[news](https://bank.example@evil.example)", "[news](https://bank.example@evil.example) (evil.example)"],
  ["[a.example](https://www.a.example/x)", "[a.example](https://www.a.example/x)"],
  ["[news][1]\n\n[1]: https://a.example", "[news][1] (a.example)\n\n[1]: https://a.example"],
  ["!![chart](https://a.example/i.png)", "!\u2060[chart](https://a.example/i.png) (a.example)"],
  ["<https://evil.example|bank.example>", "bank.example (<https://evil.example>)"],
  ["`calls[0](x)`", "`calls[0](x)`"],
])("%j shows where it leads", (written, shown) => {
  expect(withHonestLinks(written)).toBe(shown);
});

test("a diff shows what changed, however long the line or the run of lines", () => {
  const line = (price) => `${"Some words. ".repeat(40)}It costs ${price} euros. ${"More words. ".repeat(40)}\n`;
  expect(diffOf(line(400), line(900))).toMatch(/^-….{10,60}400 euros.*\n\+….{10,60}900 euros/);
  const lines = (word) => Array.from({ length: 60 }, (_, n) => `${word} ${n}\n`).join("");
  expect(diffOf(lines("old"), lines("new"))).toMatch(/^-old 0\n\+new 0\n-old 1\n\+new 1\n.*…$/s);
});

test("a change that was saved isn't called a failure when it can't be shown", async () => {
  const world = await openWorld();
  const { berlin } = world;
  await world.schedule(STRETCH);
  await berlin.openTab("home");
  await world.idle();
  world.slack.api.faults.always("views.publish", { error: "internal_error" });
  await world.click(berlin, berlin.home, "Cancel");
  expect(words(berlin.modal)).toContain("That is saved");
  expect(await rowsOf(world, "reminders")).toMatchObject([{ state: "cancelled" }]);
});

test("a command is acked while Slack is slow, and answered afterwards", async () => {
  const world = await openWorld();
  const slow = gate();
  world.slack.api.faults.always("users.info", { until: slow.opened });
  skipWaitsOf(2000);
  await world.berlin.command(world.general, "/nudge help");
  slow.open();
  await world.idle();
  expect(world.ephemerals(world.berlin).map(words)).toEqual([expect.stringContaining("Set a reminder")]);
});

test("a card in a DM opens its thread", async () => {
  const world = await openWorld({ env: PLAIN_PHRASES });
  world.berlin.write(world.berlin.dm, "remind me in 5 minutes to stretch");
  const statuses = () => world.calls("agents.sessions.setStatus").map(({ args }) => args.status);
  await world.until("both statuses", () => statuses().length === 2);
  expect(statuses()).toEqual(["processing", "active"]);
});
