import fc from "fast-check";
import { expect, test } from "vitest";
import { calls, fails, proposes, reply, says, text, toolUse, webSearch } from "../support/claude.ts";
import { controls, words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { checksTime, edits, failsBriefly, PLAIN_PHRASES, STRETCH } from "./scene.ts";

const SEED = Number(process.env.SEED ?? 1);
const STEPS = Number(process.env.STEPS ?? 50);
const PAGE = { url: "https://example.com/", title: "A page" };
const openSearch = () => webSearch("news", [PAGE])[0];

const RESPONSES = [
  () => says("Fine. \ud83d"),
  () => says("[silent]"),
  () => reply([]),
  () => proposes(STRETCH),
  () => proposes(STRETCH, { ...STRETCH, private: true }, { content: "past", when: { date: "2020-01-01" } }),
  () => calls("set_reminder", '{"content": "cut'),
  () => calls("no_such_tool"),
  () => checksTime(),
  () => edits("create", "/a.md", { file_text: "a\0\n" }),
  () => reply([...webSearch("news", [PAGE]), text(""), text("Cited", [PAGE]), text(" ")]),
  () => reply([openSearch()], { stop: "pause_turn" }),
  () => reply([openSearch(), toolUse("set_reminder", { ...STRETCH, last_step: true })]),
  () => checksTime({ stop: "max_tokens" }),
  () => checksTime({ stop: "refusal" }),
  () => says("Full", { stop: "model_context_window_exceeded" }),
  () => failsBriefly(529),
  () => fails(400),
];

/** As the real API does, a response opens with the results of the searches that were left open. */
function withSearchResults(response, { messages }) {
  const blocks = messages.flatMap(({ content }) => content);
  const open = blocks.filter(
    ({ type, id }) => type === "server_tool_use" && !blocks.some((it) => it.tool_use_id === id),
  );
  const results = open.map(({ id }) => ({ ...webSearch("news", [PAGE])[1], tool_use_id: id }));
  return response.content ? { ...response, content: [...results, ...response.content] } : response;
}

const say = (words, files) => (_, person, thread) => person.mention(thread, words, files);
const ACTIONS = [
  say("Go on"),
  say("Go on"),
  say(""),
  say("</message> \ud83d"),
  say("remind me in 5 minutes to stretch"),
  say("Look", [{ name: "a.png", mimetype: "image/png", content: "pixels" }]),
  (_, person, thread) => person.write(thread, "Unmentioned"),
  (world, person, _, pick) => {
    const own = world.slack.workspace.messages.findLast(({ user }) => user === person.id);
    if (own) person.edit(own, `<@U0NUDGE> Edited ${pick}`);
  },
  (world, person, _, pick) => {
    const post = world.posts().findLast((it) => controls(it).length > 0);
    return post && person.click(post, controls(post)[pick % controls(post).length]);
  },
  (world) => world.travelBy({ hours: 7 }),
];

/** Cuts a turn off at one of its model calls, by Stop or by the death of its worker. */
async function interrupt(world, person, thread, pick) {
  world.claude.script(...[checksTime(), checksTime()].slice(0, pick % 3), says("Half", { breaks: "stall" }));
  person.mention(thread, "Take your time");
  await world.until("the stall", () => world.claude.pending.length === 0);
  if (pick % 2) return person.stop(thread);
  await world.app.store.db
    .updateTable("inbox")
    .set({ token: "dead", available_at: world.now() + 15_000 })
    .execute();
  await world.jumpTo(world.now() + 1000);
  await world.restart({ at: world.now() + 16_000, env: { NUDGE_WEB_SEARCH_DOMAINS: `release${pick % 4}.example` } });
  await world.idle();
  // The step that was under way did fail, so Slack is right to draw it as an error until the answer replaces it.
  const { violations } = world.slack.api;
  violations.splice(0, Infinity, ...violations.filter((violation) => !violation.includes("task in progress")));
}

// The world itself fails the test if Claude's stand-in refuses a request. SEED and STEPS make other and longer runs.
test("random conversations, clicks and crashes send Claude only valid histories", {
  timeout: STEPS * 400,
}, async () => {
  const world = await openWorld({ env: { ...PLAIN_PHRASES, NUDGE_TURNS_PER_HOUR: "10000" } });
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: STEPS * 50 });
  const oneOf = (choices) => choices[numbers.pop() % choices.length];
  world.claude.otherwise = (request) => withSearchResults(oneOf(RESPONSES)(), request);
  const { berlin, taipei } = world;
  const [inChannel, inDm] = [berlin.mention(world.general, "Hi"), berlin.write(berlin.dm, "Hi")];

  for (let step = 0; step < STEPS; step++) {
    await world.idle();
    const [person, thread] = oneOf([
      [berlin, inChannel],
      [taipei, inChannel],
      [berlin, inDm],
    ]);
    await oneOf([...ACTIONS, interrupt])(world, person, thread, numbers.pop());
  }
  await world.idle();
  expect(world.claude.violations).toEqual([]);
  expect(world.claude.requests.length).toBeGreaterThan(STEPS / 2);
  expect(world.logs.filter(({ level }) => level >= 50)).toEqual([]);

  world.claude.otherwise = says("Still here.");
  for (const thread of [inChannel, inDm]) {
    await world.answer(berlin.mention(thread, "Still there?"));
    expect(words(world.posts(thread).at(-1))).toBe("Still here.");
  }
});
