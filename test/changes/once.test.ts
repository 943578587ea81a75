// What has come, or been dealt with, doesn't come again, and no copy keeps a button that does nothing.
import { expect, test } from "vitest";
import { at, openHome, openOffice } from "../reminders/scene.ts";
import { controls, words } from "../support/reading.ts";
import { change, DAILY, editOnHome, idsOf, pingsUntil, stop } from "./scene.ts";

/** Three copies of one occurrence, the last of them snoozed until noon. */
async function snoozedThrice(more = {}) {
  const world = await openOffice();
  await world.schedule({ content: "tea", when: { time: "11:00" }, ...more });
  for (const time of ["11:00", "11:21", "11:42"]) {
    await world.travelTo(at(`01-04 ${time}`));
    await world.click(world.berlin, world.reminders().at(-1), "20 minutes");
  }
  expect(world.reminders()).toHaveLength(3);
  return world;
}

test.each([
  ["Done on the first copy", (world) => world.click(world.berlin, world.reminders()[0], "Done")],
  ["Done on Home", async (world) => world.click(world.berlin, await openHome(world, world.berlin), "Done")],
  ["a cancel", (world) => stop(world, world.berlin, "tea")],
])("after three snoozes, %s closes every copy", async (_, act) => {
  const world = await snoozedThrice();
  await act(world);
  expect(world.reminders().flatMap(controls)).toEqual([]);
  expect(await pingsUntil(world, "01-05 12:00")).toEqual([]);
});

test("Undo on Home brings back the snooze that Done ended, and the copies' buttons", async () => {
  const world = await snoozedThrice();
  await world.click(world.berlin, await openHome(world, world.berlin), "Done");
  await world.click(world.berlin, world.berlin.home, "Undo");
  expect(world.reminders().map((copy) => controls(copy).includes("Done"))).toEqual([true, true, true]);
  expect(await pingsUntil(world, "01-05 12:00")).toEqual(["01-04 12:02 Berlin: tea"]);
});

test("a double click on Home's Done lands on the next row, which is named and can be undone", async () => {
  const world = await openOffice();
  const { berlin } = world;
  await world.schedule({ content: "tea", when: { time: "11:00" } });
  await world.schedule({ content: "cake", when: { time: "12:00" } });
  await world.click(berlin, await openHome(world, berlin), "Done");
  await world.click(berlin, berlin.home, "Done");
  expect(words(berlin.home)).toContain("Done: “cake”");
  await world.click(berlin, berlin.home, "Undo");
  expect(await pingsUntil(world, "01-05 12:00")).toEqual(["01-04 12:00 Berlin: cake"]);
});

const update = (input) => (world) => change(world, world.berlin, "report", input);

test.each([
  ["an unrelated skip", update({ skip: { from: "2027-01-20" } }), "11:00"],
  ["a new time of day", update({ when: { time: "15:00" } }), "15:00"],
  ["a move to another zone", update({ move_to_timezone: "Europe/London" }), "12:00"],
  ["an unchanged Edit", (world) => editOnHome(world, world.berlin, "Repeating"), "11:00"],
  ["a restart", (world) => world.restart(), "11:00"],
])("an occurrence that someone dealt with early stays so after %s", async (_, act, time) => {
  const world = await openOffice();
  const people = idsOf(world.newYork, world.taipei);
  await world.schedule({ content: "report", when: { time: "11:00" }, repeat: DAILY, people });
  await world.click(world.newYork, await openHome(world, world.newYork), "Skip next");
  await act(world);
  expect(await pingsUntil(world, "01-05 18:00")).toEqual([
    `01-04 ${time} Taipei: report`,
    `01-05 ${time} New York, Taipei: report`,
  ]);
});

test.each([
  ["Europe/London", "01-05 12:00"],
  ["America/Los_Angeles", "01-05 20:00"],
  ["Asia/Tokyo", "01-05 03:00"],
])("after today's has come in Berlin, a move to %s brings tomorrow's next", async (zone, next) => {
  const world = await openOffice();
  await world.schedule({ content: "report", when: { time: "11:00" }, repeat: DAILY });
  await world.travelTo(at("01-04 11:00"));
  await update({ move_to_timezone: zone })(world);
  await update({ skip: { from: "2027-01-20" } })(world);
  expect(await pingsUntil(world, "01-05 23:00")).toEqual([`${next} Berlin: report`]);
});
