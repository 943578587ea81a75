import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { onTestFinished, vi } from "vitest";

/**
 * Deadlines and delays run on real time, not on the world's clock. This ends each one of this many milliseconds
 * at once, until the test ends or the returned function is called.
 */
export function skipWaitsOf(length) {
  const [sleep, callLater] = [timers.setTimeout, setTimeout];
  const skipped = (ms) => (ms === length ? 0 : ms);
  const spies = [
    vi.spyOn(timers, "setTimeout").mockImplementation((ms, ...rest) => sleep(skipped(ms), ...rest)),
    vi.spyOn(globalThis, "setTimeout").mockImplementation((call, ms, ...rest) => callLater(call, skipped(ms), ...rest)),
  ];
  syncBuiltinESMExports();
  const restore = () => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(restore);
  return restore;
}
