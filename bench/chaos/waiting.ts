import { setTimeout as sleep } from "node:timers/promises";

export function sleepUntil(time: number): Promise<void> {
  return sleep(Math.max(0, time - Date.now()));
}

/** The probe's first truthy answer, or undefined once the deadline has passed. */
export async function poll<Found>(deadline: number, probe: () => Found | Promise<Found>, everyMs = 100) {
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (Date.now() > deadline) return undefined;
    await sleep(everyMs);
  }
}
