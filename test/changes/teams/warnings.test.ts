import { expect, test } from "vitest";
import { at, openHome } from "../../reminders/scene.ts";
import { controls, words } from "../../support/reading.ts";
import { openWorld } from "../../support/world.ts";
import { idsOf, pingsUntil, refuseReminders } from "../scene.ts";
import { openPairs } from "./scene.ts";

/** Hamburg's return is due at 15:00, with warnings at 12:00 and 14:00. */
async function deadline(more = (_team) => ({})) {
  const team = await openPairs();
  const input = {
    content: "return",
    when: { time: "15:00" },
    people: [team.hamburg.id],
    warn_before: ["PT3H", "PT1H"],
  };
  await team.set({ ...input, ...more(team) });
  const times = async (until) => (await team.pings(until)).map((line) => line.slice(0, 11));
  return { ...team, times };
}

const weekly = () => ({ repeat: "FREQ=WEEKLY" });
const update = (input) => (team) => team.change(team.lead, "return", input);

test.each([
  ["later", "17:00", ["01-04 14:00", "01-04 16:00", "01-04 17:00"]],
  ["so soon that both are past", "13:00", ["01-04 13:00"]],
])("moved %s after the first warning, the warnings follow", async (_, time, expected) => {
  const team = await deadline();
  expect(await team.times("01-04 12:30")).toEqual(["01-04 12:00"]);
  await update({ when: { time } })(team);
  expect(await team.times("01-05 12:00")).toEqual(expected);
});

test("Done on a warning outlasts a move, for that person alone, and can be undone", async () => {
  const team = await deadline(({ hamburg, munich, tokyo }) => ({ people: idsOf(hamburg, munich, tokyo) }));
  const { world, hamburg, munich } = team;
  const [warning] = await team.until("01-04 12:00");
  for (const person of [hamburg, munich]) await world.click(person, warning, "Done");
  await update({ when: { date: "01-05", time: "15:00" }, warn_before: ["PT1H"] })(team);
  await world.click(munich, await openHome(world, munich), "Undo");
  expect(await team.pings("01-06 12:00")).toEqual(["01-05 14:00 Munich, Tokyo", "01-05 15:00 Munich, Tokyo"]);
});

test("a snooze brings no second warning, and Done on it closes the warnings too", async () => {
  const { world, hamburg, times } = await deadline();
  await times("01-04 15:00");
  await world.click(hamburg, world.reminders()[2], "Tomorrow");
  expect(await times("01-05 12:00")).toEqual(["01-05 09:00"]);
  await world.click(hamburg, world.reminders()[3], "Done");
  expect(world.reminders().flatMap(controls)).toEqual([]);
});

const click = (who, label) => async (team) => team.world.click(team[who], await openHome(team.world, team[who]), label);

test.each([
  ["a skip", update({ skip: { from: "01-04" } }), update({ resume: true })],
  ["a pause", update({ pause: true }), update({ resume: true })],
  ["the owner's Skip next", click("lead", "Skip next"), ({ world, lead }) => world.click(lead, lead.home, "Undo")],
  [
    "time off",
    ({ away, hamburg }) => away(hamburg, "01-04"),
    ({ act, hamburg }) => act(hamburg, "update_settings", { clear_away: true }),
  ],
])("%s closes the warning that was sent, and taking it back brings the rest", async (_, hold, release) => {
  const team = await deadline(weekly);
  const [warning] = await team.until("01-04 12:00");
  await hold(team);
  expect(controls(warning)).toEqual([]);
  expect(words(warning)).toMatch(/\nClosed$/);
  await release(team);
  expect(await team.times("01-05 12:00")).toEqual(["01-04 14:00", "01-04 15:00"]);
});

test.each([
  ["downtime", ({ world }) => world.restart({ at: at("01-04 14:30") })],
  [
    "Slack's outage",
    async ({ world, times }) => {
      const lift = refuseReminders(world, { error: "service_unavailable" });
      await times("01-04 14:30");
      lift();
    },
  ],
])("after %s one warning comes, with the time that is really left", async (_, miss) => {
  const team = await deadline();
  await miss(team);
  await team.world.travelBy({ seconds: 31 });
  expect(team.world.reminders().map(words)).toEqual([expect.stringMatching(/(29|30) minutes left/)]);
});

test("@here pings in the occurrence alone, and not in its warnings or a snooze", async () => {
  const { world, munich, times, everyPing } = await deadline(({ channel }) => ({
    people: ["here"],
    channel: channel.id,
  }));
  await times("01-04 15:00");
  await world.click(munich, world.reminders()[2], "1 hour");
  await times("01-04 17:00");
  expect(everyPing()).toEqual(["@here", "Munich"]);
});

test("a time that the clocks skip keeps its warning", async () => {
  const world = await openWorld({ at: at("03-26 12:00") });
  await world.schedule({ content: "backup", when: { time: "02:30" }, repeat: "FREQ=DAILY", warn_before: ["P1D"] });
  const times = (await pingsUntil(world, "03-27 12:00")).map((line) => line.slice(0, 11));
  expect(times).toEqual(["03-27 02:30", "03-27 03:30"]);
});
