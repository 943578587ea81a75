import { z } from "zod";
import { CATALOGUES, languageName, languageOf } from "../messages/catalogues.ts";
import { InputError } from "../messages/input-error.ts";
import { addSkips } from "../time/recurrence/skips.ts";
import { readTime } from "../time/when/when-fields.ts";
import { dayOf, isoDate } from "../time/zone/wall-clock.ts";
import { ZoneClock } from "../time/zone/zone.ts";
import { type Person, zoneOf } from "./directory.ts";
import { checkRegion, loadRegionHolidays } from "./region-holidays.ts";
import { NO_REGION, type Settings, settingsSchema } from "./settings.ts";

const { shape } = settingsSchema;

/** What to set. Null goes back to the default. */
export const changesSchema = z.object({
  defaultTime: z.string().optional(),
  workingHours: shape.workingHours.unwrap().optional(),
  workingDays: shape.workingDays.unwrap().optional(),
  holidays: shape.holidays.nullable(),
  clock: shape.clock.nullable(),
  language: shape.language.nullable(),
  /** All the time off that is still to come, in the place of what there was. */
  away: shape.away.unwrap().optional(),
});

export type SettingsChanges = z.output<typeof changesSchema>;

/** The same as someone says it. Dates take the forms of `when.date`. */
export interface WantedSettings extends Omit<SettingsChanges, "away" | "workingHours"> {
  workingHours?: Partial<Settings["workingHours"]>;
  addAway?: { from: string; to?: string };
  /** The time off to keep, if not all of it. */
  keepAway?: Settings["away"];
}

const clockTime = (text: string) => new Date(readTime(text)).toISOString().slice(11, 16);

export async function readChanges(wanted: WantedSettings, person: Person, now: number): Promise<SettingsChanges> {
  const { defaultTime, workingDays, holidays, clock, language } = wanted;
  const hours = wanted.workingHours && { ...person.settings.workingHours, ...wanted.workingHours };
  const workingHours = hours && { start: clockTime(hours.start), end: clockTime(hours.end) };
  if (workingHours && workingHours.end <= workingHours.start) throw new InputError("settings.hoursOrder");
  if (workingDays?.length === 0) throw new InputError("days.none");
  return {
    clock,
    workingHours,
    language: language && readLanguage(language),
    defaultTime: defaultTime && clockTime(defaultTime),
    workingDays: workingDays && [...new Set(workingDays)].sort(),
    holidays: holidays && (await readRegion(holidays)),
    away: readAway(wanted, person, now),
  };
}

function readLanguage(text: string): string {
  const language = languageOf(text);
  if (language) return language;
  const languages = [...CATALOGUES.keys()].map((tag) => `${languageName(tag)} (${tag})`).join(" · ");
  throw new InputError("language.unknown", { text, languages });
}

async function readRegion(text: string): Promise<string> {
  if (text.trim().toLowerCase() === NO_REGION) return NO_REGION;
  const region = await checkRegion(text);
  // Loaded now, so that the transaction that applies it needn't wait for that.
  await loadRegionHolidays(region);
  return region;
}

function readAway({ addAway, keepAway }: WantedSettings, person: Person, now: number): Settings["away"] | undefined {
  if (!addAway && !keepAway) return undefined;
  const today = new ZoneClock(zoneOf(person)).day(now);
  const kept = (keepAway ?? person.settings.away).filter(({ to }) => to >= isoDate(today));
  return addAway ? addSkips(kept, [addAway], today) : kept;
}

export function applyChanges(settings: Settings, changes: SettingsChanges): Settings {
  const given = Object.entries(changes).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, value ?? undefined]],
  );
  return { ...settings, ...Object.fromEntries(given) };
}

/** A card that adds time off lists all of it, and must not drop what another card has added since. */
export function withAwaySince(changes: SettingsChanges, current: Settings, now: number): SettingsChanges {
  const { away = [] } = changes;
  const since = current.away.filter((range) => !away.some(({ from, to }) => from <= range.from && range.to <= to));
  // No zone's date is more than a day behind UTC's.
  return { ...changes, away: addSkips([...away, ...since], [], dayOf(now) - 1) };
}
