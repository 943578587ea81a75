import { expect, test } from "vitest";
import { calls, proposes, says } from "../support/claude.ts";
import { controls, dates, words } from "../support/reading.ts";
import {
  arrivals,
  ask,
  at,
  briefing,
  command,
  confirm,
  findsThen,
  listed,
  openHome,
  openOffice,
  openProposal,
  toolResult,
} from "./scene.ts";

const SYNC = { content: "Team sync", when: { time: "15:00" }, repeat: "FREQ=WEEKLY;BYDAY=MO" };

test("a colleague is reminded in her own time, sees who asked, and can decline", async () => {
  const world = await openOffice();
  const { berlin, taipei } = world;
  const when = { weekday: "wednesday", time: "09:00", timezone: "recipient" };
  const { card } = await world.schedule({ content: "Cut the release", when, people: [taipei.id] });
  expect(words(card)).toMatch(/6 January 2027 at 09:00\* Taipei time\nThat is 02:00 Berlin time/);
  expect([...card.pinged]).toEqual([]);

  expect(await arrivals(world, at("02-01 00:00"))).toEqual([at("01-06 02:00")]);
  const [reminder] = world.reminders();
  expect(words(reminder)).toBe(`⏰ <@${taipei.id}> Cut the release\nFrom Berlin`);
  await world.click(taipei, reminder, "Decline");
  expect(controls(reminder)).toEqual([]);
  expect(await world.answer(berlin.dm)).toContain("Taipei declined your reminder “Cut the release”");
});

test("six people, each at their own 9:30, are one reminder with three delivery times", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei, general, slack } = world;
  const twins = [berlin, newYork, taipei].map(({ user }) => slack.addPerson(`${user.name} 2`, user.tz));
  for (const { id } of twins) general.members.add(id);
  const people = [berlin, newYork, taipei, ...twins].map(({ id }) => id);
  const when = { time: "09:30", timezone: "recipient" };
  await world.schedule({ content: "Post your status", when, repeat: "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", people });

  expect(await listed(world, berlin, general)).toHaveLength(1);
  expect(await arrivals(world, at("01-05 10:00"))).toEqual(["01-04 15:30", "01-05 02:30", "01-05 09:30"].map(at));
  expect(world.reminders().map((it) => [...it.pinged])).toEqual([1, 2, 0].map((n) => [people[n], people[n + 3]]));
});

test("a one-off can move to a colleague's own time, though its old hour has passed where she is", async () => {
  const world = await openOffice();
  const { berlin, taipei, general } = world;
  await world.schedule({ content: "Cut the release", when: { time: "15:00" }, people: [taipei.id] });
  const when = { add: "P1D", time: "09:00", timezone: " Recipient " };
  await ask(world, berlin, general, "Make it tomorrow at 9, her time", ...findsThen("update_reminder", { when }));
  await confirm(world, berlin);
  expect(await arrivals(world, at("01-06 00:00"))).toEqual([at("01-05 02:00")]);
});

test("whoever leaves a repeat isn't sent the occurrence that was waiting for Slack", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei, slack } = world;
  const team = slack.addChannel("team", [berlin, newYork]);
  const when = { time: "15:00", timezone: "recipient" };
  await world.schedule({ ...SYNC, when, people: [berlin.id, newYork.id, taipei.id] }, { place: team });
  const recover = slack.api.faults.always("chat.postMessage", { error: "service_unavailable" });
  await world.travelTo(at("01-11 12:00"));
  for (const person of [newYork, taipei]) await openHome(world, person);
  for (const person of [newYork, taipei]) {
    await person.click(person.home, "Leave");
    await world.until("the list to change", () => !controls(person.home).includes("Leave"));
  }
  recover();
  await world.jumpTo(at("01-11 12:05"));
  await world.travelBy({ minutes: 1 });
  expect(world.reminders().map((it) => [...it.pinged])).toEqual([[berlin.id]]);
});

