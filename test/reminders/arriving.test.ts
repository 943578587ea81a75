import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../support/database.ts";
import { controls, dates, words } from "../support/reading.ts";
import { arrivals, at, openHome, openOffice, submit } from "./scene.ts";

const STRETCH = { content: "Stretch", when: { time: "11:00" } };

async function arrived(world, input) {
  await world.schedule(input);
  await world.travelTo(at("01-04 11:00"));
  return world.reminders()[0];
}

test("Done closes it, for its recipient only and once", async () => {
  const world = await openOffice();
  const reminder = await arrived(world, STRETCH);
  const asItWas = structuredClone(reminder);
  expect(controls(reminder)).toEqual(["Done", "20 minutes", "1 hour", "Tomorrow", "Pick a time…"]);

  await world.click(world.taipei, reminder, "Done");
  expect(world.ephemerals(world.taipei).map(words)).toEqual(["That reminder is for someone else."]);
  await world.click(world.berlin, reminder, "Done");
  expect(words(reminder)).toContain("✅ Done");
  expect(controls(reminder)).toEqual([]);

  await world.click(world.berlin, asItWas, "1 hour");
  expect(words(world.ephemerals(world.berlin)[0])).toContain("already");
  expect(await arrivals(world, at("01-06 00:00"))).toEqual([]);
});

test("each snooze brings it back on time, without the model", async () => {
  const world = await openOffice();
  const { berlin } = world;
  await arrived(world, STRETCH);
  const snoozes = { "20 minutes": "01-04 11:20", "1 hour": "01-04 12:20", Tomorrow: "01-05 09:00" };
  for (const [label, time] of Object.entries(snoozes)) {
    const reminder = world.reminders().at(-1);
    await world.click(berlin, reminder, label);
    const [shown] = dates(reminder);
    expect(shown.slice(0, 16)).toBe(at(time).slice(0, 16));
    expect(await arrivals(world, at("02-01 00:00"))).toEqual([shown]);
  }

  await world.click(berlin, world.reminders().at(-1), "Pick a time…");
  expect(await submit(world, berlin, { Time: "08:00" })).toEqual({ time: expect.stringContaining("passed") });
  await submit(world, berlin, { Date: "2027-01-08", Time: "13:30" });
  expect(await arrivals(world, at("02-01 00:00"))).toEqual([at("01-08 13:30")]);
  expect(world.claude.requests).toHaveLength(1);
});

test("once a snooze has come, no copy says that it is still to come", async () => {
  const world = await openOffice();
  const reminder = await arrived(world, STRETCH);
  await world.click(world.berlin, reminder, "1 hour");
  expect(words(reminder)).toContain("Snoozed until");
  await world.travelTo(at("01-04 12:01"));
  expect(world.reminders().map(words)).toEqual(Array(2).fill(expect.not.stringContaining("Snoozed until")));
});

test("on a shared reminder, Done, snooze and Leave each affect one person", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei } = world;
  const reminder = await arrived(world, { ...STRETCH, repeat: "FREQ=DAILY", people: [newYork.id, taipei.id] });
  await world.click(newYork, reminder, "Done");
  await world.click(taipei, reminder, "1 hour");
  expect(words(reminder)).toMatch(/Done by New York.*Snoozed by Taipei/);

  await arrivals(world, at("01-06 11:00"));
  await world.click(newYork, world.reminders()[2], "Leave");
  expect(world.ephemerals(newYork).map(words)).toEqual(["You won't get this reminder again: “Stretch”"]);
  expect(await world.answer(berlin.dm)).toContain("New York declined");
  await arrivals(world, at("01-07 11:00"));
  const both = [newYork.id, taipei.id];
  expect(world.reminders().map((it) => [...it.pinged])).toEqual([both, [taipei.id], both, both, [taipei.id]]);
});

