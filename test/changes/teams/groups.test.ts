import { expect, test } from "vitest";
import { confirm, openHome } from "../../reminders/scene.ts";
import { controls, words } from "../../support/reading.ts";
import { DAILY } from "../scene.ts";
import { openPairs } from "./scene.ts";

const UNHEARD = { lost: true };

/** @crew, which is Hamburg and Munich, has a stand-up every day at 11:00. */
async function standUp(more = {}) {
  const team = await openPairs();
  await team.crew.setMembers([team.hamburg, team.munich]);
  await team.set({ content: "stand-up", when: { time: "11:00" }, repeat: DAILY, people: [team.crew.id], ...more });
  return team;
}

test.each([
  ["an edit", ({ change, lead }) => change(lead, "stand-up", { content: "daily" })],
  ["the group being named again", ({ change, lead, crew }) => change(lead, "stand-up", { people: [crew.id] })],
  ["a move to the channel", ({ change, lead, channel }) => change(lead, "stand-up", { channel: channel.id })],
  [
    "leaving the group and joining it again",
    async ({ crew, munich }) => {
      await crew.remove(munich);
      await crew.add(munich);
    },
  ],
])("whoever has left a group's reminder stays out after %s", async (_, act) => {
  const team = await standUp();
  await team.leave(team.munich, "stand-up");
  await act(team);
  expect(await team.pings("01-04 12:00")).toEqual(["01-04 11:00 Hamburg"]);
});

test("a card that was made before the group changed neither undoes that nor ends a snooze", async () => {
  const { world, lead, hamburg, tokyo, crew, propose, until, pings } = await standUp();
  const { id } = await world.app.store.db.selectFrom("reminders").select("id").executeTakeFirstOrThrow();
  await propose(lead, "update_reminder", { ids: [id], content: "daily" });
  await crew.setMembers([hamburg, tokyo], UNHEARD);
  const [post] = await until("01-04 11:00");
  await world.click(tokyo, post, "1 hour");
  await confirm(world, lead, lead.dm);
  expect(await pings("01-05 12:00")).toEqual(["01-04 12:00 Tokyo", "01-05 11:00 Hamburg, Tokyo"]);
});

test("someone who is dropped from the group keeps today's snooze, and can finish it", async () => {
  const { world, munich, crew, until, pings } = await standUp();
  const [post] = await until("01-04 11:00");
  await world.click(munich, post, "1 hour");
  await crew.remove(munich);
  expect(await pings("01-04 12:30")).toEqual(["01-04 12:00 Munich"]);
  await world.click(munich, world.reminders()[1], "Done");
  expect(controls(world.reminders()[1])).toEqual([]);
});

test("a newcomer is excused by their own time off, and gets nothing from before they joined", async () => {
  const { hamburg, munich, tokyo, crew, away, pings } = await standUp();
  for (const person of [hamburg, munich]) await away(person, "01-04", "01-06");
  await away(tokyo, "01-05");
  await pings("01-04 12:00");
  await crew.add(tokyo, UNHEARD);
  expect(await pings("01-06 12:00")).toEqual(["01-06 11:00 Tokyo"]);
});

test("a member's Skip next excuses only them, and the owner's covers whoever joins later", async () => {
  const { world, lead, munich, tokyo, crew, pings } = await standUp();
  await world.click(munich, await openHome(world, munich), "Skip next");
  expect(await pings("01-04 12:00")).toEqual(["01-04 11:00 Hamburg"]);
  await world.click(lead, await openHome(world, lead), "Skip next");
  await crew.add(tokyo);
  expect(await pings("01-06 12:00")).toEqual(["01-06 11:00 Hamburg, Munich, Tokyo"]);
});

test("with until_done, Done takes one member off for good, Undo puts them back, and the last Done is no fault", async () => {
  const { world, lead, hamburg, munich, until, pings, told } = await standUp({ options: ["until_done"] });
  const [post] = await until("01-04 11:00");
  for (const person of [hamburg, munich]) await world.click(person, post, "Done");
  await world.click(munich, await openHome(world, munich), "Undo");
  expect(await pings("01-05 12:00")).toEqual(["01-05 11:00 Munich"]);
  expect(words(await openHome(world, lead))).toContain("1 of 2 done");
  await world.click(munich, world.reminders()[1], "Done");
  expect(await pings("01-06 12:00")).toEqual([]);
  expect(told(lead, /reached nobody/)).toEqual([]);
});

test("a repeat in each person's own zone goes with whoever moves, and comes to them once a day", async () => {
  const { world, lead, hamburg, munich, tokyo, set, pings } = await openPairs();
  const people = [world.slack.addGroup("pair", [tokyo, munich]).id, hamburg.id];
  await set({ content: "status", when: { time: "11:00", timezone: "recipient" }, repeat: "FREQ=DAILY", people });
  // It is still 04:00 in New York, and 18:00 already in Tokyo.
  await munich.changeZone("America/New_York");
  await hamburg.changeZone("Asia/Tokyo");
  await world.idle();
  expect(world.reminders().map(({ text }) => text)).toEqual([`⏰ <@${hamburg.id}> status`]);
  await hamburg.changeZone("Europe/Berlin");
  expect(await pings("01-05 18:00")).toEqual([
    "01-04 17:00 Munich",
    "01-05 03:00 Tokyo",
    "01-05 11:00 Hamburg",
    "01-05 17:00 Munich",
  ]);

  // A skip holds for whoever moves, and for whoever stays behind.
  await munich.changeZone("Europe/Berlin");
  await world.click(lead, await openHome(world, lead), "Skip next");
  await hamburg.changeZone("Europe/London");
  expect(await pings("01-07 03:00")).toEqual(["01-07 03:00 Tokyo"]);

  // Slack still lists the closed account in the group.
  await munich.deactivate();
  expect(await pings("01-07 12:00")).toEqual(["01-07 12:00 Hamburg"]);
});

test("zones in which today's time has passed keep to the same weeks, and don't stop a move of today's", async () => {
  const { lead, hamburg, tokyo, set, change, pings } = await openPairs();
  const when = { time: "15:00", timezone: "recipient" };
  await set({ content: "status", when, repeat: "FREQ=WEEKLY;INTERVAL=2;BYDAY=MO", people: [tokyo.id, hamburg.id] });
  await change(lead, "status", { occurrence: "01-04", when: { weekday: "thursday" } });
  expect(await pings("01-18 18:00")).toEqual(["01-07 15:00 Hamburg", "01-18 07:00 Tokyo", "01-18 15:00 Hamburg"]);
  await change(lead, "status", { when: { date: "2027-01-18", time: "20:00" }, repeat: "FREQ=DAILY;INTERVAL=3" });
  expect(await pings("01-21 21:00")).toEqual(["01-18 20:00 Hamburg", "01-21 12:00 Tokyo", "01-21 20:00 Hamburg"]);
});

test("a day that has passed brings nothing to a newcomer who works on it, or to someone who now does", async () => {
  const { hamburg, tokyo, crew, act, pings, everyPing } = await standUp({
    when: { date: "01-08", time: "11:00" },
    options: ["working_days"],
  });
  await act(tokyo, "update_settings", { working_days: ["saturday"] });
  await pings("01-09 12:00");
  await crew.add(tokyo);
  await pings("01-10 12:00");
  await act(hamburg, "update_settings", { working_days: ["sunday"] });
  await pings("01-10 13:00");
  expect(everyPing()).toEqual(["Hamburg", "Munich"]);
});
