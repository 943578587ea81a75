import { expect, test } from "vitest";
import { gate, says } from "../support/claude.ts";
import { dates, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";

test.each(["socket", "http"])("the world carries a reminder through a restart, over %s", async (mode) => {
  const world = await openWorld({ mode });
  const { request, card } = await world.schedule({ content: "stretch", when: { add: "P1D", time: "15:00" } });
  expect(dates(card)).toEqual(["2027-01-05T14:00:00Z"]);
  await world.restart();
  await world.travelTo("2027-01-05T14:00:00Z");
  expect(world.reminders(request).map(words)).toEqual([expect.stringContaining("stretch")]);
});

test("the world is not idle while a reply is held", async () => {
  const world = await openWorld();
  const held = gate();
  world.claude.script(says("Hello there.", { until: held.opened }));
  const answer = world.answer(world.berlin.write(world.berlin.dm, "Hi"));
  await world.until("the request", () => world.claude.lastRequest);
  held.open();
  expect(await answer).toBe("Hello there.");
});
