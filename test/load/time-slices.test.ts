import { setImmediate as nextLoop } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { withLongStringsAside, withLongStringsBack } from "../../src/agent/long-strings.ts";
import { inTimeSlice, mapInTimeSlices } from "../../src/plumbing/time-slices.ts";
import { openReplicas, rowsIn } from "../store/scene.ts";
import { usesPostgres } from "../support/database.ts";

/** Each call of `slowly` takes 2 ms, and nothing else takes any time. */
async function fakeWork() {
  // A slice that began by another clock must be over first.
  await nextLoop();
  const work = {
    elapsed: 0,
    slowly(item) {
      work.elapsed += 2;
      return item;
    },
  };
  const now = vi.spyOn(performance, "now").mockImplementation(() => work.elapsed);
  onTestFinished(() => now.mockRestore());
  return work;
}

test("computations that start together let the event loop turn after each slice, and keep their order", async () => {
  const work = await fakeWork();
  const turnedAt = [];
  let turning = setImmediate(function turn() {
    turnedAt.push(work.elapsed);
    turning = setImmediate(turn);
  });
  const results = await Promise.all([mapInTimeSlices("abc", work.slowly), mapInTimeSlices("defg", work.slowly)]);
  clearImmediate(turning);
  expect(results.flat().join("")).toBe("abcdefg");
  expect(turnedAt).toEqual([4, 8, 12]);
});

test("a short computation doesn't wait for the end of a long one", async () => {
  const work = await fakeWork();
  const long = mapInTimeSlices(Array(500), work.slowly);
  await nextLoop();
  expect(await inTimeSlice(() => work.elapsed)).toBeLessThan(20);
  await long;
});

test.skipIf(usesPostgres)("SQLite doesn't wait behind the pieces of computations", async () => {
  const { one: store } = await openReplicas();
  const work = await fakeWork();
  const pieces = Array.from({ length: 500 }, () => inTimeSlice(work.slowly));
  await nextLoop();
  await rowsIn(store, "outbox");
  expect(work.elapsed).toBeLessThan(20);
  await Promise.all(pieces);
});

test("a long string goes back into a request as it was, whatever is in it and wherever it is cut", async () => {
  const data = { short: "é", parts: [{ long: `a${"😀".repeat(140_000)}"\n\\` }, null, 1] };
  const { body } = await withLongStringsAside(data, (short) => {
    expect(JSON.stringify(short).length).toBeLessThan(200);
    return withLongStringsBack({ body: JSON.stringify(short) });
  });
  expect(JSON.parse(await body.text())).toEqual(data);
});
