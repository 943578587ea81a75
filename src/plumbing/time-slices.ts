import { setImmediate as nextLoop } from "node:timers/promises";

/** Sending a reminder takes about ten turns of the event loop, and each of them may wait for a slice. */
const SLICE_MS = 3;
/** About as many stored reminders as can be read and checked in a slice. */
export const ROWS_PER_SLICE = 50;

let slice: { end: number; over: Promise<void> } | undefined;

const isUsedUp = () => slice !== undefined && performance.now() >= slice.end;

function beginOrJoin(): void {
  slice ??= {
    end: performance.now() + SLICE_MS,
    over: nextLoop().then(() => {
      slice = undefined;
    }),
  };
}

/**
 * Runs one piece of a long computation. That is at once, unless such pieces have already kept the event loop for a
 * slice: then timers and sockets get their turn first. Waiting pieces run in the order in which they came.
 */
export async function inTimeSlice<Result>(piece: () => Result): Promise<Result> {
  while (isUsedUp()) await slice?.over;
  beginOrJoin();
  return piece();
}

/** For a short step that must not queue behind waiting pieces. It waits for one turn of the event loop at most. */
export async function restIfBusy(): Promise<void> {
  if (isUsedUp()) await slice?.over;
  beginOrJoin();
}

/** One piece after another, so that other computations take turns with this one and don't wait for its end. */
export async function mapInTimeSlices<Item, Result>(
  items: Iterable<Item>,
  piece: (item: Item) => Result | Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const item of items) results.push(await inTimeSlice(() => piece(item)));
  return results;
}
