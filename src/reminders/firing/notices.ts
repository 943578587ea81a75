// What goes out around an occurrence: warnings, word of a coming turn, and word that it reached nobody.

import type { Applying } from "../../actions/action.ts";
import type { Tx } from "../../db/store.ts";
import { translatorFor } from "../../messages/translator.ts";
import { tell } from "../../outbox/posts.ts";
import type { Named } from "../../people/directory.ts";
import { oneLine } from "../../plumbing/text.ts";
import { queueDeliveries } from "../occurrences/deliveries.ts";
import { occurrenceOf, saveOccurrences } from "../occurrences/occurrences.ts";
import { addStatuses, newStatus } from "../occurrences/statuses.ts";
import type { Reminder } from "../rows.ts";
import { postsByItself, type ReminderSpec, recipientOf } from "../spec.ts";
import type { TurnNotice, Warning } from "../timeline/ahead.ts";
import { forgone, type Timeline } from "../timeline/position.ts";
import type { Coming } from "../timeline/timeline.ts";
import { shortTimeInZone } from "../words/time-words.ts";
import { deliveriesFor } from "./delivering.ts";

/** A warning is an early copy of its occurrence, so Done on it is Done for that. */
export async function sendWarnings(tx: Tx, { reminder, warnings }: { reminder: Reminder; warnings: Warning[] }) {
  for (const { at, occurrence: coming } of warnings) {
    if (coming.people.length === 0 && !postsByItself(reminder.spec)) continue;
    const [occurrence] = await saveOccurrences(tx.db, [occurrenceOf(reminder, coming, false)]);
    if (!occurrence) continue;
    const { people, schedule } = coming;
    await addStatuses(
      tx.db,
      people.map((person) => newStatus(occurrence, person, tx.now)),
    );
    const sending = { kind: "warning", dueAt: at, zone: schedule.zone, place: occurrence.place, people } as const;
    await queueDeliveries(tx, await deliveriesFor(tx.db, occurrence, sending));
  }
}

export async function sendNotices(
  tx: Tx,
  firing: { reminder: Reminder; due: Coming[]; notice: TurnNotice | undefined },
) {
  const { spec } = firing.reminder;
  if (firing.notice) {
    const { person, turnAt } = firing.notice;
    await tell(tx, person.id, { key: "rotation.notice", values: await valuesFor(tx, spec, person, turnAt) }, turnAt);
  }
  const [missed] = firing.due.filter(({ people }) => people.length === 0);
  const isEmptyGroup = spec.groups && spec.recipients.length === 0;
  // An "until done" takes each member off as they finish.
  const areAllDone = isEmptyGroup && spec.untilDone && spec.optedOut?.length;
  if (missed && (spec.rotates || isEmptyGroup) && !areAllDone) {
    const key = isEmptyGroup ? "group.reachedNobody" : "rotation.allAway";
    await tell(tx, spec.owner.id, { key, values: await valuesFor(tx, spec, spec.owner, missed.at) });
  }
}

/** Takes back the notice of a turn if `next` is no longer that turn. Returns what is then to be stored as `told`. */
export async function withdrawNotice({ tx, user }: Applying, { spec, position }: Timeline, next?: Coming) {
  const { told } = position;
  const person = told?.user && recipientOf(spec, told.user);
  if (!told || !person || told.at <= tx.now) return told;
  const isDone = forgone(position).some((it) => it.at === told.at && it.user === person.id);
  if (isDone || (next?.at === told.at && next.people.some(({ id }) => id === person.id))) return told;
  const values = await valuesFor(tx, spec, person, told.at);
  if (person.id !== user) await tell(tx, person.id, { key: "rotation.withdrawn", values }, told.at);
  return { at: told.at };
}

async function valuesFor({ now }: Tx, { content, schedules }: ReminderSpec, { zone, style }: Named, at: number) {
  const time = shortTimeInZone(at, zone ?? schedules[0].zone, await translatorFor(style), now);
  return { content: oneLine(content, 200), time };
}
