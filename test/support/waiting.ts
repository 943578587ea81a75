const PATIENCE_MS = 15_000;
const RECHECK_MS = 10;

/** Resolves with the probe's first truthy answer. It asks on each `change` of an emitter, and in between for the database's sake. */
export async function waitFor(what, probe, emitters = []) {
  const timeout = new Error();
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const found = await probe();
    if (found) return found;
    if (performance.now() > deadline) {
      throw Object.assign(timeout, { message: `Gave up waiting for ${typeof what === "function" ? what() : what}` });
    }
    await new Promise<void>((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        for (const emitter of emitters) emitter.off("change", wake);
        resolve();
      };
      const timer = setTimeout(wake, RECHECK_MS);
      for (const emitter of emitters) emitter.on("change", wake);
    });
  }
}
