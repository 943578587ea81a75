const PATIENCE_MS = 15_000;
/** The database usually settles just after a change, so the pauses start short and double. */
const PAUSE_MS = { first: 1, longest: 16 };

/** Resolves with the probe's first truthy answer. It asks on each `change` of an emitter, and in between for the database's sake. */
export async function waitFor(what, probe, emitters = []) {
  const timeout = new Error();
  const deadline = performance.now() + PATIENCE_MS;
  let pause = PAUSE_MS.first;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) {
      throw Object.assign(timeout, { message: `Gave up waiting for ${typeof what === "function" ? what() : what}` });
    }
    pause = await new Promise<number>((resolve) => {
      const wake = (next) => {
        clearTimeout(timer);
        for (const emitter of emitters) emitter.off("change", onChange);
        resolve(next);
      };
      const onChange = () => wake(PAUSE_MS.first);
      const timer = setTimeout(wake, pause, Math.min(pause * 2, PAUSE_MS.longest));
      for (const emitter of emitters) emitter.on("change", onChange);
    });
  }
}
