import { describe, expect, test } from "vitest";
import { InputError } from "../../src/messages/input-error.ts";
import {
  moveOccurrence,
  moveToZone,
  pause,
  reschedule,
  resume,
  shiftSchedule,
  skipDates,
} from "../../src/time/reschedule.ts";
import { isPaused, nextOccurrence } from "../../src/time/schedule.ts";
import { scheduleSchema } from "../../src/time/schedule-schema.ts";
import { at, BERLIN, brief, NOW, plan } from "./scene.ts";

const context = (now = NOW) => ({ now, zone: BERLIN });
const stored = (schedule) => scheduleSchema.parse(JSON.parse(JSON.stringify(schedule)));
const next = (schedule, now) => nextOccurrence(schedule, now, undefined) ?? schedule.first;
const change = (schedule, what, now = NOW) => stored(reschedule(schedule, next(schedule, now), what, context(now)));
const shift = (schedule, by, now = NOW) => stored(shiftSchedule(schedule, next(schedule, now), by, context(now)));
const move = (schedule, date, what) => stored(moveOccurrence(schedule, date, what, context()));
const thursdays = plan({ repeat: "FREQ=WEEKLY;BYDAY=TH" });

describe("a form", () => {
  test.each([
    ["FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR", { date: "2027-01-09" }, "01-11, 01-12, 01-13"],
    ["FREQ=MONTHLY;BYMONTHDAY=-1", { date: "2027-01-29" }, "01-31, 02-28, 03-31"],
    ["FREQ=WEEKLY;BYDAY=MO", { date: "2027-01-13", time: "10:00" }, "01-18 10:00, 01-25 10:00, 02-01 10:00"],
    ["FREQ=WEEKLY;INTERVAL=2;BYDAY=MO", { date: "2027-01-13" }, "01-18, 02-01, 02-15"],
    ["FREQ=WEEKLY;INTERVAL=2;BYDAY=TH", { date: "2026-12-31" }, "01-14, 01-28, 02-11"],
    ["FREQ=DAILY;BYHOUR=12,17", { date: "2027-01-09", time: "12:00" }, "01-09 12:00, 01-09 17:00, 01-10 12:00"],
    ["FREQ=DAILY;BYHOUR=12,17", { date: "2027-01-04", time: "18:00" }, "01-04 17:00, 01-04 18:00, 01-05 17:00"],
  ])("keeps the rule %s when given %j", (repeat, when, expected) => {
    expect(brief(change(plan({ repeat }), { when, keepRule: true, keepPhase: true }))).toBe(expected);
  });

  test("counts an interval from a past date, which the tool doesn't", () => {
    const request = { when: { date: "2026-12-31" }, repeat: "FREQ=WEEKLY;INTERVAL=2" };
    expect(brief(plan(request), 2)).toBe("01-07, 01-21");
    expect(brief(plan({ ...request, keepPhase: true }), 2)).toBe("01-14, 01-28");
    expect(brief(change(thursdays, { ...request, keepPhase: true }), 2)).toBe("01-14, 01-28");
  });
});

test("a date only says when a rule with several days a week starts", () => {
  expect(brief(change(plan({ repeat: "FREQ=WEEKLY;BYDAY=MO,WE" }), { when: { date: "09" } }))).toBe(
    "01-11, 01-13, 01-18",
  );
});

test("an end can be set, moved and taken away", () => {
  const fortnightly = plan({ repeat: "FREQ=WEEKLY;INTERVAL=2;BYDAY=TH;COUNT=2" });
  expect(brief(change(fortnightly, { until: "2027-02-04" }), 9)).toBe("01-07, 01-21, 02-04");
  expect(brief(change(fortnightly, { until: "W1" }), 9)).toBe("01-07");
  expect(brief(change(fortnightly, { until: null }), 4)).toBe("01-07, 01-21, 02-04, 02-18");
  expect(() => change(fortnightly, { until: "2027-01-05" })).toThrow(/before it first fires/);
  expect(() => change(plan({ when: { add: "P1D" } }), { until: "2027-02-04" })).toThrow(/Only a repeat/);
});

test("a new repeat can leave out dates and weeks", () => {
  const skip = [{ from: "01-05" }, { from: "2027-01-07", to: "09" }, { from: "W2", to: "W3" }];
  expect(brief(plan({ repeat: "FREQ=DAILY", skip }))).toBe("01-06, 01-10, 01-25");
  expect(brief(skipDates(thursdays, { from: "W01" }, at("2027-01-06")), 1)).toBe("01-14");
  expect(() => plan({ when: { add: "P1D" }, skip })).toThrow(/Only a repeat/);
  expect(() => plan({ repeat: "FREQ=DAILY", skip: Array(101).fill(skip[0]) })).toThrow(/at most 100/);
});

