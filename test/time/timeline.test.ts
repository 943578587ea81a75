// When a reminder comes for each of its people, worked out with no bot around it.
import { describe, expect, test } from "vitest";
import { eventsOf } from "../../src/reminders/export.ts";
import { patchTimes } from "../../src/reminders/planning/patch-times.ts";
import { comingWarnings, givesNotice, warningTime } from "../../src/reminders/timeline/ahead.ts";
import { comingTimes } from "../../src/reminders/timeline/timeline.ts";
import { inStep } from "../../src/time/reschedule.ts";
import { upcoming } from "../../src/time/schedule.ts";
import { STANDARD_CALENDAR } from "../../src/time/working-time.ts";
import { at, BERLIN, brief, NOW, plan, SUNDAY_TO_THURSDAY, show } from "./scene.ts";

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
  ["FREQ=DAILY", "P1M", "2027-02-26", "2027-03-03"],
  ["FREQ=WEEKLY;BYDAY=MO,TU,WE", "P1M", "2027-01-20", "2027-05-03"],
  ["FREQ=DAILY;BYHOUR=1,2,3;BYMINUTE=0,30", "P1D", "2027-03-25", "2027-03-30"],
  ["FREQ=DAILY;BYHOUR=1,2,3;BYMINUTE=0,30", "P1D", "2027-10-28", "2027-11-02"],
  ["FREQ=MINUTELY;INTERVAL=20", "P1D", "2027-03-26", "2027-03-29"],
  ["FREQ=MINUTELY;INTERVAL=20", "P1D", "2027-10-29", "2027-11-01"],
])("every time of %s gets its warning of %s, from %s to %s", (repeat, before, from, to) => {
  const spec = specOf({ repeat }, { warnBefore: [before] });
  const calendar = { ...STANDARD_CALENDAR, away: [] };
  const warned = [];
  for (let firedThrough = at(from); firedThrough < at(to); ) {
    const coming = comingWarnings({ spec, position: { firedThrough, settled: [] } }, () => calendar);
    firedThrough = coming[0].at;
    warned.push(...coming.filter((it) => it.at === firedThrough && it.at < at(to)).map((it) => it.occurrence.at));
  }
  const isInRange = (time) => time > at(from) && time < at(to);
  const owed = upcoming(spec.schedules[0], at(from), 320).filter((time) =>
    isInRange(warningTime(time, BERLIN, before)),
  );
  expect(warned.toSorted()).toEqual(owed);
});

test.each([
  ["FREQ=DAILY;INTERVAL=2", false],
  ["FREQ=WEEKLY;BYDAY=MO,TU", false],
  ["FREQ=DAILY;INTERVAL=3", true],
])("a day's notice of a turn under %s: %s", (repeat, expected) => {
  const spec = specOf({ when: { date: "03-22" }, repeat }, { rotates: true });
  expect(givesNotice({ spec })).toBe(expected);
});

describe("an export", () => {
  const exported = (request, user, calendarOf) => {
    const reminder = { spec: specOf(request), position: { firedThrough: NOW, settled: [] } };
    const [{ schedule, calendar }] = eventsOf(reminder, calendarOf, user);
    return brief(schedule, 4, { calendar });
  };

  test.each([
    ["10:30", "01-04 10:30, 01-05 10:30, 01-08 10:30, 01-09 10:30"],
    ["18:00", "01-04 18:00, 01-07 18:00, 01-08 18:00, 01-09 18:00"],
  ])("leaves out its reader's time off, by their own dates, at %s", (time, expected) => {
    const calendar = { ...STANDARD_CALENDAR, away: [{ from: "2027-01-06", to: "2027-01-07" }] };
    expect(exported({ when: { time }, repeat: "FREQ=DAILY" }, tokyo.id, () => calendar)).toBe(expected);
  });

  test("of a reminder for someone else follows their week, and hides their time off", () => {
    const theirs = { ...SUNDAY_TO_THURSDAY, away: [{ from: "2027-01-06", to: "2027-01-07" }] };
    const calendarOf = (user) => (user === tokyo.id ? theirs : { ...STANDARD_CALENDAR, away: [] });
    expect(exported({ repeat: "FREQ=DAILY", workingDays: true }, "U2", calendarOf)).toBe("01-05, 01-06, 01-07, 01-10");
  });
});

describe("in each person's own zone, when the asker's 4th is over in Tokyo", () => {
  const now = at("2027-01-04T17:00+01:00");
  const berliner = { ...tokyo, id: "U2", zone: BERLIN, settings: {} };
  const inBoth = (request, context) => [BERLIN, tokyo.zone].map((zone) => plan(request, { ...context, zone }));
  const schedules = inBoth({ when: { time: "18:00" }, repeat: "FREQ=DAILY" }, { now: at("2027-01-01") });
  const spec = { owner: berliner, recipients: [berliner, tokyo], eachInOwnZone: true, schedules };
  const patched = (patch) => patchTimes(spec, undefined, patch, { person: berliner, at: now }, () => STANDARD_CALENDAR);

  test.each([
    [{ skip: { from: "04" } }, "01-05 18:00"],
    [{ skip: { from: "2027-01-04" } }, "01-05 18:00"],
    [{ occurrence: "04", shift: "PT1H" }, "01-04 19:00"],
    [{ when: { date: "01-04", time: "20:00" } }, "01-04 20:00"],
  ])("%j does nothing to a later month there", async (patch, expected) => {
    const [here, there] = (await patched(patch)).schedules;
    expect(brief(here, 1, { after: now })).toBe(expected);
    expect(brief(there, 1, { after: now })).toMatch(/^01-05/);
    expect(brief(there, 1, { after: at("2027-02-04T00:00+09:00") })).toMatch(/^02-04 (18|20):00/);
  });

  test.each([
    ["FREQ=WEEKLY", "01-11 18:00"],
    ["FREQ=MONTHLY", "02-04 18:00"],
  ])("%s has the same days there", (repeat, expected) => {
    const [, there] = inStep(inBoth({ when: { time: "18:00" }, repeat }, { now }), now);
    expect(brief(there, 1, { after: now })).toBe(expected);
  });

  test("an end or a one-off on that date is refused, and not put off", async () => {
    await expect(patched({ until: "01-04" })).rejects.toThrow(/before it first fires/);
    expect(() => inStep(inBoth({ when: { date: "01-04", time: "18:00" } }, { now }), now)).toThrow(/already passed/);
  });
});
