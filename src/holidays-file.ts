import { readFileSync } from "node:fs";
import type { Config } from "./config.ts";
import { InputError } from "./input-error.ts";
import { decodeText } from "./text.ts";
import type { Holidays } from "./time/holidays.ts";

export async function loadHolidays({ NUDGE_HOLIDAYS_FILE: file }: Config): Promise<Holidays | undefined> {
  if (!file) return undefined;
  const { readHolidays } = await import("./time/holidays.ts");
  try {
    return readHolidays(decodeText(readFileSync(file)));
  } catch (error) {
    throw new InputError(`NUDGE_HOLIDAYS_FILE can't be read. ${(error as Error).message}`);
  }
}
