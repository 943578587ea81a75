import { InputError } from "../../messages/input-error.ts";
import { DAY } from "../../plumbing/durations.ts";
import { findDays, readDate } from "../when/dates.ts";
import { isoDate } from "../zone/wall-clock.ts";
import type { Skip } from "./recurrence.ts";

/** Dates or weeks, in the forms of `when.date`. */
export interface SkipRequest {
  from: string;
  to?: string;
}

/** Of skips, and of moves. Every firing reads them all. */
export const MOST_EXCEPTIONS = 100;

/** How many days ago a range that is under way may have begun. */
const LONGEST_UNDER_WAY = 90;

/**
 * The skips with these added, merged where they overlap, and without those that are over.
 * Short dates are looked for from `start`.
 */
export function addSkips(skips: Skip[] | undefined, requests: SkipRequest[], today: number, start = today): Skip[] {
  const coming = skips?.filter((skip) => skip.to >= isoDate(today)) ?? [];
  if (coming.length + requests.length > MOST_EXCEPTIONS) {
    throw new InputError("time.error.tooManyExceptions", { most: MOST_EXCEPTIONS });
  }
  const ranges = [...coming, ...requests.map((request) => readSkip(request, today, start))];
  const merged: Skip[] = [];
  for (const skip of ranges.sort((a, b) => (a.from < b.from ? -1 : 1))) {
    const previous = merged.at(-1);
    if (!previous || skip.from > previous.to) merged.push({ ...skip });
    else if (skip.to > previous.to) previous.to = skip.to;
  }
  return merged;
}

function readSkip(request: SkipRequest, today: number, start: number): Skip {
  const coming = findRange(request, start);
  // On 4 January, "28 December to 8 January" is the range that is under way. Bare day numbers may be next month's.
  const date = readDate(request.from);
  const recent = "week" in date || date.month ? findRange(request, start - LONGEST_UNDER_WAY) : coming;
  const { first, to } = recent.to >= start && recent.to < coming.first ? recent : coming;
  if (to < first) throw new InputError("time.error.backwardRange", { from: first * DAY, to: to * DAY });
  if (to < today) throw new InputError("time.error.datePassed", { date: to * DAY, today: today * DAY });
  return { from: isoDate(first), to: isoDate(to) };
}

function findRange({ from, to }: SkipRequest, start: number): { first: number; to: number } {
  const { first, last } = findDays(from, start);
  return { first, to: to?.trim() ? findDays(to, first).last : last };
}
