// What the actions on a series share.

import { isDeepStrictEqual } from "node:util";
import type { Applying } from "../../actions/action.ts";
import { overtakeCards } from "../../actions/cards.ts";
import { InputError } from "../../messages/input-error.ts";
import type { Message } from "../../messages/message.ts";
import { voidJobs } from "../../queue/jobs.ts";
import { calendarsFor } from "../calendars.ts";
import { reportUnawaited } from "../firing/chase-reports.ts";
import { fire, planFiring } from "../firing/fire.ts";
import { withdrawNotice } from "../firing/notices.ts";
import { followChange } from "../firing/tasks.ts";
import { followAhead } from "../occurrences/ahead.ts";
import { redrawCopies } from "../occurrences/deliveries.ts";
import { latestOccurrences } from "../occurrences/occurrences.ts";
import { excuseUnfinished, stopChases } from "../occurrences/statuses.ts";
import { lockReminder, saveReminder, saveRevision } from "../queries.ts";
import type { Reminder } from "../rows.ts";
import { isAnnouncement, type ReminderSpec, receives, repeats } from "../spec.ts";
import { changedTo } from "../timeline/after-change.ts";
import type { Turns } from "../timeline/position.ts";
import { comingTimes, isOver } from "../timeline/timeline.ts";
import { reportAfterAnswer } from "./answers/answering.ts";

/** How many occurrences a change redraws. Older ones are redrawn when someone clicks on them. */
const MOST_REDRAWN = 25;

/** Locks a reminder that is about to change. With `revision`, nobody may have changed it since. */
export async function lockSeries({ tx }: Applying, id: string, revision?: number): Promise<Reminder> {
  const current = await lockReminder(tx, id);
  if (!current || current.state === "cancelled") throw new InputError("reminder.cancelled");
  if (revision !== undefined && revision !== current.revision) throw new InputError("reminder.changedMeanwhile");
  return current;
}

export interface SeriesChange {
  spec: ReminderSpec;
  /** When the new spec was worked out. Default: now. */
  askedAt?: number;
  /** What earlier cards about the reminder should now say. */
  news?: Message;
  /** Refuses a change that leaves it no time to come. */
  mustFire?: boolean;
  /** A rotation's new turns, and the ones that they were worked out from. */
  turns?: { from: Turns | undefined; to: Turns | undefined };
}

/** Changes only the future. What has come stays with its recipients, except for those whom the change takes off. */
export async function changeSeries(applying: Applying, current: Reminder, change: SeriesChange): Promise<Reminder> {
  const { tx } = applying;
  const { askedAt = tx.now, news, turns } = change;
  const spec = withCurrentMembers(change.spec, current.spec);
  const calendarOf = await calendarsFor(applying, current.spec, spec);
  // What is due now fires as it was, even if the tick has not got to it yet.
  const firing = planFiring(current, calendarOf, tx.now);
  // A one-off that was moved to a time now past is still to fire.
  const before = firing.due.length > 0 || repeats(current.spec) ? firing.reminder : current;
  const timeline = changedTo(spec, before, { askedAt, confirmedAt: tx.now }, calendarOf);
  if (turns && !isDeepStrictEqual(turns.from, before.position.turns)) throw new InputError("reminder.changedMeanwhile");
  if (turns) timeline.position.turns = turns.to;
  if (change.mustFire && isOver(timeline, calendarOf)) throw new InputError("reminder.timePassed");

  await fire(tx, [firing]);
  if (before.position.told)
    timeline.position.told = await withdrawNotice(applying, before, comingTimes(timeline, calendarOf)[0]);
  const changed = { ...current, ...timeline, revision: current.revision + 1 };
  await saveReminder(tx, changed, calendarOf);
  await followAhead(applying, current, changed, calendarOf);
  await followChange(tx, current, changed);
  const removed = current.spec.recipients.filter(({ id }) => !receives(spec, id)).map(({ id }) => id);
  // They may have been the last whom a chase was waiting for.
  for (const id of await endUnfinished(applying, current, removed)) await reportAfterAnswer(applying, changed, id);
  if (removed.length > 0) await reportUnawaited(tx, before, changed, calendarOf);
  if (current.spec.chase !== undefined && spec.chase === undefined) await stopChases(tx.db, current.id);
  if (news) await overtakeCards(tx, current.id, news);
  return changed;
}

/** A group's members may have changed since a card was made, and that is no change of the card's. */
function withCurrentMembers(spec: ReminderSpec, current: ReminderSpec): ReminderSpec {
  if (!spec.groups || !isDeepStrictEqual([spec.groups, spec.place], [current.groups, current.place])) return spec;
  const direct = spec.recipients.filter(({ inGroup }) => !inGroup);
  const members = [...current.recipients, ...spec.recipients].filter(
    ({ id, inGroup }) =>
      inGroup && receives(current, id) && !spec.optedOut?.includes(id) && !direct.some((it) => it.id === id),
  );
  return { ...spec, recipients: [...direct, ...new Map(members.map((it) => [it.id, it])).values()] };
}

/** Ends a series, and all of it that is waiting or snoozed. */
export async function cancelSeries(applying: Applying, current: Reminder, news: Message): Promise<Reminder> {
  const { tx } = applying;
  const cancelled = await saveRevision(applying, { ...current, state: "cancelled" });
  await voidJobs(tx.db, "inbox", [current.id]);
  await endUnfinished(applying, current);
  await withdrawNotice(applying, current);
  // An announcement's copies mention nobody, so no status leads to them.
  if (isAnnouncement(current.spec))
    await redrawCopies(tx, await latestOccurrences(tx.db, current.id, MOST_REDRAWN), { by: applying.user });
  await overtakeCards(tx, current.id, news);
  return cancelled;
}

/** Takes one person off a reminder, and cancels it if they were the last. A group doesn't bring them back. */
export function removeRecipient(applying: Applying, current: Reminder, user: string, news: Message): Promise<Reminder> {
  const { spec } = current;
  const recipients = spec.recipients.filter(({ id }) => id !== user);
  const wasLast = recipients.length === 0 && receives(spec, user) && !spec.groups && !spec.broadcast;
  if (wasLast) return cancelSeries(applying, current, news);
  const optedOut = spec.groups && [...new Set([...(spec.optedOut ?? []), user])];
  return changeSeries(applying, current, { spec: { ...spec, recipients, optedOut }, news });
}

/** Returns the latest occurrences that this touched. */
export async function endUnfinished({ tx, user }: Applying, { id }: Reminder, users?: string[]): Promise<string[]> {
  const touched = (await excuseUnfinished(tx, id, users)).slice(0, MOST_REDRAWN);
  await redrawCopies(tx, touched, { by: user, users });
  return touched;
}
