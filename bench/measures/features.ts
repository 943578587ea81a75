import { median } from "simple-statistics";
import { backup, commands, doctor } from "../features/commands.ts";
import { controls, erase } from "../features/controls.ts";
import { Scene, type Sizes } from "../features/scene.ts";
import { addFiles, tools } from "../features/tools.ts";
import { ms, sample } from "../figures.ts";
import type { Measure, Run } from "../run.ts";
import { withStage } from "../stage.ts";

const SMALL: Sizes = { reminders: 10, characters: 40, items: 1, fileBytes: 1000 };
/** At or just under the bot's own limits. */
const LARGE: Sizes = { reminders: 950, characters: 2000, items: 20, fileBytes: 1_000_000 };

const REPEATED = { ...tools, ...controls, ...commands };
const ONCE = { "`nudge doctor`": doctor, "`nudge backup`": backup, "Home: Erase my data": erase };

function timeAll(run: Run, sizes: Sizes, pending: number): Promise<Map<string, number>> {
  return withStage(run, { pending }, async (stage) => {
    const scene = await new Scene(stage, sizes).start();
    await addFiles(scene);
    const took = new Map<string, number>();
    for (const [name, feature] of Object.entries(REPEATED)) {
      took.set(name, median(await sample(run.size(5, 1), run.size(1, 0), () => feature(scene))));
    }
    for (const [name, feature] of Object.entries(ONCE)) took.set(name, await feature(scene));
    return took;
  });
}

export const features: Measure = async function* (run) {
  const small = await timeAll(run, SMALL, 0);
  const large = await timeAll(run, LARGE, run.pending);
  for (const [name, took] of large) {
    yield { measure: `${name}, large`, figure: ms(took), baseline: `Small: ${ms(small.get(name) ?? Number.NaN)}` };
  }
};
