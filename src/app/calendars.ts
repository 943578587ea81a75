import { InputError } from "../messages/input-error.ts";
import { Calendars } from "../people/calendars.ts";
import { checkRegion } from "../people/region-holidays.ts";
import { SetupError } from "../setup-error.ts";
import type { Config } from "./config.ts";
import { loadHolidays } from "./holidays-file.ts";

/** The workspace's holidays, from its two settings. */
export async function openCalendars(config: Config): Promise<Calendars> {
  return new Calendars(await loadHolidays(config), await readRegion(config));
}

export async function readRegion({ NUDGE_HOLIDAYS: written }: Config): Promise<string | undefined> {
  return (written === undefined ? undefined : checkRegion(written))?.catch((error) => {
    throw error instanceof InputError ? new SetupError(`NUDGE_HOLIDAYS: ${error.message}`) : error;
  });
}
