import fc from "fast-check";
import { RRuleTemporal } from "rrule-temporal";
import { expect, test } from "vitest";
import { InputError } from "../../src/messages/input-error.ts";
import { english } from "../../src/messages/translator.ts";
import { reschedule, shiftSchedule } from "../../src/time/reschedule.ts";
import { nextOccurrence, upcoming } from "../../src/time/schedule.ts";
import { scheduleSchema } from "../../src/time/schedule-schema.ts";
import { endInWords, repeatInWords } from "../../src/time/words/words.ts";
import { ToolError } from "../../src/tool-error.ts";
import { isThorough } from "../support/thorough.ts";
import { at, plan } from "./scene.ts";

const runs = { seed: 2027, numRuns: isThorough ? 300 : 100 };
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const some = (...values) => fc.subarray(values, { minLength: 1, maxLength: Math.min(3, values.length) });
const one = fc.constantFrom;

const weekdays = some("MO", "TU", "WE", "TH", "FR", "SA", "SU");
const rule = fc
  .oneof(
    fc.record({ FREQ: one("MINUTELY"), INTERVAL: one(7, 30, 90), BYDAY: maybe(weekdays) }),
    fc.record({
      FREQ: one("HOURLY"),
      INTERVAL: one(1, 2, 5),
      BYDAY: maybe(weekdays),
      BYMINUTE: maybe(some(0, 20, 45)),
    }),
    fc.record({
      FREQ: one("DAILY", "WEEKLY"),
      INTERVAL: one(1, 2, 3),
      BYDAY: maybe(weekdays),
      BYHOUR: maybe(some(0, 1, 2, 3, 23)),
      WKST: maybe(one("SU", "WE")),
    }),
    fc.record({ FREQ: one("WEEKLY", "MONTHLY"), BYDAY: weekdays, BYHOUR: some(2, 9), BYSETPOS: some(1, 2, -1) }),
    fc.record({
      FREQ: one("MONTHLY"),
      INTERVAL: one(1, 5),
      BYMONTHDAY: some(1, 13, 28, -1, -9),
      BYDAY: maybe(weekdays),
    }),
    fc.record({ FREQ: one("MONTHLY", "YEARLY"), BYDAY: some("1MO", "5FR", "-2SU"), BYMONTH: maybe(some(2, 3, 10)) }),
    fc.record({ FREQ: one("YEARLY"), INTERVAL: one(1, 2), BYYEARDAY: some(1, 60, 366, -1) }),
    fc.record({ FREQ: one("YEARLY"), BYWEEKNO: some(2, 20, 50), BYDAY: weekdays }),
  )
  .map((parts) =>
    Object.entries(parts)
      .flatMap(([name, value]) => (value ? [`${name}=${value}`] : []))
      .join(";"),
  );

const beforeClockChange = fc
  .tuple(
    one(
      ["Europe/Berlin", "2027-03-28"],
      ["Europe/Berlin", "2027-10-31"],
      ["America/Santiago", "2027-09-05"],
      ["America/Nuuk", "2027-03-28"],
      ["America/Havana", "2027-11-07"],
      ["Australia/Lord_Howe", "2027-10-02"],
      ["Australia/Lord_Howe", "2027-04-03"],
    ),
    fc.integer({ min: -2 * 86_400_000, max: 86_400_000 }),
  )
  .map(([[zone, date], shift]) => ({ zone, now: at(date) + shift }));
const when = fc.record({ time: maybe(one("00:00", "01:45", "02:15", "12:00", "23:30")) });

function unlessRefused(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError || error instanceof ToolError) return undefined;
    throw error;
  }
}

