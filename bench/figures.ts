import { setTimeout as sleep } from "node:timers/promises";

/** Lets the bot finish the work that follows an answer, so that it is not charged to the next sample. */
const REST_MS = 10;

export const number = (value: number) =>
  value.toLocaleString("en-US", { maximumFractionDigits: Math.abs(value) < 100 ? 1 : 0 });
export const ms = (value: number) => `${number(value)} ms`;
export const mib = (value: number) => `${number(value)} MiB`;
export const times = (value: number) => `${value.toFixed(2)}×`;

export const several = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** Takes samples one after another, and drops the first `warmUp`. */
export async function sample(count: number, warmUp: number, take: () => Promise<number>): Promise<number[]> {
  const samples: number[] = [];
  while (samples.length < warmUp + count) {
    samples.push(await take());
    await sleep(REST_MS);
  }
  return samples.slice(warmUp);
}

export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
