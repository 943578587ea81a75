import { LRUCache } from "lru-cache";
import type { Db } from "../db/tables.ts";
import { DAY } from "../plumbing/durations.ts";
import { inChunks } from "../plumbing/lists.ts";
import { combineHolidays, type Holidays, holidaysFrom } from "../time/holidays.ts";
import { isWorkingDay, type WorkingCalendar } from "../time/working-time.ts";
import { dayOfIsoDate, isoDate } from "../time/zone/wall-clock.ts";
import { ZoneClock } from "../time/zone/zone.ts";
import { loadRegionHolidays } from "./region-holidays.ts";
import { DEFAULT_SETTINGS, NO_REGION, readSettings, type Settings } from "./settings.ts";

export interface PersonalCalendar extends WorkingCalendar, Pick<Settings, "away"> {}

/** Gives the calendar of any of the people that it was loaded for, or with no `user` the workspace's. */
export type CalendarOf = (user?: string) => PersonalCalendar;

/** Each person's working week, holidays and time off. It reads only the database, so it works in a transaction. */
export class Calendars {
  /** People with the same settings share one calendar, so that their times are worked out once. */
  readonly #known = new LRUCache<string, PersonalCalendar>({ max: 5000, ttl: DAY });

  /** `file` applies to everyone, and `region` to those who have chosen none. */
  constructor(
    private readonly file?: Holidays,
    private readonly region?: string,
  ) {}

  async load(db: Db, users: string[]): Promise<CalendarOf> {
    const standard = await this.from(DEFAULT_SETTINGS);
    const own = new Map<string, PersonalCalendar>();
    for (const [user, settings] of await readSettings(db, [...new Set(users)]))
      own.set(user, await this.from(settings));
    return (user = "") => own.get(user) ?? standard;
  }

  /** Works out the holidays that are in use, which takes too long to do while a reminder fires. */
  async preload(db: Db): Promise<void> {
    const rows = await db.selectFrom("people").select("id").where("settings", "like", '%"holidays":%').execute();
    await this.from(DEFAULT_SETTINGS);
    const users = rows.map(({ id }) => id);
    for (const some of inChunks(users, 1000)) await this.load(db, some);
  }

  async from({ workingDays, workingHours, away, holidays: region = this.region }: Settings): Promise<PersonalCalendar> {
    const key = JSON.stringify([workingDays, workingHours, away, region]);
    const known = this.#known.get(key);
    if (known) return known;
    const regional = region && region !== NO_REGION ? await loadRegionHolidays(region) : undefined;
    const calendar = {
      weekdays: workingDays,
      hours: workingHours,
      holidays: combineHolidays(this.file, regional),
      away,
    };
    this.#known.set(key, calendar);
    return calendar;
  }
}

/** Has the working days that these people share, for a one-off that they all get at once. */
export function sharedCalendar(calendarOf: CalendarOf, people: { id: string }[]): WorkingCalendar {
  const all = [...new Set(people.map(({ id }) => calendarOf(id)))];
  const holidays = holidaysFrom((day) => ({ name: "", isWorked: all.every((it) => isWorkingDay(day, it)) }));
  return { ...calendarOf(people[0]?.id), holidays };
}

/** The last instant of the time off that `at` falls in, if it does. */
export function endOfTimeOff({ away }: PersonalCalendar, at: number, zone: string): number | undefined {
  if (away.length === 0) return undefined;
  const clock = new ZoneClock(zone);
  const date = isoDate(clock.day(at));
  const range = away.find(({ from, to }) => from <= date && date <= to);
  return range && clock.endOfDay(dayOfIsoDate(range.to));
}

export function isHoliday({ holidays }: WorkingCalendar, day: number): boolean {
  return holidays?.on(day)?.isWorked === false;
}
