import { createHash } from "node:crypto";

const sortedKeys = (key, value) => {
  if (key === "cache_control" || value === null) return undefined;
  if (typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
};

export const blocksOf = (content) =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);

let lastPrefix = {};

/** Nearly every request has the prompt and the tools of the one before, and sorting their keys is slow. */
function hashOf(prefix) {
  const sent = JSON.stringify(prefix);
  if (sent !== lastPrefix.sent)
    lastPrefix = { sent, hash: createHash("sha256").update(JSON.stringify(prefix, sortedKeys)) };
  return lastPrefix.hash.copy();
}

/** Signs a thinking block over all that came before it, as the API does, so that a rewritten history shows. */
export class Binding {
  #hash;
  #previous = "";

  constructor({ system, tools }) {
    this.#hash = hashOf([blocksOf(system), tools ?? []]);
  }

  sign(thinking) {
    return `${this.#hash.copy().update(thinking).digest("hex").slice(0, 16)}.${this.#previous}`;
  }

  /** Takes in the next block. False if it is thinking that belongs to another history. */
  follow(role, block) {
    if (block.type !== "thinking") {
      this.#hash.update(JSON.stringify([role, block], sortedKeys));
      return true;
    }
    const [digest, previous] = String(block.signature).split(".");
    // Thinking may be dropped from the start of a history, but not from its middle.
    const isBound = this.sign(block.thinking).startsWith(`${digest}.`) && ["", previous].includes(this.#previous);
    this.#previous = digest;
    return isBound;
  }
}
