import { expect, test } from "vitest";
import { reschedule } from "../../src/time/reschedule.ts";
import { dependsOnCalendar } from "../../src/time/schedule.ts";
import { addDuration } from "../../src/time/when/arithmetic.ts";
import { isWorkingTime, nextWorkingTime, STANDARD_CALENDAR } from "../../src/time/working-time.ts";
import { at, BERLIN, brief, holidaysOn, NOW, plan, SUNDAY_TO_THURSDAY, show } from "./scene.ts";

const WEEKDAYS = "BYDAY=MO,TU,WE,TH,FR";
const nights = { ...STANDARD_CALENDAR, hours: { start: "22:00", end: "06:00" } };
const friday = { now: at("2027-01-08T18:00+01:00"), zone: BERLIN };

test.each([
  ["FREQ=DAILY", "01-11, 01-12, 01-13", "01-10, 01-11, 01-12"],
  [`FREQ=WEEKLY;${WEEKDAYS}`, "01-11, 01-12, 01-13", "01-10, 01-11, 01-12"],
  [`FREQ=WEEKLY;${WEEKDAYS};BYSETPOS=-1`, "01-15, 01-22, 01-29", "01-14, 01-21, 01-28"],
  [`FREQ=MONTHLY;${WEEKDAYS};BYSETPOS=-1`, "01-29, 02-26, 03-31", "01-31, 02-28, 03-31"],
])("%s on working days, set on a Friday, follows each person's week", (repeat, standard, sundayToThursday) => {
  const schedule = plan({ repeat, workingDays: true }, friday);
  expect(dependsOnCalendar(schedule)).toBe(true);
  expect(brief(schedule)).toBe(standard);
  expect(brief(schedule, 3, { calendar: SUNDAY_TO_THURSDAY })).toBe(sundayToThursday);
});

test("without working days, Monday to Friday means just that", () => {
  const schedule = plan({ repeat: `FREQ=WEEKLY;${WEEKDAYS}` }, friday);
  expect([dependsOnCalendar(schedule), brief(schedule, 1, { calendar: SUNDAY_TO_THURSDAY })]).toEqual([false, "01-11"]);
});

test("a change on a Friday doesn't cost someone else their Sunday", () => {
  const schedule = plan({ repeat: "FREQ=DAILY", workingDays: true });
  const changed = reschedule(schedule, at("2027-01-11T09:00+01:00"), { when: { time: "10:00" } }, friday);
  expect(brief(changed, 1)).toBe("01-11 10:00");
  expect(brief(changed, 1, { calendar: SUNDAY_TO_THURSDAY })).toBe("01-10 10:00");
});

test("business days follow the week", () => {
  expect(show(addDuration(NOW, 4, "business_days", BERLIN, SUNDAY_TO_THURSDAY))).toBe("2027-01-10 10:00");
});

test.each(["FREQ=HOURLY;INTERVAL=4", "FREQ=DAILY;BYHOUR=0,4,8,12,16,20"])(
  "%s keeps to each person's own hours",
  (repeat) => {
    const request = { when: { date: "01-08", time: "16:00" }, repeat };
    const own = plan({ ...request, workingHours: "own" });
    expect(brief(own)).toBe("01-08 16:00, 01-11 12:00, 01-11 16:00");
    expect(brief(own, 2, { calendar: SUNDAY_TO_THURSDAY })).toBe("01-10 08:00, 01-10 12:00");
    expect(brief(own, 3, { calendar: nights })).toBe("01-09 00:00, 01-09 04:00, 01-12 00:00");
    const fixed = plan({ ...request, workingHours: STANDARD_CALENDAR.hours });
    expect(brief(fixed, 3, { calendar: nights })).toBe(brief(own));
  },
);

test.each([
  ["2027-01-04T17:00", undefined, "2027-01-04 17:00"],
  ["2027-01-04T08:59", undefined, "2027-01-04 09:00"],
  ["2027-01-04T17:01", holidaysOn("2027-01-05"), "2027-01-06 09:00"],
  ["2027-03-26T18:00", undefined, "2027-03-29 09:00"],
  ["2027-01-07T17:00", SUNDAY_TO_THURSDAY, "2027-01-10 08:00"],
  ["2027-01-09T03:00", nights, "2027-01-09 03:00"],
  ["2027-01-11T03:00", nights, "2027-01-11 22:00"],
])("working time at or after %s", (time, calendar, expected) => {
  const from = at(`${time}+01:00`);
  expect(show(nextWorkingTime(from, BERLIN, calendar))).toBe(expected);
  expect(isWorkingTime(from, BERLIN, calendar)).toBe(show(from) === expected);
});

test.each([
  ["FREQ=MONTHLY;BYMONTHDAY=16;COUNT=3", "before", "01-15, 02-15, 03-16"],
  ["FREQ=MONTHLY;BYMONTHDAY=16;UNTIL=01-16", "after", "01-18"],
  ["FREQ=MONTHLY;BYMONTHDAY=31;COUNT=2", "after", "02-01, 03-01"],
  ["FREQ=WEEKLY;BYDAY=FR,SA,SU;BYHOUR=9,15;COUNT=3", "before", "01-08, 01-08 15:00, 01-15"],
])("%s, or the working day %s", (repeat, orWorkingDay, expected) => {
  const calendar = holidaysOn("2027-02-16");
  expect(brief(plan({ repeat, orWorkingDay, workingDays: true }, { calendar }), 9, { calendar })).toBe(expected);
});

test.each([
  ["FREQ=MONTHLY;BYMONTHDAY=16", "before", { from: "01-16" }, "02-16"],
  ["FREQ=MONTHLY;BYMONTHDAY=16", "before", { from: "01-15" }, "02-16"],
  ["FREQ=MONTHLY;BYMONTHDAY=16", "before", { from: "01-16", to: "01-24" }, "01-15"],
  ["FREQ=MONTHLY;BYMONTHDAY=16,18", "after", { from: "01-16" }, "01-18"],
])("%s, or the working day %s, with a skip of %j", (repeat, orWorkingDay, skip, expected) => {
  expect(brief(plan({ repeat, orWorkingDay, skip: [skip] }), 1)).toBe(expected);
});

test("a one-off moves off a day off too", () => {
  expect(brief(plan({ when: { date: "16" }, orWorkingDay: "after" }))).toBe("01-18");
});

test("a change keeps an occurrence that is waiting for the working day after", () => {
  const schedule = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16", orWorkingDay: "after" });
  const sunday = { now: at("2027-01-17T12:00Z"), zone: BERLIN };
  expect(brief(reschedule(schedule, schedule.first, { when: { time: "10:00" } }, sunday), 2)).toBe(
    "01-18 10:00, 02-16 10:00",
  );
  expect(brief(reschedule(schedule, schedule.first, { orWorkingDay: null }, { ...sunday, now: NOW }), 1)).toBe("01-16");
});

test("a change on a Sunday neither drops nor repeats that day's occurrence for someone who works it", () => {
  const changedAt = (time) => {
    const context = { now: at(`2027-01-10T${time}+01:00`), zone: BERLIN };
    const schedule = plan({ repeat: "FREQ=DAILY", workingDays: true });
    const changed = reschedule(schedule, at("2027-01-11T09:00+01:00"), { when: { time: "15:00" } }, context);
    return brief(changed, 1, { calendar: SUNDAY_TO_THURSDAY });
  };
  expect(["08:00", "10:00"].map(changedAt)).toEqual(["01-10 15:00", "01-11 15:00"]);
});
