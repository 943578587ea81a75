import { type Clock, hasOnly, type Terms } from "../terms/term.ts";
import { twoDigits } from "../vocabulary.ts";
import { has12Hours, type Readings, type Setting, sure, unsure } from "./readings.ts";

/** With no am or pm, an earlier hour than this is more likely the afternoon's. */
const FIRST_LIKELY_HOUR = 7;
const FIRST_SURE_HOUR = 8;
const EVENING_HOUR = 17;
const BEDTIME_HOUR = 21;
/** "8:30" at four in the afternoon is this evening's. "10:00" at noon is tomorrow morning's. */
const MOST_HOURS_TO_TONIGHT = 4;

const USUAL_TIMES: Record<string, string[]> = {
  morning: ["09:00"],
  afternoon: ["14:00", "16:00"],
  evening: ["18:00", "20:00"],
  night: ["20:00", "22:00"],
};

export function readTimesOfDay(terms: Terms, setting: Setting): Readings | undefined {
  const { partOfDay, clocks: [clock, another] = [] } = terms;
  const namesDay = !hasOnly(terms, "clocks", "partOfDay", "zone");
  // A repeat's rule holds its several times.
  if (another) return terms.every && !partOfDay ? sure({}) : undefined;
  if (!clock) {
    if (!partOfDay) return sure({});
    const whens = (USUAL_TIMES[partOfDay] ?? []).map((time) => ({ time }));
    return { whens, isDoubtful: partOfDay !== "morning" || !namesDay };
  }
  if (!clock.half && !partOfDay) return eitherHalf(clock, namesDay, setting);

  const isOnOneDay = namesDay && terms.every?.frequency !== "DAILY";
  if (clock.isMidnight || (partOfDay === "night" && clock.hour === 0 && clock.minute === 0)) {
    // "Friday at midnight" may be either end of Friday. A minute before it is on the day that was named.
    if (isOnOneDay) return unsure({ time: "23:59" }, { time: "00:00" });
    return { whens: [{ time: "00:00" }], isDoubtful: partOfDay !== undefined };
  }
  const half = clock.half ?? (partOfDay === "morning" ? "am" : "pm");
  const hour = hourOf({ ...clock, half });
  if (partOfDay && !fitsPartOfDay(hour, partOfDay)) return undefined;
  return { whens: [timeOnClock(clock, half)], isDoubtful: hour === 0 && isOnOneDay };
}

/** The hour on a 24-hour clock. With no am or pm, it is the one in the working day. */
export function hourOf({ hour, half }: Clock): number {
  return half === "pm" || (!half && hour < FIRST_LIKELY_HOUR) ? hour + 12 : hour;
}

/** "8:30" or "at 5". */
function eitherHalf(clock: Clock, namesDay: boolean, { local, style }: Setting): Readings {
  const [am, pm] = [timeOnClock(clock, "am"), timeOnClock(clock, "pm")];
  const isEarly = clock.hour < FIRST_SURE_HOUR;
  const byWorkingDay = hourOf(clock) < 12 ? [am, pm] : [pm, am];
  if (!has12Hours(style)) {
    const mayBeTonight = !namesDay && local.hour >= EVENING_HOUR;
    return isEarly || mayBeTonight ? unsure(...byWorkingDay) : sure(am);
  }
  if (namesDay) return { whens: byWorkingDay, isDoubtful: isEarly };

  const now = local.toFormat("HH:mm");
  if (now < am.time) return { whens: [am, pm], isDoubtful: isEarly };
  const isTonight = isEarly || clock.hour + 12 - local.hour <= MOST_HOURS_TO_TONIGHT;
  if (now < pm.time) return isTonight ? unsure(pm, am) : { whens: [am, pm], isDoubtful: local.hour >= EVENING_HOUR };
  // Both have passed. The next "3 o'clock" is in the small hours, which only someone who is up late would mean.
  return local.hour >= BEDTIME_HOUR ? unsure(am, pm) : unsure(...byWorkingDay);
}

function timeOnClock(clock: Clock, half: "am" | "pm") {
  return { time: `${twoDigits(hourOf({ ...clock, half }))}:${twoDigits(clock.minute)}` };
}

function fitsPartOfDay(hour: number, partOfDay: string): boolean {
  if (partOfDay === "morning") return hour < 12;
  return hour >= (partOfDay === "afternoon" ? 12 : 16);
}
