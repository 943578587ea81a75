import { Duration } from "luxon";
import { InputError } from "../../messages/input-error.ts";
import type { MessageKey } from "../../messages/message.ts";
import { isDm } from "../../place.ts";
import { DAY, HOUR, MINUTE } from "../../plumbing/durations.ts";
import { storable } from "../../plumbing/text.ts";
import { hasSeveralTimes } from "../../time/recurrence/rule-times.ts";
import { upcoming } from "../../time/schedule.ts";
import { isAnnouncement, isChannelPost, isOwnersOnly, type ReminderSpec, repeats } from "../spec.ts";
import { countsMonths, warningTime } from "../timeline/ahead.ts";

export const MAX_CONTENT = 2000;
const MOST_WARNINGS = 5;

export function checkedContent(text: string): string {
  const content = storable(text).trim();
  if (!content) throw new InputError("content.empty");
  if (content.length > MAX_CONTENT) throw new InputError("content.tooLong", { most: MAX_CONTENT });
  return content;
}

/** Models write a warning as "PT1H" or as "-PT1H". */
function readLength(text: string, least: number, refusal: MessageKey): Duration {
  const duration = Duration.fromISO(text.trim().toUpperCase().replaceAll("-", ""));
  if (!duration.isValid || duration.toMillis() < least || duration.toMillis() > 366 * DAY)
    throw new InputError(refusal, { text });
  return duration;
}

export function readChase(text: string): number {
  return readLength(text, 5 * MINUTE, "chase.badLength").toMillis();
}

/** Longest first, and each length once. */
export function readWarnings(texts: string[]): string[] | undefined {
  const lengths = texts.map((text) => readLength(text, MINUTE, "warning.badLength"));
  const distinct = [...new Map(lengths.map((length) => [length.toMillis(), length.toISO() ?? ""]))].sort(
    ([a], [b]) => b - a,
  );
  if (distinct.length > MOST_WARNINGS) throw new InputError("warning.tooMany", { most: MOST_WARNINGS });
  return distinct.length > 0 ? distinct.map(([, iso]) => iso) : undefined;
}

/** A repeat only misses its first warning, but a one-off would never get the one that was asked for. */
export function checkWarningsAhead(spec: ReminderSpec, now: number): void {
  const hasPassed = (before: string) =>
    spec.schedules.every(({ first, zone }) => warningTime(first, zone, before) <= now);
  if (!repeats(spec) && spec.warnBefore?.some(hasPassed)) throw new InputError("warning.passed");
}

const isForChannel = (spec: ReminderSpec) => isAnnouncement(spec) || spec.broadcast !== undefined;
const hasOthers = (spec: ReminderSpec) => spec.broadcast !== undefined || !isOwnersOnly(spec);

/** What no reminder may be, however it was made or changed. */
const FORBIDDEN: [MessageKey, (spec: ReminderSpec) => unknown][] = [
  ["untilDone.needsRepeat", (spec) => spec.untilDone && !repeats(spec)],
  ["chase.notUntilDone", (spec) => spec.untilDone && spec.chase],
  ["broadcast.needsChannel", (spec) => isForChannel(spec) && !isChannelPost(spec)],
  [
    "broadcast.tooPersonal",
    (spec) => isForChannel(spec) && (spec.private || spec.chase || spec.rotates || spec.eachInOwnZone),
  ],
  ["rotate.needsRepeat", (spec) => spec.rotates && !repeats(spec)],
  ["rotate.needsTwo", (spec) => spec.rotates && spec.recipients.length < 2],
  ["rotate.oneZone", (spec) => spec.rotates && spec.eachInOwnZone],
  ["rotate.notUntilDone", (spec) => spec.rotates && spec.untilDone],
  [
    "task.ownerOnly",
    (spec) => spec.task && (spec.untilDone || spec.chase || spec.warnBefore || spec.coOwners || hasOthers(spec)),
  ],
  ["task.tooOften", (spec) => spec.task && runsTooOften(spec)],
  ["warning.notMonths", (spec) => spec.warnBefore?.some(countsMonths) && comesSeveralTimesADay(spec)],
  ["note.wouldLeak", (spec) => spec.note && !onlyReadersSee(spec, spec.note.space)],
];

export function checkSpec(spec: ReminderSpec): ReminderSpec {
  const [refusal] = FORBIDDEN.find(([, applies]) => applies(spec)) ?? [];
  if (refusal) throw new InputError(refusal);
  return spec;
}

function comesSeveralTimesADay({ schedules }: ReminderSpec): boolean {
  return schedules.some(({ repeat }) => repeat && hasSeveralTimes(repeat.rule));
}

function runsTooOften({ schedules }: ReminderSpec): boolean {
  return schedules.some((schedule) => {
    const times = upcoming(schedule, schedule.first - 1, 50, undefined);
    return times.some((time, index) => (times[index + 1] ?? Infinity) - time < HOUR);
  });
}

/** Whether it reaches only those who may read the files of `space`. A group's outsiders get it without its file. */
function onlyReadersSee(spec: ReminderSpec, space: string): boolean {
  const { place, owner, recipients } = spec;
  if (isDm(space)) return space === owner.id && !hasOthers(spec) && (!place || isDm(place.channel));
  const placeIsSafe = !place || isDm(place.channel) || place.channel === space;
  return placeIsSafe && recipients.every(({ id, byDm, inGroup }) => id === owner.id || !byDm || inGroup);
}
