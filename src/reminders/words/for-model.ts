// Reminders and times as the model is told them: always in English, with the weekday that it would have to work out.
import { english } from "../../messages/translator.ts";
import { oneLine } from "../../plumbing/text.ts";
import { nextOccurrence, type Schedule } from "../../time/schedule.ts";
import { localTime } from "../../time/zone/zone.ts";
import type { ReminderSpec } from "../spec.ts";
import { ruleWords } from "./time-words.ts";

export function describeTime(at: number, zone: string) {
  const time = localTime(at, zone);
  return { datetime: time.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ"), weekday: time.toFormat("cccc"), timezone: zone };
}

export function timeLine(at: number, zone: string): string {
  return Object.values(describeTime(at, zone)).join(" ");
}

export function mention({ id, name }: { id: string; name: string }): string {
  return `<@${id}|${name}>`;
}

export function summarize({ content }: ReminderSpec, schedule: Schedule, next: number | undefined) {
  return {
    content: oneLine(content, 300),
    next: next === undefined ? undefined : timeLine(next, schedule.zone),
    repeat: ruleWords(schedule, english, 0, { end: true }).join(". ") || undefined,
  };
}

/** A reminder that is on a card, with its first time after `after`. */
export function summarizeSpec(spec: ReminderSpec, after = 0) {
  const schedule = spec.schedules.reduce((a, b) => (b.first < a.first ? b : a));
  return summarize(
    spec,
    schedule,
    schedule.first > after ? schedule.first : nextOccurrence(schedule, after, undefined),
  );
}
