import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { BUILT_NUDGE } from "../support/built.ts";
import { gate, says } from "../support/claude.ts";
import { temporaryFolder, usesPostgres } from "../support/database.ts";
import { openWorld } from "../support/world.ts";
import { isReminderCall, rowsOf, waitOutRetries } from "./scene.ts";

// A busy machine is slow to start a process.
vi.setConfig({ testTimeout: 60_000 });

const NO_GRACE = new URL("no-grace.js", import.meta.url).href;

/** The built bot as a process of its own, on the real clock and the world's database. */
async function serve(world) {
  const env = { ...world.slack.settings(), ...world.claude.settings(), DATABASE_URL: world.databaseUrl, PORT: "0" };
  const child = spawn(process.execPath, ["--import", NO_GRACE, ...BUILT_NUDGE, "serve"], {
    env,
    cwd: await temporaryFolder(),
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdout.resume();
  return { child, errors: text(child.stderr), ended: once(child, "exit") };
}

test.each(["SIGTERM", "SIGKILL"])("after %s during a post and a turn, each is finished once", async (signal) => {
  const world = await openWorld({ at: Date.now() - 120_000 });
  const { slack, claude, berlin } = world;
  await world.schedule({ content: "stretch", when: { add: "PT1M" } });
  await world.stop();
  world.clock.moveTo(Date.now());
  slack.api.faults.once("chat.postMessage", { connection: "hang", afterEffect: true }, isReminderCall);
  claude.script(says("Never sent.", { until: gate().opened }), says("Hello there."));

  const { child, ended } = await serve(world);
  await world.until("the post and the socket", () => world.reminders().length > 0 && slack.delivery.sockets.length > 0);
  const request = berlin.write(berlin.dm, "Hello");
  await world.until("the model call", () => claude.pending.length === 1);
  child.kill(signal);
  expect(await ended).toEqual(signal === "SIGTERM" ? [0, null] : [null, "SIGKILL"]);

  // Only a crash on PostgreSQL leaves leases that have to run out.
  if (signal === "SIGKILL" && usesPostgres) world.clock.moveTo(world.now() + 16_000);
  await world.start();
  if (signal === "SIGTERM")
    expect(await rowsOf(world, "select seq from outbox where attempts = 1 and subject is not null")).toEqual([]);
  await waitOutRetries(world, 1);
  expect(world.reminders()).toHaveLength(1);
  expect(world.posts(request).map((post) => post.text)).toEqual(["Hello there."]);
  expect(await rowsOf(world, "select * from outbox")).toEqual([]);
});

test.skipIf(usesPostgres)("a second process on one SQLite file is refused", async () => {
  const { errors, ended } = await serve(await openWorld());
  expect(await ended).toEqual([1, null]);
  expect(await errors).toMatch(/Another Nudge is using .*nudge\.db\. Stop it, or set DATABASE_URL to PostgreSQL/);
});
