import { expect, test } from "vitest";
import { pingsUntil } from "../changes/scene.ts";
import { tablesHolding } from "../faults/scene.ts";
import { listed, openHome, toolResult } from "../reminders/scene.ts";
import { controls, words } from "../support/reading.ts";
import { openTeam } from "./scene.ts";

const REVIEW = { content: "Review", when: { time: "11:00" }, repeat: "FREQ=WEEKLY" };

test("a chase waits until someone's time off is over, though that was booked on two cards at once", async () => {
  const { world, hamburg, set, propose } = await openTeam();
  await set({ ...REVIEW, people: [hamburg.id], chase: "P1D" });
  const cards = [];
  for (const from of ["01-05", "01-06"]) cards.push(await propose(hamburg, "update_settings", { away: { from } }));
  for (const card of cards) await world.click(hamburg, card, "Confirm");
  expect(await pingsUntil(world, "01-07 10:00")).toEqual([
    "01-04 11:00 Hamburg: Review",
    "01-07 09:00 Hamburg: Review",
  ]);
});

test("whoever takes over a reminder doesn't get the file from its old owner's DM", async () => {
  const { world, lead, hamburg, act, change, until } = await openTeam();
  const create = { command: "create", path: "/diary.md", file_text: "My doubts" };
  await toolResult(world, lead, lead.dm, "str_replace_based_edit_tool", create);
  await act(lead, "set_reminder", { ...REVIEW, note: "/diary.md", co_owners: [hamburg.id] });
  await lead.deactivate();
  await change(hamburg, "Review", { take_over: true });
  expect((await until("01-04 11:00")).map(words)).toEqual([`⏰ <@${hamburg.id}> Review`]);
});

test("someone whose turn falls on their public holiday swaps with the next", async () => {
  const { world, hamburg, munich, set, act } = await openTeam();
  // 6 January is a holiday in Bavaria.
  await act(munich, "update_settings", { holidays: "DE-BY" });
  const when = { weekday: "wednesday", time: "11:00" };
  await set({ ...REVIEW, when, people: [munich.id, hamburg.id], options: ["rotate"] });
  expect(await pingsUntil(world, "01-13 12:00")).toEqual(["01-06 11:00 Hamburg: Review", "01-13 11:00 Munich: Review"]);
});

test("only those who look after a reminder steer it, and only a member of its channel can come to", async () => {
  const { world, lead, hamburg, munich, tokyo, channel, set, change, until } = await openTeam();
  const outside = world.slack.addPerson("Oslo", "Europe/Oslo");
  const guest = world.slack.addPerson("Guest", "Europe/Oslo", { isGuest: true });
  await guest.join(channel);
  const pair = [hamburg.id, munich.id];
  await set({ ...REVIEW, people: [...pair, tokyo.id], options: ["rotate"], co_owners: [tokyo.id] });
  await set({ content: "News", when: { date: "02-01" }, options: ["task"] });
  await until("01-04 11:00");
  const home = await openHome(world, tokyo);
  await change(lead, "Review", { co_owners: [] });
  await world.click(tokyo, home, "Skip next");
  expect(words(tokyo.home)).toContain("Only its owner");

  const [task, rotation] = (await listed(world, lead, channel)).map(({ id }) => ({ ids: [id] }));
  for (const [person, input, cause] of [
    [tokyo, { ...rotation, swap: pair }, /Only the two who swap/],
    [tokyo, { ...rotation, nudge: true }, /Only its owner/],
    [lead, { ...rotation, owner: outside.id }, /Oslo.*channel/],
    [lead, { ...rotation, co_owners: [guest.id] }, /Guest is a guest/],
    [lead, { ...task, owner: tokyo.id }, /can't be handed over/],
  ]) {
    expect((await toolResult(world, person, channel, "update_reminder", input)).content).toMatch(cause);
  }
  const refused = await toolResult(world, lead, channel, "set_reminder", { ...REVIEW, co_owners: [outside.id] });
  expect(refused.content).toMatch(/Oslo.*channel/);
});

test("erasing deletes a person's time off", async () => {
  const { world, hamburg, act } = await openTeam();
  await act(hamburg, "update_settings", { away: { from: "02-08", to: "02-12" } });
  expect(await tablesHolding(world, "2027-02-12")).toContain("people");
  await world.click(hamburg, await openHome(world, hamburg), "Erase my data");
  expect(await tablesHolding(world, "2027-02-12")).toEqual([]);
});

test("an admin can leave a reminder that comes by DM, and can't cancel it for the others", async () => {
  const { world, lead, hamburg, act } = await openTeam();
  const admin = world.slack.addPerson("Admin", "Europe/Berlin", { isAdmin: true });
  await act(lead, "set_reminder", { ...REVIEW, people: [admin.id, hamburg.id] });
  const offered = controls(await openHome(world, admin));
  expect(offered).toContain("Leave");
  expect(offered).not.toContain("Cancel");
});