test("a short end before the next time is not taken for next year's", () => {
  expect(() => change(thursdays, { until: "01-06" })).toThrow(/before it first fires/);
});

test("a change that leaves the end alone neither adds a time nor loses one", () => {
  const twice = plan({ repeat: "FREQ=DAILY;BYHOUR=9,17;UNTIL=P1D" });
  expect(brief(change(twice, { workingDays: true }), 9)).toBe("01-04 17:00, 01-05");
  const payday = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16;UNTIL=20270116T120000", orWorkingDay: "before" });
  expect(brief(change(payday, { when: { time: "15:00" } }))).toBe("01-15 15:00");
});

test.each([
  ["FREQ=DAILY", { workingDays: false }, "01-09, 01-10, 01-11"],
  ["FREQ=MONTHLY;BYMONTHDAY=9", { orWorkingDay: "after" }, "01-11, 02-09, 03-09"],
])("%s on working days, changed on a Friday by %j, gains that weekend's", (repeat, what, expected) => {
  expect(brief(change(plan({ repeat, workingDays: true }), what, at("2027-01-08T17:00Z")))).toBe(expected);
});

test.each([
  ["FREQ=MONTHLY;INTERVAL=3", "04-05, 07-05"],
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=TU", "01-19, 02-02"],
  ["FREQ=WEEKLY;INTERVAL=2;BYDAY=TH", "01-07, 01-21"],
])("a one-off that has come and is to repeat by %s counts as the first, if it fits", (repeat, expected) => {
  expect(brief(change(plan({ when: { add: "P1D" } }), { repeat }, at("2027-01-05T12:00Z")), 2)).toBe(expected);
});

test.each([
  [{}, { from: "12-28", to: "01-08" }, "2026-12-28", "2027-01-08"],
  [{}, { from: "W53", to: "W1" }, "2026-12-28", "2027-01-10"],
  [{}, { from: "12-20", to: "01-02" }, "2027-12-20", "2028-01-02"],
  [{}, { from: "12-20", to: "2027-12-24" }, "2027-12-20", "2027-12-24"],
  [{}, { from: "01", to: "10" }, "2027-02-01", "2027-02-10"],
  [{ date: "02-01" }, { from: "15" }, "2027-02-15", "2027-02-15"],
])("from %j, a skip of %j is the range under way or else the next", (when, skip, from, to) => {
  expect(plan({ when, repeat: "FREQ=DAILY", skip: [skip] }).repeat.skips).toEqual([{ from, to }]);
});

test("a week without its year is never last year's", () => {
  expect(brief(plan({ when: { date: "W12", add: "P1Y", on: "monday" } }))).toBe("2028-03-20");
});

test("changes take full-width text", () => {
  expect(brief(shift(thursdays, "ＰＴ１Ｈ"), 1)).toBe("01-07 10:00");
  expect(brief(change(thursdays, { until: "０１－０８" }))).toBe("01-07");
  expect(brief(move(thursdays, "０１－０７ ０９：００", { shift: "P1D" }), 1)).toBe("01-08");
});

test("an open pause outlasts changes, and resuming keeps the skips", () => {
  const paused = stored(pause(skipDates(thursdays, { from: "02-11" }, NOW), NOW));
  const february = at("2027-02-01");
  const changed = moveToZone(change(paused, { when: { time: "10:00" } }, february), "Asia/Tokyo", february, undefined);
  expect([isPaused(changed), nextOccurrence(changed, february, undefined)]).toEqual([true, undefined]);
  expect([isPaused(resume(changed)), brief(resume(changed), 2)]).toEqual([false, "02-04 10:00, 02-18 10:00"]);
  expect(brief(change(paused, { repeat: null }, february))).toBe("02-04");
});

