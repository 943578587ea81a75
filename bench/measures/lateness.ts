import { quantile } from "simple-statistics";
import type { Engine } from "../databases.ts";
import { type Arrival, fire, replay } from "../due.ts";
import { ms, number, several } from "../figures.ts";
import { ENGINES, type Measure, type Row, skipped } from "../run.ts";
import { withStage } from "../stage.ts";

const EACH_SECOND = 5;
const WARM_UP_SECONDS = 2;
const MOST_P99_MS = 50;

function lateBy(arrivals: Arrival[], share: number): number {
  const counted = arrivals.filter(({ second }) => second >= WARM_UP_SECONDS).map(({ lateMs }) => lateMs);
  return quantile(counted, share);
}

export const lateness: Measure = async function* (run) {
  const { pending } = run;
  const seconds = WARM_UP_SECONDS + run.size(20, 2);
  const dues = several(seconds * EACH_SECOND, (index) => ({ second: Math.floor(index / EACH_SECOND) }));

  function* rows(engine: Engine, ours: Arrival[], graphile?: Arrival[]): Generator<Row> {
    const row = (name: string, share: number) => ({
      measure: `Lateness on ${ENGINES[engine]}, ${name} with ${number(pending)} pending`,
      figure: ms(lateBy(ours, share)),
      baseline: graphile ? `graphile-worker, none pending: ${ms(lateBy(graphile, share))}` : "skipped",
    });
    yield {
      ...row("median", 0.5),
      target: "At most half",
      met: graphile && lateBy(ours, 0.5) <= lateBy(graphile, 0.5) / 2,
    };
    yield { ...row("p99", 0.99), target: `Under ${MOST_P99_MS} ms`, met: lateBy(ours, 0.99) < MOST_P99_MS };
  }

  const onSqlite = await withStage(run, { pending }, (stage) => fire(stage, dues));
  if (!run.databases.has("postgres")) {
    yield* rows("sqlite", onSqlite);
    return yield skipped("Lateness on PostgreSQL");
  }
  const { ours, graphile } = await withStage(run, { engine: "postgres", pending }, async (stage) => {
    const ours = await fire(stage, dues);
    return { ours, graphile: await replay(stage, "graphile", ours) };
  });
  yield* rows("sqlite", onSqlite, graphile);
  yield* rows("postgres", ours, graphile);
};
