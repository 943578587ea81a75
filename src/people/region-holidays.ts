// Public holidays by region.
import { LRUCache } from "lru-cache";
import { IANAZone } from "luxon";
import { InputError } from "../messages/input-error.ts";
import { DAY, HOUR } from "../plumbing/durations.ts";
import { type Holidays, holidaysFrom, type SpecialDay } from "../time/holidays.ts";
import { dayFrom, dayOf, partsOf } from "../time/zone/wall-clock.ts";
import { askHolidayData } from "./holiday-data.ts";

interface Region {
  /** "DE" or "DE-BY" */
  code: string;
  name: string;
}

/** A year of lunar dates takes tens of milliseconds, too long to work out while a reminder fires. */
const YEARS_AHEAD = 10;

/** Listed as public, but a day off only for children. */
const NOT_FOR_EVERYONE = new Set(["CN 06-01"]);

const loaded = new LRUCache<string, Promise<Holidays>>({ max: 500 });

/** "de-by" and "de_BY" become "DE-BY". */
export async function checkRegion(text: string): Promise<string> {
  const parts = text
    .normalize("NFKC")
    .trim()
    .toUpperCase()
    .split(/[\s\p{Pd}_./]+/u);
  const [written = "", state, area, ...rest] = parts;
  const country = written === "UK" ? "GB" : written;
  const { states } = (await askHolidayData("countries", "en")).find(({ code }) => code === country) ?? {};
  if (!states) throw new InputError("time.error.unknownRegion", { region: text });
  if (!state) return country;
  const isKnown = states.some(({ code, areas }) => code === state && (!area || areas.includes(area)));
  if (isKnown && rest.length === 0) return [country, ...parts.slice(1)].join("-");
  const codes = states.map(({ code }) => `${country}-${code}`).join(", ");
  throw codes
    ? new InputError("time.error.unknownState", { region: text, country, states: codes })
    : new InputError("time.error.unknownRegion", { region: text });
}

/** The country that a time zone is in. */
export async function suggestRegion(zone: string): Promise<string | undefined> {
  if (!IANAZone.isValidZone(zone)) return undefined;
  // Intl files some zones under an older name, such as Asia/Calcutta.
  const names = [zone, new Intl.DateTimeFormat("en", { timeZone: zone }).resolvedOptions().timeZone];
  return askHolidayData("countryOf", names);
}

/** Every country, by its name in `locale`, with those of its states that have holidays of their own. */
export async function listRegions(locale: string): Promise<(Region & { states: Region[] })[]> {
  const countries = await askHolidayData("countries", locale.slice(0, 2).toLowerCase());
  const names = new Intl.DisplayNames([locale, "en"], { type: "region" });
  const { compare } = new Intl.Collator(locale);
  const byName = (a: Region, b: Region) => compare(a.name, b.name);
  return countries
    .map(({ code, states }) => ({
      code,
      name: names.of(code) ?? code,
      states: states.map((state) => ({ code: `${code}-${state.code}`, name: state.name })).sort(byName),
    }))
    .sort(byName);
}

export function loadRegionHolidays(region: string, now = Date.now()): Promise<Holidays> {
  const { year } = partsOf(dayOf(now));
  const key = `${region} ${year}`;
  const holidays = loaded.get(key) ?? readRegion(region, year);
  loaded.set(key, holidays);
  // A failure that was remembered would stop this region's reminders until a restart.
  holidays.catch(() => loaded.delete(key));
  return holidays;
}

async function readRegion(region: string, thisYear: number): Promise<Holidays> {
  const [country = "", state, area] = (await checkRegion(region)).split("-");
  const years = Array.from({ length: YEARS_AHEAD + 2 }, (_, index) => thisYear - 1 + index);
  const days = new Map<number, SpecialDay>();
  const holidays = await askHolidayData("holidays", { place: { country, state, region: area }, years });
  for (const { start, end, name, names, rule } of holidays) {
    if (NOT_FOR_EVERYONE.has(`${country} ${rule}`)) continue;
    // A day is off if its morning is. That leaves out half days, and the evening on which a holiday begins.
    for (let day = Math.ceil((start - 9 * HOUR) / DAY); day * DAY + 12 * HOUR <= end; day++) {
      if (!days.has(day)) days.set(day, { name, names, isWorked: false });
    }
  }

  // Outside those years, only the holidays that have the same date in all of them are known.
  const dateOf = (day: number) => {
    const { month, date } = partsOf(day);
    return month * 100 + date;
  };
  const isFixed = (day: number) =>
    years.every((year) => days.has(dayFrom(year, partsOf(day).month, partsOf(day).date)));
  const fixed = new Map([...days].filter(([day]) => isFixed(day)).map(([day, holiday]) => [dateOf(day), holiday]));
  const [from, to] = [dayFrom(thisYear - 1, 1, 1), dayFrom(thisYear + YEARS_AHEAD, 12, 31)];
  return holidaysFrom((day) => (day >= from && day <= to ? days.get(day) : fixed.get(dateOf(day))));
}