describe("a shift", () => {
  test("by an hour keeps an end on the 31st", () => {
    const schedule = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=31;UNTIL=03-31", workingDays: true });
    expect(brief(shift(schedule, "PT1H"))).toBe("03-31 10:00");
  });

  test.each([
    [undefined, "P1W", "01-17"],
    [undefined, "-PT1H", "01-10 08:00"],
    ["FREQ=WEEKLY;BYDAY=TH;UNTIL=01-21", "P1D", "01-15, 01-22"],
    ["FREQ=WEEKLY;INTERVAL=2;BYDAY=TH", "P1W", "01-21, 02-04, 02-18"],
    ["FREQ=WEEKLY;BYDAY=MO,FR", "-PT10H", "01-10 23:00, 01-14 23:00, 01-17 23:00"],
    ["FREQ=WEEKLY;BYDAY=TH", "P1M", "02-18, 02-25, 03-04"],
    ["FREQ=MONTHLY;BYMONTHDAY=-1", "-P2D", "01-29, 02-26, 03-29"],
    ["FREQ=MONTHLY;BYMONTHDAY=-1;COUNT=2", "P1D", "02-01, 03-01"],
    ["FREQ=MONTHLY;BYMONTHDAY=1", "-P1D", "01-31, 02-28, 03-31"],
    ["FREQ=MONTHLY;BYMONTHDAY=31", "PT16H", "02-01 01:00, 03-01 01:00, 04-01 01:00"],
    ["FREQ=MONTHLY;BYMONTHDAY=31", "-PT10H", "01-30 23:00, 02-27 23:00, 03-30 23:00"],
    ["FREQ=MONTHLY;BYDAY=2TU", "P1W", "01-19, 02-16, 03-16"],
    ["FREQ=MONTHLY;BYDAY=2TU;UNTIL=03-10", "P1M", "02-09, 03-09, 04-13"],
    ["FREQ=YEARLY;BYMONTH=3;BYMONTHDAY=28", "P1W", "04-04, 2028-04-04, 2029-04-04"],
    ["FREQ=HOURLY;INTERVAL=5;COUNT=2", "PT30M", "01-10 09:30, 01-10 14:30"],
    ["FREQ=MONTHLY;BYMONTH=4,5;BYMONTHDAY=24", "P1W", "04-30, 05-31, 2028-04-30"],
    ["FREQ=MONTHLY;BYMONTH=1,2;BYMONTHDAY=30;UNTIL=02-28", "-P1D", "01-29, 02-28"],
    ["FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=25;UNTIL=20280225", "P1W", "03-04, 2028-03-04"],
  ])("of %s by %s", (repeat, by, expected) => {
    expect(brief(shift(plan({ when: { date: "01-10" }, repeat }), by))).toBe(expected);
  });

  test.each([
    ["FREQ=MONTHLY;BYMONTHDAY=28", "P1W", /No rule can say/],
    ["FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", "P1D", /No rule can say/],
    ["FREQ=WEEKLY;BYDAY=TH;BYHOUR=9,23", "PT2H", /No rule can say/],
    ["FREQ=MONTHLY;BYMONTHDAY=30;BYHOUR=23", "PT2H", /No rule can say/],
    ["FREQ=MONTHLY;BYMONTHDAY=28;BYHOUR=23", "PT2H", /No rule can say/],
    ["FREQ=MONTHLY;BYMONTHDAY=29;BYHOUR=1", "-PT2H", /No rule can say/],
    ["FREQ=WEEKLY;BYDAY=TH", "-P1W", /already passed/],
    ["FREQ=DAILY", "P999999Y", /too far/],
  ])("of %s by %s is refused", (repeat, by, reason) => {
    expect(() => shift(plan({ repeat }), by)).toThrow(reason);
  });
});

