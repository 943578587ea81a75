import { createHash } from "node:crypto";

/** A seeded stream of numbers. Each purpose has its own, so that one's timing never shifts another's choices. */
export class Random {
  #drawn = 0;

  constructor(private readonly seed: string) {}

  for(purpose: string | number): Random {
    return new Random(`${this.seed}/${purpose}`);
  }

  between(least: number, most: number): number {
    const digest = createHash("sha256")
      .update(`${this.seed}#${this.#drawn++}`)
      .digest();
    return least + (digest.readUInt32BE() / 2 ** 32) * (most - least);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[Math.floor(this.between(0, items.length))];
    if (item === undefined) throw new RangeError("There is nothing to pick from.");
    return item;
  }
}
