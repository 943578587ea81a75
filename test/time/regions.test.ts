import { Worker } from "node:worker_threads";
import Holidays from "date-holidays";
import { expect, onTestFinished, test, vi } from "vitest";
import { InputError } from "../../src/messages/input-error.ts";
import { checkRegion, listRegions, loadRegionHolidays, suggestRegion } from "../../src/people/region-holidays.ts";
import { holidayName } from "../../src/time/holidays.ts";
import { skippedHolidays } from "../../src/time/schedule.ts";
import { STANDARD_CALENDAR } from "../../src/time/working-time.ts";
import { dayOfIsoDate } from "../../src/time/zone/wall-clock.ts";
import { NOW, plan } from "./scene.ts";

test.each([
  ["DE-BY", "2027-01-06", true],
  ["DE-BE", "2027-01-06", false],
  ["DE", "2027-12-24", false],
  ["DE", "2050-10-03", true],
  ["IS", "2027-12-31", false],
  ["AE", "2027-03-08", false],
  ["AE", "2027-03-11", true],
  ["AE", "2027-03-12", false],
  ["CN", "2027-03-08", false],
  ["CN", "2027-06-01", false],
  ["CN", "2027-10-01", true],
])("in %s, %s is a day off: %s", async (region, date, expected) => {
  expect((await loadRegionHolidays(region, NOW)).has(date)).toBe(expected);
});

test("a schedule names the holidays that it will skip", async () => {
  const skipped = async (request, language) => {
    const holidays = await loadRegionHolidays("DE-BY", NOW);
    return skippedHolidays(plan(request), NOW, 2, { ...STANDARD_CALENDAR, holidays }, language);
  };
  expect(await skipped({ repeat: "FREQ=DAILY", workingDays: true }, "en")).toEqual([
    { date: "2027-01-06", name: "Epiphany" },
    { date: "2027-03-26", name: "Good Friday" },
  ]);
  const mondays = { repeat: "FREQ=WEEKLY;BYDAY=MO;UNTIL=04-30", workingDays: true };
  expect(await skipped(mondays, "de")).toEqual([{ date: "2027-03-29", name: "Ostermontag" }]);
  expect(await skipped({ repeat: "FREQ=DAILY" }, "en")).toEqual([]);
});

test("holidays that were lost with their thread are worked out at the next try", async () => {
  const asking = vi.spyOn(Worker.prototype, "postMessage").mockImplementationOnce(function crash() {
    queueMicrotask(() => this.emit("error", new Error("Out of memory")));
    void this.terminate();
  });
  onTestFinished(() => asking.mockRestore());
  await expect(loadRegionHolidays("LU", NOW)).rejects.toThrow();
  expect((await loadRegionHolidays("LU", NOW)).on(dayOfIsoDate("2027-12-25"))).toMatchObject({ isWorked: false });
});

/** The Chinese characters of GB 2312 or of Big5, each of which has one script. */
function charactersOf(encoding, [firstLead, lastLead], firstTrail) {
  const from = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
  const decoder = new TextDecoder(encoding);
  return from(firstLead, lastLead)
    .flatMap((lead) => from(firstTrail, 0xfe).map((trail) => decoder.decode(Uint8Array.of(lead, trail))))
    .join("");
}

test.each([
  ["zh-Hans", "圣诞节", charactersOf("gbk", [0xb0, 0xf7], 0xa1)],
  ["zh-Hant", "聖誕節", charactersOf("big5", [0xa4, 0xc6], 0x40)],
])("every holiday's name for %s is in its script, like %s", (language, christmas, characters) => {
  const names = Object.keys(new Holidays().getCountries())
    .flatMap((country) => new Holidays(country).getRules())
    .filter(({ type }) => type === "public")
    .map(({ name }) => holidayName({ name: "", names: name }, language));
  expect(names).toContain(christmas);
  expect(names.filter((name) => name.match(/\p{sc=Han}/gu)?.some((it) => !characters.includes(it)))).toEqual([]);
});

test("a region is taken in any spelling, and an unknown one is refused", async () => {
  expect(await Promise.all([" de-by ", "de_BY", "ＪＰ", "uk-sct"].map(checkRegion))).toEqual([
    "DE-BY",
    "DE-BY",
    "JP",
    "GB-SCT",
  ]);
  for (const text of ["", "XX", "constructor", "JP-13", "DE-BY-X"])
    await expect(checkRegion(text)).rejects.toThrow(InputError);
  await expect(checkRegion("DE-XX")).rejects.toThrow(/DE-BE, /);
});

test("a zone suggests its own country, though others share its clocks", async () => {
  const zones = ["Europe/Berlin", "Europe/Stockholm", "Asia/Kolkata", "America/Toronto", "UTC", "Nowhere"];
  expect(await Promise.all(zones.map(suggestRegion))).toEqual(["DE", "SE", "IN", "CA", undefined, undefined]);
});

test("regions are listed in the reader's language", async () => {
  const germany = (await listRegions("fr-FR")).find(({ code }) => code === "DE");
  expect(germany.name).toBe("Allemagne");
  expect(germany.states).toContainEqual({ code: "DE-BE", name: "Berlin" });
});
