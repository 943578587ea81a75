import type { Tokens } from "../src/agent/stream.ts";

export interface Usage {
  modelCalls: number;
  /** Turns in which the model could not be reached, or refused the request. */
  modelFailures: number;
  tokens: Tokens;
}

/** Dollars for a million tokens. */
export interface Prices {
  input: number;
  output: number;
}

/** What the bot counted, from its own `/metrics`. */
export async function readUsage(botUrl: string): Promise<Usage> {
  const lines = (await (await fetch(`${botUrl}/metrics`)).text()).split("\n");
  const count = (start: string) =>
    lines.filter((line) => line.startsWith(start)).reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
  const tokens = (kind: keyof Tokens) => count(`nudge_model_tokens_total{kind="${kind}"`);
  return {
    modelCalls: count("nudge_model_calls_total"),
    modelFailures: count('nudge_failures_total{source="model"'),
    tokens: {
      input: tokens("input"),
      output: tokens("output"),
      cache_read: tokens("cache_read"),
      cache_write: tokens("cache_write"),
    },
  };
}

export function dollars({ input, output, cache_read, cache_write }: Tokens, prices: Prices): number {
  return ((input + cache_write * 1.25 + cache_read * 0.1) * prices.input + output * prices.output) / 1e6;
}
