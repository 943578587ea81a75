import { expect, test } from "vitest";
import { openHome, submit } from "../reminders/scene.ts";
import { controls, dates, words } from "../support/reading.ts";
import { openTeam } from "./scene.ts";

const weekly = (content, more) => ({ content, when: { time: "13:00" }, repeat: "FREQ=WEEKLY", ...more });

test("the card for a change names what differs, and nothing that doesn't", async () => {
  const { lead, munich, crew, set, change, until } = await openTeam();
  await set(weekly("Timesheets", { people: [crew.id], chase: "PT2H" }));

  const unchased = words(await change(lead, "Timesheets", { chase: "none", co_owners: [munich.id] }));
  expect(unchased).toMatch(/New: Also looked after by Munich\nNo longer: Chases until done, 2 hours apart/);
  expect(unchased).not.toMatch(/Before|Munich[\s\S]*looked after/);
  expect(words(await change(lead, "Timesheets", { until: "03-01" }))).toContain("Before: Every Monday at 13:00 · next");
  expect(words(await change(lead, "Timesheets", { until: "none" }))).toMatch(/Before: .*Ends/);

  await until("01-04 13:00");
  const warned = words(await change(lead, "Timesheets", { chase: "PT1H", warn_before: ["P1D", "PT1H"] }));
  expect(warned).toContain("starts with the next one");
  expect(warned).toContain("Warns 1 day before · Warns 1 hour before");
});

test("a rotation's card says what the others' clocks read, and not that the whole group gets it", async () => {
  const { lead, crew, set, change } = await openTeam();
  const card = words(await set(weekly("On call", { when: { time: "17:00" }, people: [crew.id], options: ["rotate"] })));
  expect(card).toContain("That is Tue 5 Jan, 01:00 Tokyo time · 11:00 New York time");
  expect(card).not.toContain("whoever is in the group");
  expect(words(await change(lead, "On call", { pause: true }))).not.toContain("No longer");
  const moved = await change(lead, "On call", { resume: true, or_working_day: "before" });
  expect(words(moved)).toContain("or the working day before (Berlin time)");
});

test("Home leads with the viewer's own time, and says each thing once", async () => {
  const { world, lead, taipei, crew, set, until } = await openTeam();
  await set(weekly("Timesheets", { people: [taipei.id], chase: "PT2H" }));
  await set(weekly("Status", { when: { time: "09:30", timezone: "recipient" }, people: [crew.id] }));
  await until("01-04 13:00");

  const home = words(await openHome(world, taipei));
  expect(home).toContain("Overdue\nTimesheets\n*Mon 4 Jan, 20:00* · Set by Berlin\nRepeating");
  expect(home).toContain("Timesheets\n*Mon 11 Jan, 20:00* · Every Monday at 13:00 Berlin time");
  expect(words(await openHome(world, lead))).toContain("Every Monday at 09:30 · In each person's own time zone");
  await set(weekly("Release", { when: { time: "09:00", timezone: "recipient" }, people: [taipei.id] }));
  expect(words(await openHome(world, lead))).toContain("*Mon 11 Jan, 02:00* · Every Monday at 09:00 Taipei time");
});

test("Skip next says which time it skipped, and for whom", async () => {
  const { world, lead, taipei, crew, set } = await openTeam();
  await set(weekly("Timesheets", { people: [crew.id] }));
  await world.click(taipei, await openHome(world, taipei), "Skip next");
  expect(words(taipei.home)).toContain("Skipped Mon 4 Jan, 20:00 for you: “Timesheets”");
  await world.click(lead, await openHome(world, lead), "Skip next");
  expect(words(lead.home)).toContain("Skipped Mon 4 Jan, 13:00 for everyone: “Timesheets”");
});

test("a warning gives its deadline on the clock of whoever it is for", async () => {
  const { world, lead, taipei, tokyo, set, until } = await openTeam();
  const deadline = { when: { time: "13:00" }, warn_before: ["PT1H"] };
  await set({ content: "Alone", ...deadline, people: [taipei.id] });
  await set({ content: "Together", ...deadline, people: [lead.id, taipei.id, tokyo.id] });
  const warnings = await until("01-04 12:00");
  const [alone, together] = ["Alone", "Together"].map((content) => warnings.find(({ text }) => text.includes(content)));
  expect(words(alone)).toContain("It is due Mon 4 Jan, 20:00 Taipei time");
  expect(dates(together)).toEqual(["2027-01-04T12:00:00Z"]);

  await world.click(taipei, together, "Done");
  await world.click(tokyo, together, "Done");
  expect(words(together)).toContain("✅ Done by Taipei and Tokyo\n2 of 3 done · Waiting for Berlin");
});

test("an owner hears who cancelled their reminder, and who it was handed to", async () => {
  const { world, lead, munich, hamburg, crew, set, change } = await openTeam();
  await set(weekly("Timesheets", { people: [crew.id], co_owners: [munich.id] }));
  await change(munich, "Timesheets", { owner: hamburg.id });
  expect(await world.answer(lead.dm)).toBe("A co-owner has handed your reminder “Timesheets” over to Hamburg.");
  await change(munich, "Timesheets", {}, "cancel_reminder");
  expect(await world.answer(hamburg.dm)).toBe("Munich cancelled your reminder “Timesheets”.");
});

test("a co-owner's Edit form gives the time on their own clock too", async () => {
  const { world, taipei, crew, set } = await openTeam();
  await set(weekly("Timesheets", { people: [crew.id], co_owners: [taipei.id] }));
  await world.click(taipei, await openHome(world, taipei), "Edit");
  expect(words(taipei.modal)).toContain("Berlin time. As it stands, that is Mon 4 Jan, 20:00 for you.");
  await submit(world, taipei, { Time: "14:00" });
  expect(words(taipei.home)).toContain("*Mon 4 Jan, 21:00* · Every Monday at 14:00 Berlin time");
});

test("a one-off that is waiting for others has one row for its owner to manage, and none for those who are done", async () => {
  const { world, lead, hamburg, munich, set, until } = await openTeam();
  await set({ content: "Expenses", when: { time: "11:00" }, people: [lead.id, hamburg.id, munich.id] });
  const [post] = await until("01-04 11:00");
  await world.click(hamburg, post, "Done");

  const home = await openHome(world, lead);
  expect(words(home)).toContain("Overdue\nExpenses\n*Mon 4 Jan, 11:00*\nWaiting for others");
  expect(controls(home).filter((label) => label === "Edit")).toHaveLength(1);
  for (const person of [hamburg, munich]) expect(words(await openHome(world, person))).not.toContain("Waiting for");
});
