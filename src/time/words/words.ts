import { Duration } from "luxon";
import type { Translator } from "../../messages/translator.ts";
import { DAY, SECOND } from "../../plumbing/durations.ts";
import { movedFirings } from "../recurrence/firings.ts";
import { hasSeveralTimes } from "../recurrence/rule-times.ts";
import type { Schedule } from "../schedule.ts";
import { parseDuration } from "../when/duration.ts";
import { leavesOutDaysOff } from "../working-time.ts";
import { dayOfIsoDate, isoDate } from "../zone/wall-clock.ts";
import { ZoneClock } from "../zone/zone.ts";
import { formatDay, formatDays, formatTime, formatWall, intlZoneName, timeOptions } from "./format.ts";
import { patternInWords } from "./rule-words.ts";

/** "Thursday, 14 January 2027 at 09:00" */
export function dateTimeInWords(at: number, zone: string, t: Translator): string {
  const wall = new ZoneClock(zone).wall(at);
  const text = formatWall(wall, t, { dateStyle: "full", ...timeOptions(t) });
  return text.replace(/^([A-Z][a-z]+day) (?=\d)/, "$1, ");
}

/** "Thu 14 Jan, 09:00" */
export function shortDateTime(at: number, zone: string, t: Translator): string {
  return t("time.dayAndTime", { day: dayInWords(at, zone, t), time: timeInWords(at, zone, t) });
}

/** "Fri 15 Jan" */
export function dayInWords(at: number, zone: string, t: Translator): string {
  return formatDay(new ZoneClock(zone).wall(at), t);
}

export function timeInWords(at: number, zone: string, t: Translator): string {
  return formatTime(new ZoneClock(zone).wall(at), t);
}

/** "11–15 Jan", or "Mon 18 Jan" for a single day. Dates are YYYY-MM-DD. */
export function dayRangeInWords(from: string, to: string, t: Translator, withYear = false): string {
  const first = dayOfIsoDate(from) * DAY;
  const last = dayOfIsoDate(to) * DAY;
  return from === to ? formatDay(first, t, withYear) : formatDays(first, last, t, withYear);
}

/** "1 week", "1 hour and 30 minutes". An ISO duration keeps the units that it was written in. The sign is left out. */
export function durationInWords(duration: string | number, t: Translator): string {
  const units =
    typeof duration === "string"
      ? parseDuration(duration)
      : Duration.fromMillis(Math.round(duration / SECOND) * SECOND).shiftTo(
          "weeks",
          "days",
          "hours",
          "minutes",
          "seconds",
        );
  const named = Object.entries(units.toObject()).filter(([unit, amount]) => amount !== 0 && unit !== "milliseconds");
  const parts = named.length > 0 ? named : [["minutes", 0] as const];
  const inLocale = { locale: t.locale };
  return t.list(parts.map(([unit, amount]) => Duration.fromObject({ [unit]: Math.abs(amount) }, inLocale).toHuman()));
}

/** "New York time". Zone data spells its cities in English, so other languages take Intl's name where it has one. */
export function zoneInWords(zone: string, t: Translator): string {
  if (/^Etc\/|^(UTC|UCT|GMT|Greenwich|Universal|Zulu)/.test(zone)) {
    // The sign in these names is the opposite of the usual one.
    const [, sign, hours] = /([+-])([1-9]\d?)$/.exec(zone) ?? [];
    return hours ? `UTC${sign === "+" ? "-" : "+"}${hours}` : "UTC";
  }
  const translated = t.language === "en" ? undefined : intlZoneName(zone, t);
  return translated ?? t("time.zone", { city: zone.slice(zone.lastIndexOf("/") + 1).replaceAll("_", " ") });
}

/** "Every other Thursday at 09:00" */
export function repeatInWords({ repeat }: Schedule, t: Translator): string {
  return repeat ? patternInWords(repeat, t) : t("time.rule.once");
}

/** "10 times, ending Fri 22 Jan 2027", with the date of the last occurrence. Undefined if there is no end. */
export function endInWords({ repeat, zone }: Schedule, t: Translator): string | undefined {
  if (!repeat?.end) return undefined;
  const { end, rule, moves = [] } = repeat;
  const unmoved = moves.some(({ from }) => from === end.last) ? [] : [end.last];
  const wall = new ZoneClock(zone).wall(Math.max(...unmoved, ...moves.map(({ to }) => to)));
  const day = formatDay(wall, t, true);
  const last = hasSeveralTimes(rule) ? t("time.dayAndTime", { day, time: formatTime(wall, t) }) : day;
  return end.count ? t("time.end.count", { count: end.count, last }) : t("time.end.date", { last });
}

/**
 * Every exception to the rule: "Skips 11–15 Jan and Mon 18 Jan. Thu 7 Jan moves to Fri 8 Jan, 15:00".
 * Those that are over by `since` are left out. Give it the present, or the first time that is shown beside them.
 */
export function skipsInWords({ repeat, zone, first }: Schedule, t: Translator, since = 0): string | undefined {
  if (!repeat) return undefined;
  const clock = new ZoneClock(zone);
  const year = isoDate(clock.day(since || first)).slice(0, 4);
  const skips = repeat.skips?.filter(({ to }) => dayOfIsoDate(to) >= clock.day(since)) ?? [];
  const dates = skips.map(({ from, to }) => dayRangeInWords(from, to, t, !to.startsWith(year)));
  const skipped = dates.length > 0 ? [t("time.skips", { dates: t.list(dates) })] : [];
  const coming = movedFirings(repeat, clock, since - 1);
  const moves = (repeat.moves ?? []).flatMap(({ from, to }) => {
    const left = (hasSeveralTimes(repeat.rule) ? shortDateTime : dayInWords)(from, zone, t);
    if (coming.includes(to)) return [t("time.moved", { from: left, to: shortDateTime(to, zone, t) })];
    // Its new time is over or skipped, but the rule would still seem to promise the old one.
    return from >= since ? [t("time.skips", { dates: left })] : [];
  });
  const paused = repeat.paused ? [t("time.paused")] : [];
  const sentences = [...paused, ...skipped, ...moves];
  return sentences.length > 0 ? sentences.reduce((first, second) => t("time.sentences", { first, second })) : undefined;
}

export function skipsNonWorkingDays({ repeat }: Schedule): boolean {
  return repeat !== undefined && leavesOutDaysOff(repeat);
}
