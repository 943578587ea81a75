import { InputError } from "../input-error.ts";
import { audit } from "../store/audit.ts";
import { eraseRows } from "../store/erase.ts";
import { addPosts } from "../store/outbox.ts";
import { timingFor } from "../store/plan.ts";
import { loadActive, lockReminder, remindersInvolving } from "../store/reminders.ts";
import { toCalendar } from "../time/calendar.ts";
import { cancel, removeRecipient } from "./changes.ts";
import type { Services } from "./services.ts";

/** Sends someone their reminders as a calendar file, by DM. */
export async function exportCalendar({ store, holidays }: Services, user: string): Promise<void> {
  const events = (await loadActive(store.db, { user })).flatMap(({ id, plan }) => {
    const { schedule, next } = timingFor(plan, user);
    return next === null ? [] : [{ id, summary: plan.content, schedule, next }];
  });
  if (events.length === 0) throw new InputError("You have no upcoming reminders to export.");
  const content = toCalendar(events, store.now(), holidays);
  await store.transaction((tx) =>
    addPosts(tx, [{ kind: "upload", name: "nudge-reminders.ics", content, user, place: { channel: user } }]),
  );
}

/** Deletes all that is one person's, and takes them off other people's reminders. */
export function erasePerson({ store }: Services, user: string): Promise<void> {
  return store.transaction(async (tx) => {
    for (const id of await remindersInvolving(tx, user)) {
      const reminder = await lockReminder(tx, id);
      if (!reminder) continue;
      await (reminder.plan.owner.id === user ? cancel(tx, reminder) : removeRecipient(tx, reminder, user));
    }
    await eraseRows(tx, user);
    await audit(tx, { action: "erased", subject: "a person" });
  });
}