test("a repeat for another channel is a new post there each time", async () => {
  const world = await openOffice();
  const eng = world.slack.addChannel("eng", [world.berlin]);
  const { card } = await world.schedule({ ...SYNC, channel: eng.id });
  expect(dates(card)).toEqual(["01-04 15:00", "01-11 15:00", "01-18 15:00"].map(at));
  expect(await arrivals(world, at("01-19 00:00"))).toEqual(dates(card));
  expect(world.reminders(eng).map((it) => it.threadTs)).toEqual([undefined, undefined, undefined]);

  expect(await listed(world, world.taipei, world.general)).toHaveLength(1);
  const reword = findsThen("update_reminder", { content: "For eng's eyes" });
  await ask(world, world.berlin, world.berlin.dm, "Reword it", ...reword);
  await confirm(world, world.berlin);
  expect(await listed(world, world.taipei, world.general)).toEqual([]);
});

test("@here and names in the text ping nobody, and the card says so", async () => {
  const world = await openOffice();
  const content = `<!here> lunch with <@${world.taipei.id}>, @channel`;
  const { card } = await world.schedule({ content, when: { time: "12:00" } });
  expect(words(card)).toMatch(/@here lunch with @Taipei[\s\S]*ping nobody/);
  await world.travelTo(at("01-04 12:00"));
  expect(world.posts().map((it) => [...it.pinged])).toEqual([[world.berlin.id], [world.berlin.id]]);
});

test("whoever can't see the thread, or leaves its channel, gets a DM", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei } = world;
  const team = world.slack.addChannel("team", [berlin, newYork], { kind: "group" });
  const { card } = await world.schedule({ ...SYNC, people: [newYork.id, taipei.id] }, { place: team });
  expect(words(card)).toContain("For New York in this thread · For Taipei by DM");

  await arrivals(world, at("01-05 00:00"));
  await newYork.leave(team);
  await arrivals(world, at("01-12 00:00"));
  expect([team, newYork.dm, taipei.dm].map((place) => world.reminders(place).length)).toEqual([1, 1, 2]);
});

test("someone who leaves a channel no longer gets its file, or a say in its posts", async () => {
  const world = await openOffice();
  const { berlin } = world;
  const team = world.slack.addChannel("team", [berlin], { kind: "group" });
  const create = { command: "create", path: "/plans.md", file_text: "The merger" };
  await ask(world, berlin, team, "Keep a note", calls("str_replace_based_edit_tool", create), says("Kept."));
  await world.schedule({ ...SYNC, note: "/plans.md", private: true }, { place: team });
  await world.schedule({ content: "Party", when: { date: "03-01" }, channel: team.id }, { place: berlin.dm });
  await arrivals(world, at("01-05 00:00"));
  const waiting = [
    await world.propose({ ...SYNC, note: "/plans.md", private: true }, { place: team }),
    await world.propose({ ...SYNC, channel: team.id }, { place: berlin.dm }),
  ];
  await berlin.leave(team);
  for (const { card } of waiting) {
    await world.click(berlin, card, "Confirm");
    expect(words(card)).toContain("no longer in");
  }
  await arrivals(world, at("01-12 00:00"));
  const addSelf = findsThen("update_reminder", { people: [berlin.id] }, ({ content }) => content === SYNC.content);
  await ask(world, berlin, berlin.dm, "Put me on the sync afresh", ...addSelf);
  await confirm(world, berlin);
  await arrivals(world, at("01-19 00:00"));
  expect(world.reminders(berlin.dm).map((it) => words(it).includes("The merger"))).toEqual([true, false, false]);

  const [party] = await listed(world, berlin, berlin.dm, { search: "party" });
  const result = await toolResult(world, berlin, berlin.dm, "update_reminder", { ids: [party.id], content: "Bye" });
  expect(result.content).toContain("no longer in");
});

