import { test } from "vitest";
import { isThorough } from "../../support/thorough.ts";
import { DAY } from "./model.ts";
import { Run } from "./run.ts";
import { STEPS, WEIGHTED } from "./steps.ts";

/** `TEST_SEEDS=1-500` searches further, and `TEST_SEEDS=37` repeats one failure. */
const [first, last = first] = (process.env.TEST_SEEDS ?? (isThorough ? "1-3" : "1")).split("-").map(Number);
const seeds = Array.from({ length: last - first + 1 }, (_, index) => first + index);

test.each(seeds)(
  "whatever people and Slack do, each gets just what the model expects (seed %i)",
  { timeout: 60_000 },
  async (seed) => {
    const run = await Run.open(seed);
    async function take(step) {
      const before = run.story.length;
      await STEPS[step](run);
      if (run.story.length === before) return;
      run.model.passTo(run.model.now);
      await run.world.app.tick();
      await run.compare();
    }

    for (const step of ["set", "set"]) await take(step);
    for (let count = 0; count < 50; count++) await take(run.random.pick(WEIGHTED));
    if (run.model.isRefused) await take("refuseOrRecover");
    await run.waitUntil(run.model.now + 1.5 * DAY);
  },
);
