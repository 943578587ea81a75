import ICAL from "ical.js";
import { expect, test } from "vitest";
import { toCalendar } from "../../src/time/ical/export.ts";
import { moveOccurrence, skipDates } from "../../src/time/reschedule.ts";
import { upcoming } from "../../src/time/schedule.ts";
import { BERLIN, holidaysOn, NOW, plan, SUNDAY_TO_THURSDAY } from "./scene.ts";

const fileOf = (event, calendar) => toCalendar([{ ...event, calendar }], { now: NOW });

function eventsIn(file) {
  return new ICAL.Component(ICAL.parse(file)).getAllSubcomponents("vevent").map((event) => new ICAL.Event(event));
}

async function readBack(schedule, holidays = undefined, summary = "stand-up") {
  const file = await fileOf({ id: "a", summary, schedule, next: schedule.first }, holidays);
  const events = eventsIn(file);
  expect(file).not.toContain("RDATE");
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(events.length);
  const times = events.flatMap((event) => {
    const starts = event.iterator();
    return Array.from({ length: 18 }, () => starts.next()?.toUnixTime() * 1000).filter(Boolean);
  });
  return { event: events[0], times: times.sort().slice(0, 18), byRule: events[0].component.hasProperty("rrule") };
}

test.each([
  [{ when: { add: "PT90M" } }, false],
  [{ repeat: "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU,SU;WKST=SU" }, true],
  [{ when: { timezone: "America/Vancouver" }, repeat: "FREQ=MONTHLY;BYDAY=2TU" }, true],
  [{ when: { timezone: "Australia/Lord_Howe" }, repeat: "FREQ=MONTHLY;BYMONTHDAY=31;COUNT=14" }, true],
  [{ when: { timezone: "America/St_Johns" }, repeat: "FREQ=YEARLY;BYMONTH=11;BYDAY=4TH" }, true],
  [{ repeat: "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1" }, true],
  [{ when: { date: "03-20" }, repeat: "FREQ=DAILY;UNTIL=04-02", workingDays: true }, true],
  [{ when: { date: "03-20", time: "02:30" }, repeat: "FREQ=DAILY" }, false],
  [{ repeat: "FREQ=MONTHLY;BYMONTHDAY=30" }, false],
  [{ when: { date: "10-30" }, repeat: "FREQ=HOURLY;INTERVAL=5" }, false],
])("%j opens at the same times (as a rule: %s)", async (request, byRule) => {
  const schedule = plan(request);
  expect(await readBack(schedule)).toMatchObject({ times: upcoming(schedule, NOW, 18, undefined), byRule });
});

test("skips and holidays are left out", async () => {
  const paused = skipDates(plan({ repeat: "FREQ=DAILY", workingDays: true }), { from: "07", to: "12" }, NOW);
  for (const holidays of [undefined, holidaysOn("2027-01-20")]) {
    expect((await readBack(paused, holidays)).times).toEqual(upcoming(paused, NOW, 18, holidays));
  }
});

test("a summary stays text", async () => {
  const { event } = await readBack(
    plan({ when: { add: "P1D" } }),
    undefined,
    `a;b,c\\\r\nEND:VEVENT\r${"交報告".repeat(40)}`,
  );
  expect(event.summary).toBe(`a;b,c\\\nEND:VEVENT\n${"交報告".repeat(40)}`);
});

test.each(["01-07", "01-14"])("the occurrence of %s is exported where it was moved to", async (date) => {
  const moved = moveOccurrence(
    plan({ repeat: "FREQ=WEEKLY;BYDAY=TH" }),
    date,
    { shift: "P1D" },
    { now: NOW, zone: BERLIN },
  );
  expect(await readBack(moved)).toMatchObject({ times: upcoming(moved, NOW, 18, undefined), byRule: true });
});

test("a Sunday-to-Thursday week, and a move off a day off, are exported as they fire", async () => {
  const working = plan({ repeat: "FREQ=DAILY", workingDays: true });
  expect((await readBack(working, SUNDAY_TO_THURSDAY)).times).toEqual(upcoming(working, NOW, 18, SUNDAY_TO_THURSDAY));
  const payday = plan({ repeat: "FREQ=MONTHLY;BYMONTHDAY=16", orWorkingDay: "before" });
  expect((await readBack(payday)).times).toEqual(upcoming(payday, NOW, 18, undefined));
});

test("an event needs no schedule", async () => {
  const [event] = eventsIn(await fileOf({ id: "snooze", summary: "call", next: NOW + 60_000 }));
  expect(event.startDate.toUnixTime() * 1000).toBe(NOW + 60_000);
});

test("only the repeats that are listed date by date share the file's 3,000 dates", async () => {
  const many = (count, repeat) => {
    const schedule = plan({ repeat });
    return Array.from({ length: count }, (_, n) => ({
      id: repeat + n,
      summary: repeat,
      schedule,
      next: schedule.first,
    }));
  };
  const hourlyDates = async (events) => (await toCalendar(events, { now: NOW })).match(/^SUMMARY:.*HOURLY/gm).length;
  expect(await hourlyDates([...many(60, "FREQ=DAILY"), ...many(1, "FREQ=HOURLY")])).toBe(60);
  expect(await hourlyDates(many(60, "FREQ=HOURLY"))).toBe(3000);
});