test("a stored schedule only moves forward, through the times that its card showed", () => {
  const request = fc.record({
    when,
    repeat: rule,
    workingDays: maybe(fc.boolean()),
    workingHours: maybe(one(undefined, "own")),
    orWorkingDay: maybe(one(undefined, "before", "after")),
    cap: maybe(one(1, 9)),
  });
  const property = fc.property(request, beforeClockChange, (request, context) => {
    const schedule = unlessRefused(() => plan(request, context));
    fc.pre(schedule !== undefined);
    const shown = upcoming(schedule, context.now, 25, undefined);
    // A fifth Friday in February comes only every 28 years or so.
    fc.pre(!/5FR.*BYMONTH=2$/.test(request.repeat));
    expect([shown[0], shown.length]).toEqual([schedule.first, request.cap ?? 25]);

    const stored = scheduleSchema.parse(JSON.parse(JSON.stringify(schedule)));
    let previous = context.now;
    for (const time of shown) {
      expect(time).toBeGreaterThan(previous);
      expect(nextOccurrence(stored, previous, undefined)).toBe(time);
      previous = time;
    }
    const unchanged = reschedule(stored, schedule.first, {}, context);
    expect(upcoming(unchanged, context.now, 25, undefined)).toEqual(shown);
    expect(repeatInWords(stored, english) + (endInWords(stored, english) ?? "")).not.toMatch(/undefined|NaN/);
  });
  fc.assert(property, runs);
});

test("a shift that is not refused moves every time by the same amount", () => {
  const by = fc.record({ days: one(0, 1, 2, 7, -1, -3), minutes: one(0, 30, 60, -90, 600) });
  const property = fc.property(rule, when, by, one(undefined, 5), (repeat, when, { days, minutes }, cap) => {
    const context = { now: at("2027-01-04T09:00Z"), zone: "UTC" };
    const schedule = unlessRefused(() => plan({ when: { ...when, date: "2027-02-10" }, repeat, cap }, context));
    const shifted =
      schedule && unlessRefused(() => shiftSchedule(schedule, schedule.first, `P${days}DT${minutes}M`, context));
    // A shift to the 29th or later follows the rule for short months instead.
    fc.pre(shifted !== undefined && !shifted.repeat.rule.byMonthDay?.some((date) => date > 28));
    const expected = upcoming(schedule, 0, 12, undefined).map((time) => time + (days * 1440 + minutes) * 60_000);
    expect(upcoming(shifted, 0, 12, undefined)).toEqual(expected);
  });
  fc.assert(property, runs);
});

test("where no clock changes and no day is clamped, rules expand as in another RFC 5545 library", () => {
  const property = fc.property(rule, beforeClockChange, (repeat, { now }) => {
    const schedule = unlessRefused(() => plan({ repeat }, { now, zone: "UTC" }));
    fc.pre(schedule !== undefined);
    const start = new Date(schedule.first).toISOString().replace(/[-:]|\.000Z/g, "");
    const theirs = new RRuleTemporal({ rruleString: `DTSTART;TZID=UTC:${start}\nRRULE:${repeat};COUNT=6` }).all();
    expect(upcoming(schedule, now, 6, undefined)).toEqual(theirs.map((time) => time.epochMilliseconds));
  });
  fc.assert(property, runs);
});

test("any input gives a time in the future or a refusal", () => {
  const field = (pattern) => maybe(fc.oneof({ weight: 9, arbitrary: fc.stringMatching(pattern) }, fc.string()));
  const anyWhen = fc.record({
    date: field(/^((\d{4}-)?[01]\d-)?[0-3]\d$/),
    weekday: field(/^(monday|sunday)?$/),
    add: field(/^-?P(-?\d{1,12}[YMWD])?(T-?\d{1,12}(\.5)?[HMS])?$/),
    on: field(/^([0-3]\d|last day|(first |last )?friday)$/),
    time: field(/^[0-2]\d:[0-5]\d$/),
  });
  const extra = fc.stringMatching(/^(;(COUNT|BYSECOND|BYSETPOS|BYMONTHDAY|UNTIL)=(-?\d{1,3}|\d{8}|-?P\d{1,9}[DY]))?$/);
  const anyRule = maybe(
    fc.oneof(
      fc.string(),
      fc.tuple(rule, extra).map((parts) => parts.join("")),
    ),
  );
  const property = fc.property(anyWhen, anyRule, beforeClockChange, (when, repeat, context) => {
    const existing = plan({ repeat: "FREQ=MONTHLY;BYDAY=2TU;COUNT=5" }, context);
    const results = [
      unlessRefused(() => plan({ when, repeat }, context)),
      unlessRefused(() => reschedule(existing, existing.first, { when, repeat }, context)),
    ];
    for (const schedule of results.filter(Boolean)) expect(schedule.first).toBeGreaterThan(context.now);
  });
  fc.assert(property, { ...runs, numRuns: 3 * runs.numRuns });
});
