// Once an occurrence is due it belongs to its recipients. Only a cancel, or taking someone off, ends it.
import { expect, test } from "vitest";
import { at, confirm, openOffice } from "../reminders/scene.ts";
import { controls, words } from "../support/reading.ts";
import {
  change,
  copiesOf,
  editOnHome,
  idsOf,
  pingedBy,
  pingsUntil,
  proposeChange,
  refuseReminders,
  stop,
} from "./scene.ts";

/** A weekly report has just come due. New York has snoozed it for an hour, and Slack is refusing Oslo's DM. */
async function reportInFlight() {
  const world = await openOffice();
  const { berlin, newYork, taipei } = world;
  const oslo = world.slack.addPerson("Oslo", "Europe/Oslo");
  const people = idsOf(berlin, newYork, taipei, oslo);
  await world.schedule({ content: "report", when: { time: "11:00" }, repeat: "FREQ=WEEKLY", people });
  const lift = world.slack.api.faults.add(({ args }) => (args.channel === oslo.id ? { retryAfter: 60 } : undefined));
  await world.travelTo(at("01-04 11:00"));
  await world.click(newYork, copiesOf(world, "report")[0], "1 hour");
  async function whoGetsItToday() {
    lift();
    await world.travelBy({ minutes: 2 });
    await world.travelTo(at("01-04 12:01"));
    return world
      .reminders()
      .slice(1)
      .flatMap((post) => pingedBy(world, post));
  }
  return Object.assign(world, { oslo, whoGetsItToday });
}

const update = (input) => (world) => change(world, world.berlin, "report", input);

test.each([
  ["pauses it from today", update({ skip: { from: "2027-01-04", to: "2027-02-01" } })],
  ["fixes a typo", update({ content: "reports" })],
  ["moves it to another day", update({ when: { weekday: "friday" } })],
  ["makes it a one-off", update({ repeat: "none" })],
  ["moves it to another zone", update({ move_to_timezone: "Asia/Tokyo" })],
  ["saves Edit unchanged", (world) => editOnHome(world, world.berlin, "Repeating")],
  ["takes someone else off", (world) => update({ people: idsOf(world.berlin, world.newYork, world.oslo) })(world)],
  ["loses another recipient", (world) => stop(world, world.taipei, "report")],
  [
    "is replaced",
    async (world) => {
      await world.berlin.deactivate();
      await change(world, world.taipei, "report", { take_over: true });
    },
  ],
])("a snooze and a waiting post both come after the owner %s", async (_, act) => {
  const world = await reportInFlight();
  await act(world);
  expect(await world.whoGetsItToday()).toEqual(["Oslo", "New York"]);
});

test("a cancel ends both, and its card says so first", async () => {
  const world = await reportInFlight();
  const card = await proposeChange(world, world.berlin, "report", {}, { tool: "cancel_reminder" });
  expect(words(card)).toMatch(/waiting or snoozed/);
  await confirm(world, world.berlin);
  expect(await world.whoGetsItToday()).toEqual([]);
  expect(world.reminders().flatMap(controls)).toEqual([]);
});

test("taking someone off ends theirs alone, and the card says so first", async () => {
  const world = await reportInFlight();
  const card = await proposeChange(world, world.berlin, "report", { people: idsOf(world.berlin, world.oslo) });
  expect(words(card)).toMatch(/New York.*waiting or snoozed/);
  await confirm(world, world.berlin);
  expect(await world.whoGetsItToday()).toEqual(["Oslo"]);
});

test("a snooze outlasts the offer to move with one's zone", async () => {
  const world = await openOffice();
  const { berlin } = world;
  await world.schedule({ content: "stretch", when: { time: "11:00" }, repeat: "FREQ=WEEKLY" });
  await world.travelTo(at("01-04 11:00"));
  await world.click(berlin, world.reminders()[0], "20 minutes");
  await berlin.changeZone("Asia/Tokyo");
  await confirm(world, berlin);
  expect(await pingsUntil(world, "01-11 12:00")).toEqual([
    "01-04 11:20 Berlin: stretch",
    "01-11 03:00 Berlin: stretch",
  ]);
});

test("a monthly reminder whose text is edited while it waits out a 429 comes that month, and the next", async () => {
  const world = await openOffice();
  await world.schedule({ content: "pay the rent", when: { time: "11:00" }, repeat: "FREQ=MONTHLY" });
  const lift = refuseReminders(world);
  await world.travelTo(at("01-04 11:00"));
  await change(world, world.berlin, "pay the rent", { content: "pay the new rent" });
  lift();
  await world.travelBy({ minutes: 2 });
  expect(world.reminders()).toHaveLength(1);
  expect(await pingsUntil(world, "02-05 00:00")).toEqual(["02-04 11:00 Berlin: pay the new rent"]);
});

test("a change that is confirmed just after the time, before the tick has seen it, loses nothing", async () => {
  const world = await openOffice();
  await world.schedule({ content: "report", when: { time: "10:10" }, repeat: "FREQ=DAILY" });
  const card = await proposeChange(world, world.berlin, "report", { when: { time: "09:00" } });
  world.clock.moveTo(Date.parse(at("01-04 10:10")));
  await world.click(world.berlin, card, "Confirm");
  await world.travelBy({ seconds: 1 });
  expect(world.reminders()).toHaveLength(1);
  expect(await pingsUntil(world, "01-05 12:00")).toEqual(["01-05 09:00 Berlin: report"]);
});
