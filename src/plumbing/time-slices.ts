import { setImmediate as nextLoop } from "node:timers/promises";

/** Sending a reminder takes about ten turns of the event loop, and each of them may wait for a slice. */
const SLICE_MS = 3;
/** About as many stored reminders as can be read and checked in a slice. */
export const ROWS_PER_SLICE = 50;

let slice: { end: number; over: Promise<void> } | undefined;

/**
 * Runs one piece of a long computation. That is at once, unless such pieces have already kept the event loop for a
 * slice: then timers and sockets get their turn first. Pieces that were started together share the slices.
 */
export async function inTimeSlice<Result>(piece: () => Result): Promise<Result> {
  while (slice && performance.now() >= slice.end) await slice.over;
  slice ??= {
    end: performance.now() + SLICE_MS,
    over: nextLoop().then(() => {
      slice = undefined;
    }),
  };
  return piece();
}

export function mapInTimeSlices<Item, Result>(items: Iterable<Item>, piece: (item: Item) => Result) {
  return Promise.all(Array.from(items, (item) => inTimeSlice(() => piece(item))));
}
