// Who is done or waiting is about the latest occurrence, and not about the last that came for each person.
import { expect, test } from "vitest";
import { listed, openHome } from "../../reminders/scene.ts";
import { controls, words } from "../../support/reading.ts";
import { DAILY, idsOf } from "../scene.ts";
import { openPairs } from "./scene.ts";

const STAND_UP = { content: "stand-up", when: { time: "11:00" }, repeat: DAILY };

const skipNext = async (world, person) => world.click(person, await openHome(world, person), "Skip next");

test("whoever has skipped it, in any zone, or has left its group is neither counted nor nudged", async () => {
  const { world, lead, hamburg, munich, tokyo, newYork, taipei, crew, set, pings } = await openPairs();
  await set({ ...STAND_UP, when: { date: "01-05", time: "11:00", timezone: "recipient" }, people: [crew.id] });
  await pings("01-05 18:00");
  for (const person of [munich, tokyo, newYork]) await skipNext(world, person);
  await crew.remove(taipei);
  expect(await pings("01-06 18:00")).toEqual(["01-06 11:00 Hamburg"]);
  await world.click(hamburg, world.reminders().at(-1), "Done");
  const home = await openHome(world, lead);
  expect(words(home)).not.toContain("Waiting for");
  expect(controls(home)).not.toContain("Nudge the rest");
  expect((await listed(world, lead, lead.dm))[0].count).toBe("1 of 1 done");
});

test("someone who was done early is counted, and someone who was done and then left is not", async () => {
  const { world, lead, hamburg, munich, tokyo, set, until, leave } = await openPairs();
  await set({ ...STAND_UP, people: idsOf(hamburg, munich, tokyo), warn_before: ["PT30M"] });
  const [monday] = await until("01-04 11:00");
  await world.click(tokyo, monday, "Done");
  await leave(tokyo, "stand-up");
  const [warning] = await until("01-05 10:30");
  await world.click(hamburg, warning, "Done");
  await until("01-05 11:00");
  expect(words(await openHome(world, lead))).toContain("1 of 2 done · Waiting for Munich");
});

test("a time that comes to nobody, as they were done early, is their latest all the same", async () => {
  const { world, lead, hamburg, munich, set, until } = await openPairs();
  await set({ ...STAND_UP, people: idsOf(hamburg, munich), options: ["rotate"], warn_before: ["PT30M"] });
  await until("01-04 11:00");
  await world.click(munich, (await until("01-05 10:30"))[0], "Done");
  expect(await until("01-05 11:00")).toEqual([]);
  expect(words(await openHome(world, lead))).toContain("Now: Munich");
});

test("an announcement posts while its owner is away, and its first Done closes that day's alone", async () => {
  const { world, lead, hamburg, munich, channel, set, away, until } = await openPairs();
  await set({ ...STAND_UP, channel: channel.id });
  await away(lead, "01-04", "01-08");
  const [post] = await until("01-04 11:00");
  expect(post.text).toBe("⏰ stand-up");
  expect(words(await openHome(world, lead))).not.toContain("Overdue");
  const asItWas = structuredClone(post);
  await world.click(hamburg, post, "Done");
  await world.click(munich, asItWas, "Done");
  expect(world.ephemerals(munich).map(words)).toEqual(["Hamburg has already marked that done."]);
  await until("01-05 11:00");
  expect((await listed(world, lead, channel))[0].done).toBeUndefined();
});

test("the owner hears once that all are done, and not before it has come in every zone", async () => {
  const { world, lead, hamburg, tokyo, set, until, told } = await openPairs();
  const when = { date: "01-05", time: "11:00", timezone: "recipient" };
  await set({ content: "timesheet", when, people: idsOf(hamburg, tokyo), chase: "PT2H" });
  await world.click(tokyo, (await until("01-05 03:00"))[0], "Done");
  const [post] = await until("01-05 11:00");
  await world.click(hamburg, post, "Done");
  await world.click(hamburg, await openHome(world, hamburg), "Undo");
  await world.click(hamburg, post, "Done");
  expect(told(lead, /done/)).toEqual(["All 2 are done: “timesheet”"]);
});

test("the owner hears that all are done when the last to wait for leaves before it comes in their zone", async () => {
  const { world, lead, hamburg, tokyo, taipei, set, until, told, leave } = await openPairs();
  const when = { date: "01-05", time: "11:00", timezone: "recipient" };
  await set({ content: "timesheet", when, people: idsOf(hamburg, tokyo, taipei), chase: "PT2H" });
  await world.click(tokyo, (await until("01-05 03:00"))[0], "Done");
  await world.click(taipei, (await until("01-05 04:00"))[0], "Done");
  await leave(hamburg, "timesheet");
  expect(told(lead, /done/)).toEqual(["All 2 are done: “timesheet”"]);
});