describe("a moved occurrence", () => {
  const moved = move(thursdays, "2027-01-07", { when: { weekday: "friday", time: "15:00" } });

  test("leaves the others alone, and can be moved again or back", () => {
    expect(brief(moved)).toBe("01-08 15:00, 01-14, 01-21");
    expect(brief(move(moved, "01-07", { shift: "P1W" }))).toBe("01-14, 01-15 15:00, 01-21");
    expect(move(moved, "01-08", { when: { date: "01-07", time: "09:00" } })).toEqual(thursdays);
  });

  test("lasts through skips, changes, shifts and a new zone", () => {
    expect(brief(skipDates(moved, { from: "14" }, NOW), 2)).toBe("01-08 15:00, 01-21");
    expect(brief(skipDates(moved, { from: "08" }, NOW), 1)).toBe("01-14");
    expect(brief(change(moved, { when: { time: "10:00" } }), 2)).toBe("01-08 15:00, 01-14 10:00");
    expect(brief(shift(moved, "PT1H"), 2)).toBe("01-08 16:00, 01-14 10:00");
    expect(brief(moveToZone(moved, "Asia/Tokyo", NOW, undefined), 2)).toBe("01-08 15:00, 01-14");
  });

  test("gives way to new days, unless its own day has gone by", () => {
    const wednesdays = { when: { weekday: "wednesday" } };
    expect(brief(change(moved, wednesdays), 2)).toBe("01-06, 01-13");
    expect(brief(change(moved, wednesdays, at("2027-01-07T20:00Z")), 2)).toBe("01-08 15:00, 01-13");
  });

  test("from today lasts through a change to a time that has passed today", () => {
    const thursday = at("2027-01-07T08:00+01:00");
    expect(brief(change(moved, { when: { time: "07:00" } }, thursday), 2)).toBe("01-08 15:00, 01-14 07:00");
  });

  test("that came early doesn't come again after a change", () => {
    const early = move(thursdays, "01-07", { shift: "-P2D" });
    const wednesday = at("2027-01-06");
    expect(brief(change(early, { when: { time: "10:00" } }, wednesday), 1, { after: wednesday })).toBe("01-14 10:00");
  });

  test("from the working day before lasts through a change made after that day", () => {
    const payday = move(plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16", orWorkingDay: "before" }), "15", { shift: "P4D" });
    expect(brief(change(payday, { until: "2027-03-01" }, at("2027-01-15T20:00Z")))).toBe("01-19, 02-16");
  });

  test("that came early doesn't come again on the working day after", () => {
    const payday = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16", orWorkingDay: "after" });
    const early = move(payday, "18", { when: { date: "15" } });
    const sunday = at("2027-01-17T12:00Z");
    const changed = [
      change(early, { until: "2027-06-01" }, sunday),
      moveOccurrence(early, "03-16", { shift: "P1D" }, context(sunday)),
    ];
    expect(changed.map((schedule) => brief(schedule, 1, { after: sunday }))).toEqual(["02-16", "02-16"]);
  });

  test("can be named by the day off that a working day stands in for", () => {
    const payday = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16", orWorkingDay: "before" });
    expect(brief(move(payday, "16", { when: { date: "13" } }), 2)).toBe("01-13, 02-16");
  });

  test("can outlive the end, and still be changed", () => {
    const last = move(plan({ repeat: "FREQ=WEEKLY;BYDAY=TH;COUNT=1" }), "07", { shift: "P1D" });
    expect(brief(change(last, { when: { time: "16:00" } }, at("2027-01-07T20:00Z")))).toBe("01-08 16:00");
  });

  test("stays when the end is put between its new date and the one that it left", () => {
    const ended = change(move(thursdays, "01-14", { shift: "-P2D" }), { until: "01-12" });
    expect(brief(ended)).toBe("01-07, 01-12");
    expect(brief(change(ended, { when: { time: "10:00" } }))).toBe("01-07 10:00, 01-12");
    expect(brief(moveToZone(ended, "Asia/Tokyo", NOW, undefined))).toBe("01-07, 01-12");
    expect(brief(change(ended, { until: "01-11" }))).toBe("01-07");
    expect(brief(change(ended, { until: null }))).toBe("01-07, 01-12, 01-21");
  });

  describe("is one of a count", () => {
    const counted = (count, by) => move(plan({ repeat: `FREQ=WEEKLY;BYDAY=TH;COUNT=${count}` }), "07", { shift: by });
    const thursday = at("2027-01-07T08:00+01:00");

    test("after a change to a time that has passed today", () => {
      const earlier = { when: { time: "07:00" } };
      expect(brief(change(counted(2, "P1D"), earlier, thursday))).toBe("01-08, 01-14 07:00");
      expect(brief(shift(counted(2, "P1D"), "-PT2H", thursday))).toBe("01-08 07:00, 01-14 07:00");
      expect(brief(shift(counted(1, "P1D"), "-PT2H", thursday))).toBe("01-08 07:00");
      expect(brief(change(counted(1, "P2W"), earlier, thursday))).toBe("01-21");
    });

    test("if a new rule makes the time that it moved to", () => {
      const daily = change(counted(3, "P1D"), { repeat: "FREQ=DAILY" }, at("2027-01-06T20:00Z"));
      expect(brief(daily, 9)).toBe("01-08, 01-09, 01-10");
    });

    test("if only moved ones are left", () => {
      const both = move(counted(2, "P9D"), "14", { shift: "P3D" });
      const friday = at("2027-01-15");
      expect(brief(change(both, { when: { time: "10:00" } }, friday))).toBe("01-16, 01-17");
      expect(brief(shift(both, "PT1H", friday))).toBe("01-16 10:00, 01-17 10:00");
    });

    test("if it came early, and the rule no longer has its day", () => {
      const fridays = change(counted(3, "-P2D"), { when: { weekday: "friday" } }, thursday);
      expect([brief(fridays, 3, { after: thursday }), fridays.repeat.end.count]).toEqual(["01-08, 01-15", 2]);
    });
  });

  test("is named by its time if its day has several", () => {
    const twice = plan({ repeat: "FREQ=DAILY;BYHOUR=9,17" });
    expect(() => move(twice, "01-05", { shift: "PT1H" })).toThrow(/2027-01-05T09:00/);
    expect(brief(move(twice, "01-05T17:00", { shift: "PT1H" }))).toBe("01-04 17:00, 01-05, 01-05 18:00");
  });

  test.each([
    ["01-06", "P1D"],
    ["01-07", "P1W"],
    ["01-07", "-P1W"],
    ["01-14", "P6D"],
  ])("of %s by %s is refused", (date, by) => {
    expect(() => move(skipDates(thursdays, { from: "20" }, NOW), date, { shift: by })).toThrow(InputError);
  });
});
