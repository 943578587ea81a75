import { SECOND } from "../../src/durations.ts";
import { type Arrival, fire, latest, replay } from "../due.ts";
import { number, several, times } from "../figures.ts";
import { ENGINES, type Measure, skipped } from "../run.ts";
import { withStage } from "../stage.ts";

const rateOf = (arrivals: Arrival[]) => arrivals.length / (latest(arrivals) / SECOND);

export const burst: Measure = async function* (run) {
  const dues = several(run.size(10_000, 500), () => ({}));
  for (const engine of ["sqlite", "postgres"] as const) {
    const measure = `${number(dues.length)} due in one second, on ${ENGINES[engine]}`;
    if (!run.databases.has(engine)) {
      yield skipped(measure);
      continue;
    }
    yield withStage(run, { engine }, async (stage) => {
      const sent = await fire(stage, dues);
      const [ours, bare] = [rateOf(sent), rateOf(await replay(stage, "bare-client", sent))];
      return {
        measure,
        figure: `${number(ours)} a second, ${times(ours / bare)}`,
        baseline: `Bare client: ${number(bare)} a second`,
        target: "At least half",
        met: ours >= bare / 2,
      };
    });
  }
};
