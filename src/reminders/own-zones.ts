// A repeat that each person gets in their own zone goes with whoever moves.
import type { Applying } from "../actions/action.ts";
import type { Workspace } from "../actions/workspace.ts";
import type { Person } from "../people/directory.ts";
import { DAY } from "../plumbing/durations.ts";
import { clockUnit } from "../time/recurrence/rule.ts";
import { changeSeries } from "./actions/series.ts";
import { calendarsFor } from "./calendars.ts";
import { fire } from "./firing/fire.ts";
import { withOwnZones } from "./planning/members.ts";
import { lockInvolving } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { isPersonal, type Recipient, recipientOf, repeats, scheduleFor } from "./spec.ts";
import { comingTimes, roundOf, scheduleSeenBy } from "./timeline/timeline.ts";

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
  const old = scheduleSeenBy(before.spec, mover.id);
  const recipients = before.spec.recipients.map((it) => (it.id === mover.id ? mover : it));
  // Whoever moves there next may be owed a time that this person has had. No two clocks are two days apart.
  const spec = withOwnZones({ ...before.spec, recipients }, tx.now - 2 * DAY, old);
  const schedule = scheduleFor(spec, mover);
  // It has no time left in the new zone.
  if (schedule.zone !== mover.zone) return;
  const owed = comingTimes(before, await calendarsFor(applying, spec), 1, tx.now).find(({ people }) =>
    people.some(({ id }) => id === mover.id),
  );
  // Every local time that has passed where they were is behind them, whether it came or was skipped.
  const lastCame = { ...before.position.lastCame, [old.zone]: roundOf({ at: tx.now, schedule: old }) };
  const reminder = await changeSeries(applying, { ...before, position: { ...before.position, lastCame } }, { spec });

  // Further east, the local time that was next for them may have passed. It comes now, unless it repeats by the hour.
  const round = owed && roundOf(owed);
  if (!round || round > roundOf({ at: tx.now, schedule }) || (old.repeat && clockUnit(old.repeat.rule))) return;
  const due = [{ at: tx.now, round, schedule, people: [mover], passedOver: [] }];
  await fire(tx, [{ reminder, due, warnings: [], notice: undefined, goneBy: [], hasMissed: () => false }]);
}
