import pLimit from "p-limit";
import type { Environment } from "../src/app/config.ts";
import type { Case } from "./cases.ts";
import { play } from "./play.ts";
import { type Result, score } from "./score.ts";
import { dollars, type Prices } from "./usage.ts";

interface Options {
  environment: Environment;
  prices: Prices;
  /** No case starts once this is spent. Those that are running finish. */
  maxDollars: number;
  concurrency: number;
  /** A SQLite file that each case starts from a copy of. Default: none, so each runs the migrations. */
  template?: string;
  onResult?(spent: number): void;
}

export interface Evaluation {
  results: Result[];
  spent: number;
  /** How many cases the cap left out. */
  notRun: number;
}

export async function evaluate(cases: Case[], options: Options): Promise<Evaluation> {
  let spent = 0;
  const scored = await pLimit(options.concurrency).map(cases, async (example) => {
    if (spent >= options.maxDollars) return [];
    const result = score(example, await play(example, options.environment, options.template));
    spent += dollars(result.tokens, options.prices);
    options.onResult?.(spent);
    return [result];
  });
  const results = scored.flat();
  return { results, spent, notRun: cases.length - results.length };
}
