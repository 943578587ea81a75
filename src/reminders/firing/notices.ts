// What goes out around an occurrence: warnings, word of a coming turn, and word that it reached nobody.

import type { Tx } from "../../db/store.ts";
import { translatorFor } from "../../messages/translator.ts";
import { tell } from "../../outbox/posts.ts";
import type { Named } from "../../people/directory.ts";
import { oneLine } from "../../plumbing/text.ts";
import { queueDeliveries } from "../occurrences/deliveries.ts";
import { occurrenceOf, saveOccurrences } from "../occurrences/occurrences.ts";
import { addStatuses, newStatus } from "../occurrences/statuses.ts";
import type { Reminder } from "../rows.ts";
import { postsByItself } from "../spec.ts";
import type { TurnNotice, Warning } from "../timeline/ahead.ts";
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
  const content = oneLine(spec.content, 200);
  const timeFor = async ({ zone, style }: Named, at: number) =>
    shortTimeInZone(at, zone ?? spec.schedules[0].zone, await translatorFor(style), tx.now);

  if (firing.notice) {
    const { person, turnAt } = firing.notice;
    await tell(tx, person.id, { key: "rotation.notice", values: { content, time: await timeFor(person, turnAt) } });
  }
  const [missed] = firing.due.filter(({ people }) => people.length === 0);
  const isEmptyGroup = spec.groups && spec.recipients.length === 0;
  // An "until done" takes each member off as they finish.
  const areAllDone = isEmptyGroup && spec.untilDone && spec.optedOut?.length;
  if (missed && (spec.rotates || isEmptyGroup) && !areAllDone) {
    const key = isEmptyGroup ? "group.reachedNobody" : "rotation.allAway";
    await tell(tx, spec.owner.id, { key, values: { content, time: await timeFor(spec.owner, missed.at) } });
  }
}
