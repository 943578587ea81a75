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
    const { code, message } = error as NodeJS.ErrnoException;
    const reason = code ? `Can't read it (${code}). Give the path of an .ics file that this user may read.` : message;
    throw new InputError(`NUDGE_HOLIDAYS_FILE: ${reason}`);
  }
}
