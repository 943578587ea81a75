import { expect, test } from "vitest";
import { at, openHome } from "../../reminders/scene.ts";
import { words } from "../../support/reading.ts";
import { idsOf } from "../scene.ts";
import { openPairs } from "./scene.ts";

const NOTICE = /Your turn is coming/;

/** Hamburg, Munich and Tokyo are on call in turn, from Wednesday 6 January. */
async function onCall(more = (_team) => ({})) {
  const team = await openPairs();
  const people = idsOf(team.hamburg, team.munich, team.tokyo);
  const rule = { when: { weekday: "wednesday", time: "10:00" }, repeat: "FREQ=WEEKLY", options: ["rotate"] };
  await team.set({ content: "on call", ...rule, people, ...more(team) });
  const turns = async (until) => (await team.pings(until)).map((line) => line.replace(" 10:00", ""));
  return { ...team, turns };
}

const update = (input) => (team) => team.change(team.lead, "on call", input);

test.each([
  [
    "time off swaps two turns",
    ({ away, munich }) => away(munich, "01-13"),
    ["01-13 Tokyo", "01-20 Munich", "01-27 Hamburg"],
  ],
  ["a skipped week costs nobody a turn", update({ skip: { from: "01-13" } }), ["01-20 Munich", "01-27 Tokyo"]],
  [
    "a new day keeps the order",
    update({ when: { weekday: "thursday" } }),
    ["01-07 Munich", "01-14 Tokyo", "01-21 Hamburg"],
  ],
  [
    "a leaver's turns close up",
    ({ leave, munich }) => leave(munich, "on call"),
    ["01-13 Tokyo", "01-20 Hamburg", "01-27 Tokyo"],
  ],
  [
    "a closed account is passed over",
    ({ munich }) => munich.deactivate(),
    ["01-13 Tokyo", "01-20 Hamburg", "01-27 Tokyo"],
  ],
  [
    "Skip next and its Undo change nothing",
    async ({ world, lead }) => {
      await world.click(lead, await openHome(world, lead), "Skip next");
      await world.click(lead, lead.home, "Undo");
    },
    ["01-13 Munich", "01-20 Tokyo", "01-27 Hamburg"],
  ],
])("%s", async (_, act, expected) => {
  const team = await onCall();
  expect(await team.turns("01-06 12:00")).toEqual(["01-06 Hamburg"]);
  await act(team);
  expect(await team.turns("01-27 12:00")).toEqual(expected);
});

test("time off after the day's notice hands the turn on, and its new holder is told at once", async () => {
  const { world, hamburg, munich, away, turns, told } = await onCall();
  await turns("01-05 12:00");
  await away(hamburg, "01-06");
  await world.travelBy({ seconds: 1 });
  expect([hamburg, munich].map((person) => told(person, NOTICE).length)).toEqual([1, 1]);
  expect(await turns("01-13 12:00")).toEqual(["01-06 Munich", "01-13 Hamburg"]);
});

test("an edit or a restart after the notice doesn't repeat it", async () => {
  const team = await onCall();
  await team.turns("01-05 12:00");
  await update({ content: "on duty" })(team);
  await team.world.restart();
  await team.turns("01-06 12:00");
  expect(team.told(team.hamburg, NOTICE)).toHaveLength(1);
});

test("a notice is taken back with its turn and given again with it, but never after the turn", async () => {
  const { world, lead, hamburg, munich, turns, told } = await onCall();
  await turns("01-05 12:00");
  await world.click(lead, await openHome(world, lead), "Skip next");
  await world.click(lead, lead.home, "Undo");
  expect(told(hamburg, /Your turn/).map((text) => NOTICE.test(text))).toEqual([true, false, true]);

  const recover = world.slack.api.faults.add(({ method }) =>
    method === "chat.postMessage" ? { retryAfter: 60 } : undefined,
  );
  await world.travelTo(at("01-12 12:00"));
  recover();
  await world.travelTo(at("01-13 12:00"));
  expect(told(munich, NOTICE)).toEqual([]);
});

test("when all are away the owner is told, and nobody loses a turn", async () => {
  const { lead, hamburg, munich, tokyo, away, turns, told } = await onCall();
  for (const person of [hamburg, munich, tokyo]) await away(person, "01-06");
  expect(await turns("01-13 12:00")).toEqual(["01-13 Hamburg"]);
  expect(told(lead, /Nobody got/)).toHaveLength(1);
});

test("a turn that nobody takes ends the one before", async () => {
  const { world, lead, hamburg, munich, tokyo, away, turns } = await onCall();
  for (const person of [hamburg, munich, tokyo]) await away(person, "01-13");
  await turns("01-12 12:00");
  expect(words(await openHome(world, lead))).toMatch(/Now: Hamburg/);
  await turns("01-13 12:00");
  expect(words(await openHome(world, lead))).not.toMatch(/Now:/);
});

test("after two weeks' downtime only whoever is on now hears of it", async () => {
  const { world, everyPing, turns } = await onCall();
  await world.restart({ at: at("01-14 12:00") });
  await world.travelBy({ seconds: 1 });
  expect(everyPing()).toEqual(["Munich"]);
  expect(await turns("01-20 12:00")).toEqual(["01-20 Tokyo"]);
});

test("a group's order is fixed at Confirm", async () => {
  const { crew, hamburg, munich, tokyo, newYork, taipei, turns } = await onCall(({ crew }) => ({ people: [crew.id] }));
  await crew.setMembers([taipei, newYork, tokyo, munich, hamburg]);
  expect(await turns("01-20 12:00")).toEqual(["01-06 Hamburg", "01-13 Munich", "01-20 Tokyo"]);
});

test("a warning goes to whoever will get the turn, and a swap after it moves the turn alone", async () => {
  const { world, lead, hamburg, munich, change, pings } = await onCall(() => ({ warn_before: ["PT2H", "PT1H"] }));
  expect(await pings("01-06 08:30")).toEqual(["01-06 08:00 Hamburg"]);
  await change(lead, "on call", { swap: idsOf(hamburg, munich) });
  expect(await pings("01-06 12:00")).toEqual(["01-06 09:00 Munich", "01-06 10:00 Munich"]);
  expect(JSON.stringify(world.reminders()[0].blocks)).not.toContain("fired.done");
});