test("after leaving a channel, a snooze comes by DM, and no click shows what its file says now", async () => {
  const world = await openOffice();
  const { berlin, taipei } = world;
  const team = world.slack.addChannel("team", [berlin, taipei], { kind: "group" });
  const write = (person, file_text) => {
    const create = calls("str_replace_based_edit_tool", { command: "create", path: "/plans.md", file_text });
    return ask(world, person, team, "Keep a note", create, says("Kept."));
  };
  await write(berlin, "The picnic");
  await world.schedule({ content: "Plans", when: { add: "PT1H" }, note: "/plans.md" }, { place: team });
  await world.schedule({ content: "Mine", when: { add: "PT1H" }, note: "/plans.md", private: true }, { place: team });
  await world.travelBy({ hours: 1, seconds: 30 });
  await world.click(berlin, world.reminders(team)[0], "1 hour");
  await berlin.leave(team);
  await write(taipei, "The merger");
  await world.click(berlin, world.reminders(berlin.dm)[0], "1 hour");
  await world.travelBy({ hours: 1, seconds: 30 });
  expect(world.reminders(team)).toHaveLength(1);
  expect(world.reminders(berlin.dm).map((it) => words(it).match(/The \w+/)?.[0])).toEqual([
    "The picnic",
    undefined,
    undefined,
  ]);
});

test("a private reminder shows nowhere but to its owner", async () => {
  const world = await openOffice();
  const { berlin, taipei, general, slack } = world;
  const group = slack.addChannel("mpdm", [berlin, taipei], { kind: "mpim" });
  const therapy = proposes({ ...SYNC, content: "Therapy", private: true });
  const request = await ask(world, berlin, general, "Quietly, please", therapy);
  expect(await world.answer(general)).toContain("by DM");
  await ask(world, taipei, request, "What was that?", says("I can't say."));
  expect(briefing(world.claude.lastRequest)).toContain("is open: private");
  const replaces = openProposal(world.claude.lastRequest);
  const takenOver = await toolResult(world, taipei, request, "set_reminder", { ...SYNC, replaces });
  expect(takenOver.content).toContain("own open proposals");
  await confirm(world, berlin, berlin.dm);
  await world.travelTo(at("01-04 15:00"));
  expect(world.reminders(berlin.dm)).toHaveLength(1);

  const [{ id }] = await listed(world, berlin, berlin.dm);
  for (const [person, place] of [
    [berlin, general],
    [berlin, group],
    [taipei, taipei.dm],
  ]) {
    expect(await listed(world, person, place)).toEqual([]);
    expect(words(await command(world, person, place, "/nudge list here"))).not.toContain("Therapy");
    const changed = await toolResult(world, person, place, "update_reminder", { ids: [id], content: "Mine" });
    const cancelled = await toolResult(world, person, place, "cancel_reminder", { ids: [id] });
    expect([changed.content, cancelled.content]).toEqual(Array(2).fill(expect.stringContaining("seen from here")));
  }
  expect(words(await openHome(world, taipei))).not.toContain("Therapy");
  expect(JSON.stringify([...world.posts(general), ...world.posts(group)])).not.toContain("Therapy");
});

test("a channel's repeats show their owners, and a deactivated owner's can be taken over or stopped", async () => {
  const world = await openOffice();
  const { berlin, newYork, taipei, general } = world;
  for (const content of ["Team sync", "Old ritual", "Retro"])
    await world.schedule({ ...SYNC, content }, { by: newYork });
  const [{ id, owner }] = await listed(world, berlin, general);
  expect(owner).toContain("New York");
  const refused = [
    await toolResult(world, berlin, general, "cancel_reminder", { ids: [id] }),
    await toolResult(world, berlin, general, "update_reminder", { ids: [id], content: "Mine" }),
    await toolResult(world, berlin, general, "update_reminder", { ids: [id], take_over: true }),
  ];
  expect(refused.map(({ isError }) => isError)).toEqual([true, true, true]);

  await newYork.deactivate();
  const takeOver = findsThen("update_reminder", { take_over: true }, ({ content }) => content === "Team sync");
  await ask(world, berlin, general, "I'll run the sync from now on", ...takeOver);
  await confirm(world, berlin);
  const list = await command(world, taipei, general, "/nudge list here");
  expect(words(list)).toContain("Set by New York, who has left");
  await world.click(taipei, list, "Cancel", "Old ritual");
  await world.click(taipei, list, "Take over", "Retro");

  await arrivals(world, at("01-05 00:00"));
  expect(
    world
      .reminders()
      .map((it) => it.text)
      .sort(),
  ).toEqual([`⏰ <@${berlin.id}> Team sync`, `⏰ <@${taipei.id}> Retro`]);
});
