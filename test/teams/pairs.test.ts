import { expect, test } from "vitest";
import { ask, briefing, command, listed, openHome, submit, toolResult } from "../reminders/scene.ts";
import { says } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { openTeam } from "./scene.ts";

const weekly = (content, more) => ({ content, when: { time: "13:00" }, repeat: "FREQ=WEEKLY", ...more });
const turnsOn = (card) => [...words(card).matchAll(/^• .*: (.*)$/gm)].map(([, name]) => name);

test("a swap trades the turns that were shown, even where time off has moved them", async () => {
  const { world, lead, hamburg, munich, tokyo, newYork, channel, set, act, change, until, pinged } = await openTeam();
  await act(munich, "update_settings", { away: { from: "01-11", to: "01-15" } });
  const people = [hamburg.id, munich.id, tokyo.id, newYork.id];
  const card = await set(weekly("On call", { people, options: ["rotate"] }));
  expect(turnsOn(card)).toEqual(["Hamburg", "Tokyo", "Munich", "New York"]);

  const [{ id }] = await listed(world, lead, channel);
  const refused = await toolResult(world, lead, channel, "update_reminder", { ids: [id], swap: [munich.id, tokyo.id] });
  expect(JSON.stringify(refused)).toContain("isn't available for the other's turn");

  const swapped = ["Hamburg", "Tokyo", "New York", "Munich"];
  expect(turnsOn(await change(munich, "On call", { swap: [munich.id, newYork.id] }))).toEqual(swapped);
  const came = [];
  for (const day of ["01-04", "01-11", "01-18", "01-25", "02-01"]) came.push(...pinged(await until(`${day} 13:00`)));
  expect(came).toEqual([...swapped, "Hamburg"]);
});

test("asked to, Claude proposes to nudge the rest, and only those on the card are pinged", async () => {
  const { world, lead, hamburg, munich, taipei, channel, set, propose, until, pinged } = await openTeam();
  await set({ content: "Expenses", when: { time: "11:00" }, people: [hamburg.id, munich.id, taipei.id] });
  const [post] = await until("01-04 11:00");
  await world.click(hamburg, post, "Done");
  await world.click(taipei, post, "Tomorrow");
  const [{ id }] = await listed(world, lead, channel);

  const card = await propose(lead, "update_reminder", { ids: [id], nudge: true });
  expect(words(card)).toMatch(/Nudge those who aren't done\?\*\nExpenses\nWaiting for Munich\n/);
  await world.click(hamburg, await openHome(world, hamburg), "Undo");
  expect(await until("01-04 11:30")).toEqual([]);
  await world.click(lead, card, "Confirm");
  await until("01-04 11:31");
  expect(pinged(world.reminders().slice(1))).toEqual(["Munich"]);
});

test("the form can keep a repeat to working days, and choosing another rule undoes that", async () => {
  const { world, lead } = await openTeam();
  await world.click(lead, await openHome(world, lead), "New reminder");
  await submit(world, lead, { Reminder: "Stand-up", Repeat: "Every working day (skips holidays)" });
  await lead.closeModal();
  expect(words(await openHome(world, lead))).toContain("Every working day at 11:00");
  await world.click(lead, lead.home, "Edit");
  await submit(world, lead, { Repeat: "Every day" });
  expect(words(lead.home)).toContain("Every day at 11:00");
});

test("a one-off that others are still to finish can be chased, handed over and cut down, with no new time", async () => {
  const { world, lead, hamburg, munich, taipei, channel, set, change, until, pinged } = await openTeam();
  await set({ content: "Expenses", when: { time: "11:00" }, people: [lead.id, hamburg.id, munich.id] });
  const [post] = await until("01-04 11:00");

  expect(words(await change(lead, "Expenses", { chase: "PT1H" }))).not.toContain("Replaces");
  expect(pinged(await until("01-04 12:01"))).toEqual(["Berlin", "Hamburg", "Munich"]);
  await change(lead, "Expenses", { people: [munich.id], owner: taipei.id });
  expect(pinged(await until("01-04 13:02"))).toEqual(["Munich"]);

  const [{ id }] = await listed(world, taipei, channel);
  for (const needsTime of [{ content: "Receipts" }, { people: [munich.id, hamburg.id] }]) {
    const result = await toolResult(world, taipei, channel, "update_reminder", { ids: [id], ...needsTime });
    expect(result.json.error).toContain("no time to come");
  }
  await world.click(munich, post, "Done");
  expect(await world.answer(taipei.dm)).toBe("It is done: “Expenses”");
});

test("Edit stops a chase without pinging anyone again, unless it is given a new time", async () => {
  const { world, lead, munich, set, until, pinged } = await openTeam();
  await set({ content: "Expenses", when: { time: "11:00" }, people: [munich.id], chase: "PT1H" });
  await until("01-04 11:00");
  await world.click(lead, await openHome(world, lead), "Edit");
  await submit(world, lead, { "Chase until done": "Don't chase" });
  expect(words(lead.home)).toContain("Waiting for Munich");
  expect(await until("01-04 14:00")).toEqual([]);

  await world.click(lead, lead.home, "Edit");
  await submit(world, lead, { Date: "2027-01-04", Time: "15:00" });
  expect(pinged(await until("01-04 15:00"))).toEqual(["Munich"]);
});

test("with no model, every working day follows a Sunday-to-Thursday week", async () => {
  const { world, lead, channel, act, until } = await openTeam({ at: "2027-01-07T10:00:00+01:00" });
  await act(lead, "update_settings", { working_days: ["sunday", "monday", "tuesday", "wednesday", "thursday"] });
  await world.click(
    lead,
    await command(world, lead, channel, "/nudge me to stand up every working day at 9am"),
    "Confirm",
  );
  expect(await until("01-09 12:00")).toEqual([]);
  expect(await until("01-10 09:00")).toHaveLength(1);
});

test("Claude is told of someone's time off in their DM, and never in a channel", async () => {
  const { world, munich, channel, act } = await openTeam();
  await act(munich, "update_settings", { away: { from: "02-08", to: "02-12" } });
  await world.travelBy({ days: 2 });
  await ask(world, munich, munich.dm, "When am I off?", says("In February."));
  expect(briefing(world.claude.lastRequest)).toContain('"away":[{"from":"2027-02-08","to":"2027-02-12"}]');
  await ask(world, munich, channel, "When am I off?", says("Ask me by DM."));
  expect(briefing(world.claude.lastRequest)).not.toContain("02-08");
});

test("a channel is never shown the date on which a whole rotation is away", async () => {
  const { world, lead, hamburg, munich, channel, set, act } = await openTeam();
  for (const person of [hamburg, munich]) await act(person, "update_settings", { away: { from: "01-11" } });
  expect(turnsOn(await set(weekly("On call", { people: [hamburg.id, munich.id], options: ["rotate"] })))).toEqual([
    "Hamburg",
  ]);
  expect((await listed(world, lead, channel))[0].coming_turns).toHaveLength(1);
  expect(words(await openHome(world, lead))).toContain("Next: Hamburg, Munich and Hamburg");
});
