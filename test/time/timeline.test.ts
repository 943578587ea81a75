// When a reminder comes for each of its people, worked out with no bot around it.
import { expect, test } from "vitest";
import { givesNotice, warningTime } from "../../src/reminders/timeline/ahead.ts";
import { comingTimes } from "../../src/reminders/timeline/timeline.ts";
import { STANDARD_CALENDAR } from "../../src/time/working-time.ts";
import { at, BERLIN, NOW, plan, show } from "./scene.ts";

const tokyo = { id: "U1", name: "Tokyo", zone: "Asia/Tokyo", style: { locale: "en-GB" }, byDm: true };
const specOf = (request, more = {}) => ({
  content: "tea",
  owner: tokyo,
  recipients: [tokyo],
  schedules: [plan(request)],
  ...more,
});

test("time off runs by its taker's own dates, and excuses them from a repeat but not from a one-off", () => {
  const calendar = { ...STANDARD_CALENDAR, away: [{ from: "2027-01-05", to: "2027-01-05" }] };
  const next = (request) => {
    const timeline = { spec: specOf(request), position: { firedThrough: NOW, settled: [] } };
    return comingTimes(timeline, () => calendar).map((time) => show(time.at));
  };
  // At 18:00 in Berlin it is the next day in Tokyo.
  expect(next({ when: { time: "18:00" }, repeat: "FREQ=DAILY" })).toEqual(["2027-01-05 18:00"]);
  expect(next({ when: { time: "18:00" } })).toEqual(["2027-01-04 18:00"]);
});

test("across a clock change, a warning in days keeps the local time, and one in hours is elapsed time", () => {
  const due = at("2027-03-28T09:00:00+02:00");
  const warnings = ["P1D", "PT24H"].map((before) => show(warningTime(due, BERLIN, before)));
  expect(warnings).toEqual(["2027-03-27 09:00", "2027-03-27 08:00"]);
});

test.each([
  ["FREQ=DAILY;INTERVAL=2", false],
  ["FREQ=WEEKLY;BYDAY=MO,TU", false],
  ["FREQ=DAILY;INTERVAL=3", true],
])("a day's notice of a turn under %s: %s", (repeat, expected) => {
  const spec = specOf({ when: { date: "03-22" }, repeat }, { rotates: true });
  expect(givesNotice({ spec })).toBe(expected);
});
