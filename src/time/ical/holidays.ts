// Reads a holiday calendar as its publisher means it: stock ones mix days off with days that are worked.
import type ICAL from "ical.js";
import { SetupError } from "../../setup-error.ts";
import { type Holidays, holidaysFrom, type SpecialDay } from "../holidays.ts";
import { dayFrom, dayOf, partsOf, weekdayOf } from "../zone/wall-clock.ts";
import { type CalendarEntry, readEntries } from "./entries.ts";

export type { Holidays };

/** No country has this many. A file that does is marking days on which people work. */
const MOST_WEEKDAYS_OFF = 40;

const MAKE_UP_DAY =
  /[补補]行?上?班|调休上班|調整上班|[(（]班[)）]|\bmake-?up (work(ing)? ?)?day|\b(special|compensatory) work(ing)? ?day/i;
const OBSERVANCE = /^(observances?|gedenktag|celebración|célébration|journée d.observance|祭日)$/i;

/** Years before `now` are not held against the limit on days off. */
export function readHolidays(icsText: string, now = 0): Holidays {
  const entries = readFile(icsText);
  const marksDaysOff = entries.some(({ event }) => specialDayMark(event) === "WORK-HOLIDAY");
  const meaningOf = (event: ICAL.Component): SpecialDay | undefined => {
    const name = textOf(event, "summary");
    const mark = specialDayMark(event);
    if (mark === "WORK-HOLIDAY") return { name, isWorked: false };
    if (mark === "ALTERNATE-WORKDAY" || MAKE_UP_DAY.test(name)) return { name, isWorked: true };
    return marksDaysOff || isObservance(event) ? undefined : { name, isWorked: false };
  };
  const marked = entries.flatMap((entry) => {
    const meaning = meaningOf(entry.event);
    return meaning ? [{ ...entry, meaning }] : [];
  });

  const holidays = byYear(marked);
  const thisYear = partsOf(dayOf(now)).year;
  const years = marked.map(({ firstDay }) => Math.max(partsOf(firstDay).year, thisYear));
  for (const year of new Set(years.flatMap((first) => [first, first + 1]))) checkYear(holidays, year);
  return holidays;
}

function readFile(icsText: string): CalendarEntry[] {
  try {
    return readEntries(icsText);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new SetupError(`The holiday calendar can't be read (${reason}). Use an iCalendar (.ics) file with events.`);
  }
}

function textOf(event: ICAL.Component, name: string): string {
  return String(event.getFirstPropertyValue(name) ?? "").trim();
}

function specialDayMark(event: ICAL.Component): string {
  return textOf(event, "x-apple-special-day").toUpperCase();
}

/** Google's description names the kind of day, and in every language adds a line on hiding it if it's an observance. */
function isObservance(event: ICAL.Component): boolean {
  const [kind = "", hint = ""] = textOf(event, "description").split("\n");
  const categories = event.getAllProperties("categories").flatMap((property) => property.getValues());
  const isMarked = [kind, ...categories].some((word) => OBSERVANCE.test(String(word).trim()));
  return isMarked || /Google.*[>›]/.test(hint) || /\(observance\)$/i.test(textOf(event, "summary"));
}

/** A recurring holiday has no end, so each year is read when it is first asked for. */
function byYear(entries: (CalendarEntry & { meaning: SpecialDay })[]): Holidays {
  const days = new Map<number, SpecialDay>();
  const yearsRead = new Set<number>();
  let latest = { from: 0, to: -1 };
  return holidaysFrom((day) => {
    if (day >= latest.from && day <= latest.to) return days.get(day);
    const { year } = partsOf(day);
    latest = { from: dayFrom(year, 1, 1), to: dayFrom(year, 12, 31) };
    for (const { meaning, daysBetween } of yearsRead.has(year) ? [] : entries) {
      // A make-up day can fall within a festival that is listed as one long event.
      for (const each of daysBetween(latest.from, latest.to))
        if (meaning.isWorked || !days.has(each)) days.set(each, meaning);
    }
    yearsRead.add(year);
    return days.get(day);
  });
}

function checkYear(holidays: Holidays, year: number): void {
  let weekdaysOff = 0;
  for (let day = dayFrom(year, 1, 1); day < dayFrom(year + 1, 1, 1); day++) {
    if (weekdayOf(day) <= 5 && holidays.on(day)?.isWorked === false) weekdaysOff++;
  }
  if (weekdaysOff <= MOST_WEEKDAYS_OFF) return;
  throw new SetupError(
    `The holiday calendar would make ${weekdaysOff} weekdays of ${year} days off, and the limit is ${MOST_WEEKDAYS_OFF}. ` +
      "It probably lists days on which people work. For public holidays, set NUDGE_HOLIDAYS to a region such as US or " +
      "DE-BY, and keep only your own days off in the file.",
  );
}
