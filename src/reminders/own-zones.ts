// A repeat that each person gets in their own zone goes with whoever moves.
import type { Applying } from "../actions/action.ts";
import type { Workspace } from "../actions/workspace.ts";
import type { Person } from "../people/directory.ts";
import { ZoneClock } from "../time/zone/zone.ts";
import { changeSeries } from "./actions/series.ts";
import { calendarsFor } from "./calendars.ts";
import { fire } from "./firing/fire.ts";
import { withOwnZones } from "./planning/members.ts";
import { lockInvolving, saveReminder } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { isPersonal, type Recipient, recipientOf, repeats, scheduleFor } from "./spec.ts";
import { comingTimes, scheduleSeenBy } from "./timeline/timeline.ts";

/** Their personal repeats are left alone, since those move only if they confirm the offer. */
export function followZone({ store, calendars }: Workspace, { id: user, zone }: Person): Promise<void> {
  const follows = ({ spec, state }: Reminder) =>
    state === "active" && spec.eachInOwnZone && repeats(spec) && !isPersonal(spec);
  return store.transaction(async (tx) => {
    for (const reminder of await lockInvolving(tx, user, follows)) {
      const mover = recipientOf(reminder.spec, user);
      if (mover && zone && mover.zone !== zone) await move({ tx, user, calendars }, reminder, { ...mover, zone });
    }
  });
}

async function move(applying: Applying, before: Reminder, mover: Recipient): Promise<void> {
  const { tx } = applying;
  const recipients = before.spec.recipients.map((it) => (it.id === mover.id ? mover : it));
  const spec = withOwnZones({ ...before.spec, recipients }, tx.now, scheduleSeenBy(before.spec, mover.id));
  const schedule = scheduleFor(spec, mover);
  // It has no time left in the new zone.
  if (schedule.zone !== mover.zone) return;
  const calendarOf = await calendarsFor(applying, spec);
  const owed = comingTimes(before, calendarOf, 1, tx.now).find(({ people }) =>
    people.some(({ id }) => id === mover.id),
  );
  const reminder = await changeSeries(applying, before, { spec });

  // Further east, the local time that was next for them may have passed. It comes now, and not never.
  const wall = owed && new ZoneClock(owed.schedule.zone).wall(owed.at);
  if (!wall || wall > new ZoneClock(schedule.zone).wall(tx.now)) return;
  const lastCame = { ...reminder.position.lastCame, [schedule.zone]: wall };
  await saveReminder(tx, { ...reminder, position: { ...reminder.position, lastCame } }, calendarOf);
  const due = [{ at: tx.now, schedule, people: [mover], passedOver: [] }];
  await fire(tx, [{ reminder, due, warnings: [], notice: undefined, hasMissed: () => false }]);
}
