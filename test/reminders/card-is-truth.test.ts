import fc from "fast-check";
import { expect, test } from "vitest";
import { dates, words } from "../support/reading.ts";
import { arrivals, openOffice } from "./scene.ts";

/** Zones, each with a day in 2027 on which its clocks change, and one whose clocks never do. */
const CLOCK_CHANGES = [
  ["America/New_York", "03-14"],
  ["Europe/Berlin", "03-28"],
  ["Australia/Lord_Howe", "04-04"],
  ["Asia/Kathmandu", "06-01"],
  ["Pacific/Auckland", "09-26"],
  ["Europe/London", "10-31"],
  ["America/St_Johns", "11-07"],
];
const DAY = 86_400_000;

const request = fc.record({
  daysAhead: fc.integer({ min: 0, max: 2 }),
  time: fc.constantFrom("00:00", "01:30", "01:45", "02:00", "02:15", "02:30", "03:00", "09:00", "23:59"),
  repeat: fc.constantFrom(undefined, "FREQ=DAILY", "FREQ=WEEKLY;BYDAY=SA,SU", "FREQ=HOURLY;INTERVAL=13"),
  inOwnZone: fc.boolean(),
});

test("what fires is exactly what the cards showed, in order, across zones and clock changes", async () => {
  const world = await openOffice();
  for (const [seed, [zone, day]] of CLOCK_CHANGES.entries()) {
    const change = Date.parse(`2027-${day}`);
    const local = world.slack.addPerson(zone, zone);
    await world.travelTo(change - 4 * DAY);

    const shown = [];
    for (const { daysAhead, time, repeat, inOwnZone } of fc.sample(request, { seed, numRuns: 3 })) {
      const date = new Date(change - daysAhead * DAY).toISOString().slice(0, 10);
      const content = `Number ${shown.length}`;
      const { card } = await world.schedule({
        content,
        when: { date, time, timezone: inOwnZone ? "recipient" : zone },
        repeat: repeat && `${repeat};COUNT=3`,
        people: [local.id],
      });
      expect(dates(card)).toHaveLength(repeat ? 3 : 1);
      shown.push(...dates(card).map((at) => `${at} ${content}`));
    }

    const times = await arrivals(world, "2028-01-01");
    const fired = world.reminders(local.dm).map((it, index) => `${times[index]} ${/Number \d+/.exec(words(it))}`);
    expect(fired.toSorted(), zone).toEqual(shown.toSorted());
    expect(times).toEqual(times.toSorted());
  }
});
