// A change must not mistake one person's time for the owner's, or for that of the first zone.
import { expect, test } from "vitest";
import { listed, openHome } from "../../reminders/scene.ts";
import { controls } from "../../support/reading.ts";
import { DAILY, idsOf } from "../scene.ts";
import { openPairs } from "./scene.ts";

const inOwnZones = ({ hamburg, tokyo, newYork }) => ({
  content: "stand-up",
  when: { date: "01-05", time: "11:00", timezone: "recipient" },
  repeat: DAILY,
  people: idsOf(hamburg, tokyo, newYork),
});

test("the owner's Skip next holds in every zone, and through a change of time", async () => {
  const team = await openPairs();
  const { world, lead, set, change, pings } = team;
  await set(inOwnZones(team));
  await world.click(lead, await openHome(world, lead), "Skip next");
  await change(lead, "stand-up", { when: { time: "12:00" } });
  expect(await pings("01-06 05:00")).toEqual(["01-06 04:00 Tokyo"]);
});

test("the owner's Skip next holds on a day that only the owner has off", async () => {
  const { world, lead, hamburg, set, act, pings } = await openPairs();
  await act(lead, "update_settings", { working_days: ["tuesday"] });
  await set({
    content: "sync",
    when: { time: "11:00" },
    repeat: DAILY,
    people: [hamburg.id],
    options: ["working_days"],
  });
  await world.click(lead, await openHome(world, lead), "Skip next");
  expect(await pings("01-05 12:00")).toEqual(["01-05 11:00 Hamburg"]);
});

test("a one-off moves to a day on which all its people work, whoever is named first", async () => {
  const { hamburg, munich, set, act, pings } = await openPairs();
  await act(munich, "update_settings", { working_days: ["tuesday"] });
  const when = { weekday: "saturday", time: "11:00" };
  await set({ content: "sync", when, people: idsOf(hamburg, munich), options: ["or_working_day_after"] });
  expect(await pings("01-13 12:00")).toEqual(["01-12 11:00 Hamburg, Munich"]);
});

test("a warning in another zone stays open through an edit and a pause", async () => {
  const team = await openPairs();
  const { world, lead, tokyo, set, change, until, pings } = team;
  await set({ ...inOwnZones(team), warn_before: ["PT1H"] });
  const [warning] = await until("01-05 02:00");
  await change(lead, "stand-up", { content: "daily" });
  expect(controls(warning)).toContain("Done");
  await change(lead, "daily", { pause: true });
  await change(lead, "daily", { resume: true });
  await world.click(tokyo, warning, "Done");
  expect(await pings("01-05 10:30")).toEqual(["01-05 10:00 Hamburg"]);
});

test("a move west neither ends the mover's chase nor costs the next mover their day", async () => {
  const team = await openPairs();
  const { world, lead, hamburg, tokyo, newYork, set, change, pings } = team;
  await set({ ...inOwnZones(team), chase: "PT4H" });
  await pings("01-05 04:00");
  await change(lead, "stand-up", { pause: true });
  for (const person of [tokyo, hamburg, newYork]) await person.changeZone("Europe/London");
  await hamburg.changeZone("Atlantic/Azores");
  await change(lead, "stand-up", { resume: true });
  expect(await pings("01-05 15:00")).toEqual([
    "01-05 10:00 Tokyo",
    "01-05 12:00 New York",
    "01-05 13:00 Hamburg",
    "01-05 14:00 Tokyo",
  ]);
  expect((await listed(world, lead, lead.dm))[0].count).toBe("0 of 3 done");
});

test("a move east brings nothing outside working hours", async () => {
  const team = await openPairs();
  await team.set({ ...inOwnZones(team), when: {}, repeat: "FREQ=HOURLY", options: ["working_hours"] });
  await team.hamburg.changeZone("Asia/Tokyo");
  expect(await team.pings("01-04 14:00")).toEqual([]);
});
