import { sql } from "kysely";
import { expect, test } from "vitest";
import { at, openHome } from "../../reminders/scene.ts";
import { words } from "../../support/reading.ts";
import { DAILY, idsOf, refuseReminders } from "../scene.ts";
import { openPairs } from "./scene.ts";

const REPORT = /are done|is done|chase for/;

/** Hamburg and Munich are due a timesheet at 11:00, and are chased every two hours. */
async function timesheets(more = {}) {
  const team = await openPairs();
  const people = idsOf(team.hamburg, team.munich);
  await team.set({
    content: "timesheet",
    when: { time: "11:00" },
    repeat: "FREQ=WEEKLY",
    people,
    chase: "PT2H",
    ...more,
  });
  return team;
}

const update = (input) => (team) => team.change(team.lead, "timesheet", input);

test.each([
  ["a new text", update({ content: "hours" })],
  ["a new day", update({ when: { weekday: "friday" } })],
  ["a pause", update({ pause: true })],
  ["a handover", (team) => update({ owner: team.tokyo.id })(team)],
  ["a restart", ({ world }) => world.restart({ at: at("01-04 12:30") })],
])("a chase goes on through %s, for whoever isn't done", async (_, act) => {
  const team = await timesheets();
  const [post] = await team.until("01-04 11:00");
  await team.world.click(team.hamburg, post, "Done");
  await act(team);
  expect(await team.pings("01-05 10:00")).toEqual(
    ["01-04 13:00", "01-04 15:00", "01-04 17:00", "01-05 09:00"].map((time) => `${time} Munich`),
  );
});

test("after Slack's outage each is pinged once, and the chase counts from then", async () => {
  const { world, pings, everyPing } = await timesheets();
  const lift = refuseReminders(world, { error: "service_unavailable" });
  await pings("01-04 14:30");
  lift();
  await world.travelBy({ seconds: 31 });
  expect(everyPing()).toEqual(["Hamburg", "Munich"]);
  expect(await pings("01-04 17:00")).toEqual(["01-04 16:30 Hamburg, Munich"]);
});

test("not even the chaos run's chase of seconds overtakes a post that waits for Slack", async () => {
  const { world, pings } = await timesheets();
  const { db } = world.app.store;
  await sql`update reminders set spec = replace(spec, '"chase":7200000', '"chase":10000')`.execute(db);
  refuseReminders(world, { error: "service_unavailable" });
  await pings("01-04 11:00");
  await world.travelBy({ seconds: 30 });
  expect(await db.selectFrom("deliveries").select("id").execute()).toHaveLength(1);
});

test("a chase that Slack refuses until the evening waits for the morning", async () => {
  const { world, pings } = await timesheets();
  await pings("01-04 14:30");
  const lift = refuseReminders(world, { error: "service_unavailable" });
  await pings("01-04 21:00");
  lift();
  expect(await pings("01-05 10:00")).toEqual(["01-05 09:00 Hamburg, Munich"]);
});

test("someone who has left the group can still leave what came, which ends their chase", async () => {
  const { world, set, crew, hamburg, munich, until, pings } = await openPairs();
  await crew.setMembers([hamburg, munich]);
  await set({ content: "timesheet", when: { time: "11:00" }, repeat: DAILY, people: [crew.id], chase: "PT2H" });
  const [post] = await until("01-04 11:00");
  await crew.setMembers([hamburg]);
  await world.travelBy({ minutes: 1 });
  await world.click(munich, post, "Leave");
  expect(await pings("01-04 14:00")).toEqual(["01-04 13:00 Hamburg"]);
});

test("after a night's downtime a chase is not late, and a group's next occurrence comes without the old chase", async () => {
  const { world, set, crew, hamburg, until } = await openPairs();
  await crew.setMembers([hamburg]);
  await set({ content: "timesheet", when: { time: "16:00" }, repeat: DAILY, people: [crew.id], chase: "PT2H" });
  await until("01-04 16:00");
  await world.restart({ at: at("01-05 09:00") });
  await world.travelBy({ seconds: 1 });
  expect(world.reminders().map(words)).toEqual(Array(2).fill(expect.not.stringContaining("late")));
  await world.restart({ at: at("01-05 16:30") });
  await world.travelBy({ seconds: 1 });
  expect(world.reminders().slice(2).map(words)).toEqual([expect.stringContaining("It was due Tue 5 Jan, 16:00")]);
});

test("taking the chase off ends it, for whoever has snoozed or is done for now too", async () => {
  const { world, lead, hamburg, munich, until, change, pings } = await timesheets();
  const [post] = await until("01-04 11:00");
  await world.click(hamburg, post, "1 hour");
  await world.click(munich, post, "Done");
  await change(lead, "timesheet", { chase: "none" });
  await world.click(munich, await openHome(world, munich), "Undo");
  expect(await pings("01-05 12:00")).toEqual(["01-04 12:00 Hamburg"]);
});

test.each([
  ["leaves", ({ leave, munich }) => leave(munich, "timesheet")],
  ["is taken off", (team) => update({ people: [team.hamburg.id] })(team)],
])("the owner hears the end once when the last who is waiting %s", async (_, act) => {
  const team = await timesheets();
  const [post] = await team.until("01-04 11:00");
  await team.world.click(team.hamburg, post, "Done");
  await act(team);
  expect(await team.pings("01-11 11:00")).toEqual(["01-11 11:00 Hamburg"]);
  expect(team.told(team.lead, REPORT)).toEqual(["It is done: “timesheet”"]);
});

