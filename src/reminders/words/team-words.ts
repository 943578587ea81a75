import type { CardContext } from "../../actions/action.ts";
import type { Translator } from "../../messages/translator.ts";
import type { CalendarOf } from "../../people/calendars.ts";
import { isDm } from "../../place.ts";
import { isUnfinished, type RecipientStatus } from "../occurrences/statuses.ts";
import type { Timeline } from "../timeline/position.ts";
import { comingTurns } from "../timeline/timeline.ts";
import { nameOf, namesOf } from "./names.ts";
import { shortTime } from "./time-words.ts";

const MOST_TURNS = 6;

/** The next turns by name: one round of them, if that is short. */
export function turnLines(
  timeline: Timeline,
  calendarOf: CalendarOf,
  { t, place, askedAt: now }: CardContext,
): string[] {
  const count = Math.min(Math.max(3, timeline.spec.recipients.length), MOST_TURNS);
  return comingTurns(timeline, calendarOf, count, !isDm(place.channel)).map(({ at, schedule, people: [person] }) => {
    const value = person ? nameOf(person) : t("rotation.nobody");
    return `• ${t("labelled", { label: shortTime(at, schedule.zone, t, now), value })}`;
  });
}

/** Whose turn it is, unless they have left. Someone who was done early has no copy, and may have traded the turn since. */
export function holderOf(latest: RecipientStatus[]): RecipientStatus | undefined {
  const holder = latest.find(({ delivery_id }) => delivery_id) ?? latest[0];
  return holder?.state === "excused" ? undefined : holder;
}

export interface Progress {
  done: RecipientStatus[];
  waiting: RecipientStatus[];
}

export function progressOf(statuses: RecipientStatus[]): Progress {
  return { done: statuses.filter(({ state }) => state === "done"), waiting: statuses.filter(isUnfinished) };
}

/** "7 of 11 done · Waiting for A and B", in plain names. */
export function progressWords({ done, waiting }: Progress, t: Translator): string {
  const count = t("progress.count", { done: done.length, total: done.length + waiting.length });
  return waiting.length > 0 ? `${count} · ${t("progress.waiting", { names: namesOf(waiting, t) })}` : `✅ ${count}`;
}
