// An occurrence is stored ahead of its time for a warning or an early Done, and must keep up with its series.

import type { Applying } from "../../actions/action.ts";
import type { CalendarOf } from "../../people/calendars.ts";
import type { Reminder } from "../rows.ts";
import { timesAfterChange } from "../timeline/after-change.ts";
import { comingTimes } from "../timeline/timeline.ts";
import { redrawCopies } from "./deliveries.ts";
import { occurrencesAhead, updateOccurrence } from "./occurrences.ts";
import { statusesOf, updateStatuses, usersOf } from "./statuses.ts";

/**
 * Moves a reminder's occurrences that are stored ahead to where a change has put their times.
 * A warning closes for whoever will no longer get its occurrence, and reopens if they will again.
 */
export async function followAhead({ tx, user }: Applying, before: Reminder, after: Reminder, calendarOf: CalendarOf) {
  const ahead = await occurrencesAhead(tx.db, [after.id]);
  const taken = new Set(ahead.map(({ due_at }) => due_at));
  for (const { id, due_at } of ahead.filter((occurrence) => occurrence.due_at > tx.now)) {
    const times = timesAfterChange(due_at, before.spec, after.spec, calendarOf);
    const same = times.includes(due_at) ? due_at : times[0];
    const at = same !== undefined && same > tx.now && !taken.has(same) ? same : due_at;
    taken.add(at);
    if (at !== due_at) await updateOccurrence(tx.db, id, { due_at: at });

    const coming = comingTimes(after, calendarOf, 1, at - 1).filter((time) => time.at === at);
    const getsIt = new Set(coming.flatMap(({ people }) => people.map((person) => person.id)));
    const statuses = await statusesOf(tx.db, [id]);
    const closed = usersOf(statuses, "waiting").filter((person) => !getsIt.has(person));
    const reopened = usersOf(statuses, "excused").filter((person) => getsIt.has(person));
    await updateStatuses(tx, id, closed, { state: "excused" });
    await updateStatuses(tx, id, reopened, { state: "waiting" });
    if (at !== due_at || closed.length + reopened.length > 0) await redrawCopies(tx, [id], { by: user });
  }
}
