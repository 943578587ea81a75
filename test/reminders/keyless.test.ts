import { expect, test } from "vitest";
import { openWorld } from "../support/world.ts";

const KEYLESS = { env: { NUDGE_QUICK_PHRASES: "true", ANTHROPIC_API_KEY: "" } };

test("without a key, each answer fits what was said", async () => {
  const world = await openWorld(KEYLESS);
  const answers = {
    "": "I set reminders",
    "Help!": "I set reminders",
    "Thanks a lot :pray:": "Any time",
    list: "`/nudge list`",
    "cancel that": "use the buttons",
    "remind me today at 8am to stretch": "already passed",
    "remind me every 2 minutes to blink": "5 minutes apart",
    明天提醒我: "ANTHROPIC_API_KEY",
  };
  for (const [said, answer] of Object.entries(answers)) {
    expect(await world.answer(world.berlin.mention(world.general, said)), said).toContain(answer);
  }
});

test("without a key, thanks under a card gets no answer, but a correction does", async () => {
  const world = await openWorld(KEYLESS);
  const request = world.berlin.mention(world.general, "remind me in 20 minutes to stretch");
  const card = await world.card(request);
  for (const said of ["thanks!", "👍"]) world.berlin.write(request, said);
  await world.idle();
  expect(world.posts(request)).toEqual([card]);
  world.berlin.write(request, "make it 4pm");
  expect(await world.answer(request)).toContain("use the buttons");
});
