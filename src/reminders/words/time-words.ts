import { dateToken } from "../../messages/mrkdwn.ts";
import type { Translator } from "../../messages/translator.ts";
import type { Schedule } from "../../time/schedule.ts";
import {
  dateTimeInWords,
  endInWords,
  repeatInWords,
  shortDateTime,
  skipsInWords,
  zoneInWords,
} from "../../time/words/words.ts";
import { partsOf } from "../../time/zone/wall-clock.ts";
import { ZoneClock } from "../../time/zone/zone.ts";

export function longTime(at: number, zone: string, t: Translator): string {
  return t("time.inZone", { time: `*${dateTimeInWords(at, zone, t)}*`, zone: zoneInWords(zone, t) });
}

/** The year shows only where it could be mistaken. */
export function shortTime(at: number, zone: string, t: Translator, now: number): string {
  const clock = new ZoneClock(zone);
  const { year } = partsOf(clock.day(at));
  const text = shortDateTime(at, zone, t);
  return year === partsOf(clock.day(now)).year ? text : t("withAside", { text, aside: `${year}` });
}

export function shortTimeInZone(at: number, zone: string, t: Translator, now: number): string {
  return t("time.inZone", { time: shortTime(at, zone, t, now), zone: zoneInWords(zone, t) });
}

export function timeToken(at: number, zone: string, t: Translator): string {
  return dateToken(
    at,
    t("time.tokenFormat", { date: "{date_short_pretty}", time: "{time}" }),
    shortDateTime(at, zone, t),
  );
}

/** `zone` names the zone of its times of day, for where nothing else does. Skips that are over by `since` are left out. */
export function ruleWords(
  schedule: Schedule,
  t: Translator,
  since: number,
  shows: { end?: boolean; zone?: boolean } = {},
): string[] {
  if (!schedule.repeat) return [];
  const rule = repeatInWords(schedule, t);
  const zone = zoneInWords(schedule.zone, t);
  // "The working day before Berlin time" would read as one phrase.
  const inZone = schedule.repeat.orWorkingDay
    ? t("withAside", { text: rule, aside: zone })
    : t("time.inZone", { time: rule, zone });
  return [shows.zone ? inZone : rule, shows.end && endInWords(schedule, t), skipsInWords(schedule, t, since)].filter(
    (words) => typeof words === "string",
  );
}
