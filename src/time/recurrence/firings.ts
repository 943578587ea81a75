// What really fires: a pattern's occurrences up to its end, with its skips, moves and pause applied.
import { dayOfIsoDate, isoDate } from "../zone/wall-clock.ts";
import type { ZoneClock } from "../zone/zone.ts";
import { occurrences, type Reader, ruledTime } from "./occurrences.ts";
import type { Recurrence, Skip } from "./recurrence.ts";

/** Every time strictly after `after`, in order. */
export function* firings(recurrence: Recurrence, reader: Reader, after: number): Generator<number> {
  if (recurrence.paused) return;
  const moved = movedFirings(recurrence, reader.clock, after);
  for (const at of unmovedFirings(recurrence, reader, after)) {
    for (let next = moved[0]; next !== undefined && next <= at; next = moved[0]) {
      moved.shift();
      if (next < at) yield next;
    }
    yield at;
  }
  yield* moved;
}

export function movedFirings(recurrence: Recurrence, clock: ZoneClock, after: number): number[] {
  const times = recurrence.moves?.map(({ to }) => to) ?? [];
  return times.filter((at, index) => at > after && at !== times[index - 1] && !skipAt(recurrence, clock, at));
}

export function skipAt({ skips }: Recurrence, clock: ZoneClock, at: number): Skip | undefined {
  const date = skips ? isoDate(clock.day(at)) : "";
  return skips?.find(({ from, to }) => from <= date && date <= to);
}

function* unmovedFirings(recurrence: Recurrence, reader: Reader, after: number): Generator<number> {
  const { clock } = reader;
  for (let from: number | undefined = after; from !== undefined; ) {
    const times = occurrences(recurrence, reader, from, recurrence.end?.until);
    from = undefined;
    for (const time of times) {
      const skip = skipAt(recurrence, clock, time.at);
      if (skip) {
        // A skip can be long, so the search starts again after it.
        from = Math.max(time.at, clock.endOfDay(dayOfIsoDate(skip.to)));
        break;
      }
      const { at: ruledAt } = ruledTime(time);
      // "Skip the 16th" also means the working day that stands in for it. A run of dates is only those dates.
      const ruledSkip = time.ruled && skipAt(recurrence, clock, ruledAt);
      const isSkipped = ruledSkip && ruledSkip.from === ruledSkip.to;
      if (!isSkipped && !recurrence.moves?.some((move) => move.from === ruledAt)) yield time.at;
    }
  }
}
