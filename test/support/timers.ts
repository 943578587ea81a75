import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { onTestFinished, vi } from "vitest";

/** Until the test ends, each wait of this many milliseconds is over at once. Deadlines run on real time, not the world's. */
export function skipWaitsOf(length) {
  const sleep = timers.setTimeout;
  const spy = vi
    .spyOn(timers, "setTimeout")
    .mockImplementation((ms, ...rest) => sleep(ms === length ? 0 : ms, ...rest));
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
}
