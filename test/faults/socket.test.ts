import timers from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { says } from "../support/claude.ts";
import { openWorld } from "../support/world.ts";
import { health } from "./scene.ts";

/** Slack's library times its pings and reconnections itself, so its timers are the clock to move. */
async function openWorldOnFakeTimers() {
  vi.useFakeTimers({
    toFake: ["Date", "setTimeout", "clearTimeout", "setInterval", "clearInterval"],
    shouldAdvanceTime: true,
    advanceTimeDelta: 2,
  });
  const pause = vi
    .spyOn(timers, "setTimeout")
    .mockImplementation((ms) => new Promise((resolve) => setTimeout(resolve, ms)));
  onTestFinished(() => {
    pause.mockRestore();
    vi.useRealTimers();
  });
  const world = await openWorld();
  const hurryUntil = (what, probe) => world.until(what, () => vi.advanceTimersByTimeAsync(250).then(probe));
  return { world, hurryUntil };
}

test("a dropped socket fails /healthz, comes back, and what was said meanwhile is answered once", async () => {
  const { world, hurryUntil } = await openWorldOnFakeTimers();
  const { delivery } = world.slack;
  delivery.dropSockets();
  await world.until("/healthz to fail", async () => (await health(world)).slack === false);
  const request = world.berlin.mention(world.general, "Hello");
  await hurryUntil("a new socket", async () => (await health(world)).status === 200);

  world.claude.script(says("Hello there."));
  const missed = [...delivery.unacked];
  await delivery.redeliver(missed);
  await delivery.redeliver(missed);
  expect(await world.answer(request)).toBe("Hello there.");
  expect(world.posts(request)).toHaveLength(1);
});

test("a socket that goes silent is replaced without waiting for it to close", async () => {
  const { world, hurryUntil } = await openWorldOnFakeTimers();
  const { sockets } = world.slack.delivery;
  const [silent] = sockets;
  silent.pause();
  const since = world.now();
  await hurryUntil("a new socket", () => sockets.some((socket) => socket !== silent));
  silent.terminate();
  // By its own timers, the library would take 40 seconds.
  expect(world.now() - since).toBeLessThan(35_000);
});