test("it ends after 20 times, a snooze doesn't revive it, and the owner is told once", async () => {
  const { world, lead, hamburg, munich, pings, told } = await timesheets({ chase: "PT10M" });
  expect(await pings("01-04 16:00")).toHaveLength(21);
  await world.click(hamburg, world.reminders()[0], "20 minutes");
  await world.click(munich, world.reminders()[0], "Done");
  expect(await pings("01-05 12:00")).toEqual(["01-04 16:20 Hamburg"]);
  expect(told(lead, REPORT)).toEqual([expect.stringContaining("0 of 2 done")]);
});

test("yesterday's snooze comes, but is neither chased, nudged nor counted with today's", async () => {
  const { world, lead, hamburg, munich, until, pings } = await timesheets({ repeat: DAILY, chase: undefined });
  const [monday] = await until("01-04 11:00");
  await world.travelTo(at("01-05 10:30"));
  await world.click(hamburg, monday, "1 hour");
  const [tuesday] = await until("01-05 11:00");
  await world.click(munich, tuesday, "Done");
  expect(await pings("01-05 12:00")).toEqual(["01-05 11:30 Hamburg"]);
  expect(words(await openHome(world, lead))).toContain("1 of 2 done · Waiting for Hamburg");
  await world.click(lead, lead.home, "Nudge the rest");
  await world.travelBy({ seconds: 1 });
  expect(world.reminders()).toHaveLength(4);
});

test("a nudge by hand goes at once in the middle of a chase, which then counts from it", async () => {
  const { world, lead, until, pings } = await timesheets();
  await until("01-04 11:00");
  await until("01-04 11:30");
  await world.click(lead, await openHome(world, lead), "Nudge the rest");
  await world.travelBy({ seconds: 1 });
  expect(world.reminders()).toHaveLength(2);
  expect(await pings("01-04 14:00")).toEqual(["01-04 13:30 Hamburg, Munich"]);
});

test("someone who moves to another zone is chased in their working hours there", async () => {
  const { world, hamburg, munich, until, pings } = await timesheets();
  const [post] = await until("01-04 11:00");
  await world.click(hamburg, post, "Done");
  await munich.changeZone("Asia/Tokyo");
  expect(await pings("01-05 02:00")).toEqual(["01-05 01:00 Munich"]);
});

test("a closed account is neither chased nor waited for in a channel, and the owner is told", async () => {
  const { world, lead, hamburg, munich, until, pings, told } = await timesheets();
  const [post] = await until("01-04 11:00");
  await world.click(hamburg, post, "Done");
  await munich.deactivate();
  expect(await pings("01-11 11:00")).toEqual(["01-11 11:00 Hamburg"]);
  expect(told(lead, /deactivated/)).toHaveLength(1);
  expect(told(lead, REPORT)).toHaveLength(1);
});

test("a one-off that is put off isn't chased until its new time, though it had come in only one zone", async () => {
  const team = await openPairs();
  const when = { time: "11:00", timezone: "recipient" };
  await team.set({ content: "timesheet", when, people: idsOf(team.hamburg, team.newYork), chase: "PT2H" });
  await team.until("01-04 11:00");
  await update({ when: { add: "P1D" } })(team);
  expect(await team.pings("01-05 13:00")).toEqual(["01-05 11:00 Hamburg", "01-05 13:00 Hamburg"]);
});

test("someone whose account is closed is chased no more, and costs the owner no string of DMs", async () => {
  const { world, lead, set, pings } = await openPairs();
  const oslo = world.slack.addPerson("Oslo", "Europe/Oslo");
  await set({ content: "timesheet", when: { time: "11:00" }, people: [oslo.id], chase: "PT1H" });
  await pings("01-04 11:00");
  await oslo.deactivate();
  await pings("01-05 17:00");
  expect(world.posts(lead.dm).length).toBeLessThanOrEqual(2);
  expect(world.reminders(oslo.dm)).toHaveLength(1);
});

test.each([
  ["a pause", { pause: true }, { resume: true }],
  ["a skip", { skip: { from: "01-05", to: "01-08" } }, { resume: true }],
  ["a skip that a later one replaces", { skip: { from: "01-05" } }, { skip: { from: "01-07" } }],
])("a time that was left out by %s doesn't end a chase afterwards", async (_, leaveOut, later) => {
  const team = await timesheets({ repeat: DAILY, chase: "PT8H" });
  await team.until("01-04 11:00");
  await update(leaveOut)(team);
  await team.pings("01-06 08:00");
  await update(later)(team);
  expect(await team.pings("01-06 10:00")).toEqual(["01-06 09:00 Hamburg, Munich"]);
});

test("a time that someone was away for ends their chase, even if the reminder is changed before they are back", async () => {
  const team = await timesheets({ repeat: "FREQ=WEEKLY;BYDAY=MO,TU", people: undefined });
  await team.until("01-04 11:00");
  await team.away(team.lead, "01-04", "01-06");
  await team.pings("01-06 08:00");
  await update({ content: "hours" })(team);
  expect(await team.pings("01-08 17:00")).toEqual([]);
});

test("the next occurrence ends the chase of someone who has left the group", async () => {
  const { set, crew, hamburg, munich, pings } = await openPairs();
  await crew.setMembers([hamburg, munich]);
  await set({ content: "timesheet", when: { time: "11:00" }, repeat: DAILY, people: [crew.id], chase: "PT4H" });
  await pings("01-04 12:00");
  await crew.setMembers([hamburg]);
  await pings("01-05 10:00");
  expect(await pings("01-05 16:00")).toEqual(["01-05 11:00 Hamburg", "01-05 15:00 Hamburg"]);
});

test("what arrives late for several missed days is still chased", async () => {
  const { world, pings } = await timesheets({ repeat: DAILY });
  await world.restart({ at: at("01-06 12:00") });
  await world.travelBy({ seconds: 1 });
  expect(await pings("01-06 15:00")).toEqual(["01-06 14:00 Hamburg, Munich"]);
});
