import { SECOND } from "../durations.ts";

/** Anything still unfinished by then is in the database, and the next start takes it up. */
const STOP_WITHIN = 9 * SECOND;

export function stopOnSignal(stop: () => Promise<void>): void {
  for (const signal of ["SIGTERM", "SIGINT"]) {
    process.once(signal, async () => {
      setTimeout(() => process.exit(0), STOP_WITHIN);
      await stop();
      process.exit(0);
    });
  }
}
