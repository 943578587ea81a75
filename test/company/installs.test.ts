import { expect, test } from "vitest";
import { TEAM_ID } from "../../src/playground/slack/model.ts";
import { gate, says } from "../support/claude.ts";
import { openWorld } from "../support/world.ts";

test("one org-wide install serves people and groups of every workspace, and no outsider", async () => {
  const world = await openWorld();
  const sales = world.slack.addPerson("Sales", "Europe/London", { teamId: "T0SALES" });
  const stranger = world.slack.addPerson("Stranger", "Europe/London", { teamId: "T0ELSEWHERE" });
  const shared = world.slack.addChannel("shared", [sales, stranger, world.berlin]);
  const sellers = world.slack.addGroup("sellers", [sales], "T0SALES");
  world.slack.installAcrossOrganisation([TEAM_ID, "T0SALES"]);
  await world.restart({ env: { NUDGE_ALLOWED_USERS: sellers.id } });

  const held = gate();
  world.claude.script(says("Hello. ".repeat(40), { finishAfter: held.opened }));
  const greeting = sales.mention(shared, "Hello");
  const { args } = await world.until("a stream", () => world.calls("chat.startStream")[0]);
  held.open();
  expect(args.recipient_team_id).toBe("T0SALES");
  expect(await world.answer(greeting)).toContain("Hello.");

  await world.schedule(
    { content: "stretch", when: { add: "PT5M" }, people: [world.berlin.id, sellers.id] },
    { by: sales, place: shared },
  );
  await world.answer(stranger.mention(shared, "Hello"));
  expect(world.claude.requests).toHaveLength(2);
  // A list of workspaces that is refused must not pass for a group with nobody in it.
  world.slack.api.faults.always("auth.teams.list", { error: "access_denied" });
  await world.travelBy({ minutes: 8 });
  expect(world.reminders().map(({ pinged }) => pinged)).toEqual([new Set([world.berlin.id, sales.id])]);
});

test("without the agent view, it answers and shows the older status", async () => {
  const world = await openWorld();
  world.slack.api.scopes.delete("assistant:write");
  await world.restart();
  world.claude.script(says("Hello."));
  expect(await world.answer(world.berlin.write(world.berlin.dm, "Hello"))).toBe("Hello.");
  await world.until("the status to clear", () => world.calls("assistant.threads.setStatus").length === 2);
  expect(world.calls("agents.sessions.setStatus")).toEqual([]);
});
