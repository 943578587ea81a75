import { expect, onTestFinished, test, vi } from "vitest";
import { withLongStringsAside, withLongStringsBack } from "../../src/agent/long-strings.ts";
import { mapInTimeSlices } from "../../src/plumbing/time-slices.ts";

test("computations that start together let the event loop turn after each slice, and keep their order", async () => {
  let clock = 0;
  const now = vi.spyOn(performance, "now").mockImplementation(() => clock);
  onTestFinished(() => now.mockRestore());
  const turnedAt = [];
  let turning = setImmediate(function turn() {
    turnedAt.push(clock);
    turning = setImmediate(turn);
  });
  const slowly = (item) => {
    clock += 2;
    return item;
  };
  const results = await Promise.all([mapInTimeSlices("abc", slowly), mapInTimeSlices("defg", slowly)]);
  clearImmediate(turning);
  expect(results.flat().join("")).toBe("abcdefg");
  expect(turnedAt).toEqual([4, 8, 12]);
});

test("a long string goes back into a request as it was, whatever is in it and wherever it is cut", async () => {
  const data = { short: "é", parts: [{ long: `a${"😀".repeat(140_000)}"\n\\` }, null, 1] };
  const { body } = await withLongStringsAside(data, (short) => {
    expect(JSON.stringify(short).length).toBeLessThan(200);
    return withLongStringsBack({ body: JSON.stringify(short) });
  });
  expect(JSON.parse(await body.text())).toEqual(data);
});
