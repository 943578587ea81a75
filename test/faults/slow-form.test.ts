import { expect, test } from "vitest";
import { arrivals, at, openHome, openOffice } from "../reminders/scene.ts";
import { gate } from "../support/claude.ts";
import { words } from "../support/reading.ts";
import { skipWaitsOf } from "../support/timers.ts";

test("a form that outlasts Slack's wait is acknowledged, and shows its outcome once there is one", async () => {
  const world = await openOffice();
  const { slack, berlin, newYork, taipei } = world;
  const app = slack.addApp("Deploy bot");
  const hasty = slack.addPerson("Hasty", "Europe/Berlin");
  // One is saved and two are refused.
  const forms = [
    [berlin, taipei],
    [newYork, app],
    [hasty, app],
  ];
  for (const [person] of forms) await world.click(person, await openHome(world, person), "New reminder");
  const held = gate();
  slack.api.faults.always("users.info", { until: held.opened });
  skipWaitsOf(2000);

  const entries = { content: "Book the train", date: "2027-01-06", time: "08:00" };
  await Promise.all(forms.map(([person, recipient]) => person.submit({ ...entries, people: recipient.id })));
  for (const [{ modal }] of forms) expect(words(modal)).toContain("There is no need to send it again.");

  hasty.closeModal();
  held.open();
  await world.idle();
  expect(words(berlin.modal)).toContain("Wednesday, 6 January 2027 at 08:00");
  expect(words(newYork.modal)).toMatch(/^(?!.*send it again).*Deploy bot/s);
  expect(await world.answer(hasty.dm)).toContain("Deploy bot");
  expect(await arrivals(world, at("01-07 00:00"))).toEqual([at("01-06 08:00")]);
});