test("Stop repeating ends the series, and a snooze that was waiting", async () => {
  const world = await openOffice();
  const reminder = await arrived(world, { ...STRETCH, repeat: "FREQ=DAILY" });
  await world.click(world.berlin, reminder, "1 hour");
  await world.click(world.taipei, reminder, "Stop repeating");
  expect(words(world.ephemerals(world.taipei)[0])).toContain("Only its owner");

  await world.click(world.berlin, reminder, "Stop repeating");
  expect(words(reminder)).toContain("Stopped");
  expect(await arrivals(world, at("02-01 00:00"))).toEqual([]);
});

test("chasing every two hours keeps to working hours, has a cap, and stops at Done", async () => {
  const world = await openOffice();
  const chase = { when: { time: "12:00" }, repeat: "FREQ=HOURLY;INTERVAL=2", options: ["until_done", "working_hours"] };
  const { card } = await world.schedule({ content: "Finish the reviews", ...chase });
  expect(words(card)).toMatch(/20 times[\s\S]*Stops at Done/);
  const times = ["01-04 12:00", "01-04 14:00", "01-04 16:00", "01-05 10:00"].map(at);
  expect(await arrivals(world, at("01-05 11:00"))).toEqual(times);

  await world.click(world.berlin, world.reminders()[1], "Done");
  expect(await arrivals(world, at("02-01 00:00"))).toEqual([]);
  expect(words(await openHome(world, world.berlin))).not.toContain("Overdue");
});

test("'if nobody answers' is silent after a reply, fires without one, and says when it couldn't check", async () => {
  const world = await openOffice();
  const unanswered = (time) => ({ content: "No answer yet", when: { add: "P1D", time }, options: ["unless_replied"] });
  const answered = await world.schedule(unanswered("16:00"));
  const ignored = await world.schedule(unanswered("16:00"));
  const unreadable = await world.schedule(unanswered("17:00"));
  expect(words(answered.card)).toContain("Only if nobody else has replied");
  world.taipei.write(answered.request, "On it.");
  world.berlin.write(ignored.request, `Any news, <@${world.taipei.id}>?`);

  await world.travelTo(at("01-05 16:00"));
  expect(world.reminders(answered.request)).toEqual([]);
  expect(world.reminders(ignored.request)).toHaveLength(1);
  expect(words(await openHome(world, world.berlin)).match(/No answer yet/g)).toHaveLength(2);

  world.slack.api.faults.always("conversations.replies", { error: "missing_scope" });
  await world.travelTo(at("01-05 17:00"));
  expect(words(world.reminders(unreadable.request)[0])).toContain("couldn't check");
  expect(world.claude.requests).toHaveLength(3);
});

test("working days skip weekends, and holidays once the operator supplies them", async () => {
  const world = await openOffice();
  const standUp = { content: "Stand-up", when: { time: "09:00" }, repeat: "FREQ=DAILY", options: ["working_days"] };
  const { card: without } = await world.propose(standUp);
  expect(words(without)).toContain("Skips weekends, but not holidays");

  const file = join(await temporaryFolder(), "holidays.ics");
  const epiphany = ["BEGIN:VEVENT", "UID:1", "DTSTART;VALUE=DATE:20270106", "SUMMARY:Epiphany", "END:VEVENT"];
  await writeFile(file, ["BEGIN:VCALENDAR", "VERSION:2.0", ...epiphany, "END:VCALENDAR"].join("\r\n"));
  await world.restart({ env: { NUDGE_HOLIDAYS_FILE: file } });
  const { card } = await world.schedule(standUp);
  expect(words(card)).toContain("Skips weekends and holidays");
  expect(await arrivals(world, at("01-11 12:00"))).toEqual([...dates(card), at("01-11 09:00")]);
  expect(dates(card)).toEqual(["01-05 09:00", "01-07 09:00", "01-08 09:00"].map(at));
});

test("a long reminder in a script of three bytes a character can still be rewritten", async () => {
  const world = await openOffice();
  const reminder = await arrived(world, { ...STRETCH, content: "会".repeat(2000) });
  await world.click(world.berlin, reminder, "Done");
  expect(world.calls("chat.update").at(-1)).toMatchObject({ args: { ts: reminder.ts } });
  expect(world.calls("chat.update").filter(({ error }) => error)).toEqual([]);
});
