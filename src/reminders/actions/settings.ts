import { z } from "zod";
import type { Applying, CardKind } from "../../actions/action.ts";
import { InputError } from "../../messages/input-error.ts";
import type { CalendarOf, PersonalCalendar } from "../../people/calendars.ts";
import { styleOf } from "../../people/directory.ts";
import { DEFAULT_SETTINGS, readSettings, saveSettings } from "../../people/settings.ts";
import {
  applyChanges,
  changesSchema,
  readChanges,
  type WantedSettings,
  withAwaySince,
} from "../../people/settings-changes.ts";
import { inChunks } from "../../plumbing/lists.ts";
import { inTimeSlice, ROWS_PER_SLICE } from "../../plumbing/time-slices.ts";
import { calendarsFor } from "../calendars.ts";
import { fire, planFiring } from "../firing/fire.ts";
import { followAhead } from "../occurrences/ahead.ts";
import { findCopy } from "../occurrences/copies.ts";
import { occurrencesAhead } from "../occurrences/occurrences.ts";
import { listStatuses, updateStatuses } from "../occurrences/statuses.ts";
import { lockReminders, remindersInvolving, saveRows } from "../queries.ts";
import { restyle } from "../restyle.ts";
import { toRow } from "../rows.ts";
import { repeats } from "../spec.ts";
import { settingsLines } from "../words/settings-words.ts";

const MOST_CHASES_HELD = 1000;

const input = z.object({ changes: changesSchema, locale: z.string(), addsAway: z.boolean().optional() });

/** Changes the asker's own settings, and with them when their reminders come. */
export const changeSettings: CardKind<z.output<typeof input>, WantedSettings> = {
  name: "settings",
  input,
  words: { question: "settings.question", confirmed: "settings.confirmed" },

  async prepare(_, { person, at }, wanted) {
    const changes = await readChanges(wanted, person, at);
    if (Object.values(changes).every((change) => change === undefined)) throw new InputError("settings.nothing");
    return { changes, locale: person.locale, addsAway: wanted.addAway && !wanted.keepAway };
  },
  // They can only ever be the asker's own.
  async authorize() {},
  async apply(applying, { changes, locale, addsAway }) {
    const { tx, user, calendars } = applying;
    const before = (await readSettings(tx.db, [user])).get(user) ?? DEFAULT_SETTINGS;
    const settings = applyChanges(before, addsAway ? withAwaySince(changes, before, tx.now) : changes);
    await saveSettings(tx.db, user, settings);
    await restyle(tx.db, { id: user, style: styleOf(locale, settings) });
    const oldCalendar = await calendars.from(before);
    // Settings that give the same calendar, such as another language, move nothing.
    if (oldCalendar === (await calendars.from(settings))) return;
    // One person can have a thousand reminders.
    for (const ids of inChunks(await remindersInvolving(tx.db, user), ROWS_PER_SLICE))
      await inTimeSlice(() => replan(applying, ids, oldCalendar));
    await releaseChases(applying);
  },

  describe: async (_, { changes }, { t }) => ({ text: t("settings.yours"), ...settingsLines(changes, t) }),
  summarize: ({ changes }) => changes,
  subjectOf: () => "settings",
  isPrivate: () => true,
};

/** Works out again when some reminders come, now that one person's calendar has changed. */
async function replan(applying: Applying, ids: string[], oldCalendar: PersonalCalendar) {
  const { tx, user } = applying;
  const live = (await lockReminders(tx, ids)).filter(
    ({ state, spec }) => state === "active" || (state !== "cancelled" && repeats(spec)),
  );
  const calendarOf = await calendarsFor(applying, ...live.map(({ spec }) => spec));
  // The past stays as it was: a day that is now a working day must not bring a late reminder.
  const asItWas: CalendarOf = (person) => (person === user ? oldCalendar : calendarOf(person));
  const firings = live.map((current) => planFiring(current, asItWas, tx.now));
  await fire(tx, firings);
  await saveRows(
    tx,
    firings.map(({ reminder }) => toRow(reminder, calendarOf, tx.now)),
  );
  const withAhead = new Set((await occurrencesAhead(tx.db, ids)).map(({ reminder_id }) => reminder_id));
  for (const { reminder } of firings.filter(({ reminder }) => withAhead.has(reminder.id)))
    await followAhead(applying, reminder, reminder, calendarOf);
}

/** A chase that was held for time off or for working hours may be due sooner now. If not, it is held again. */
async function releaseChases({ tx, user }: Applying): Promise<void> {
  for (const { occurrence_id, delivery_id, wake_at } of await listStatuses(tx.db, user, "waiting", MOST_CHASES_HELD)) {
    const last = wake_at !== null && delivery_id ? await findCopy(tx.db, delivery_id) : undefined;
    if (!last || wake_at === null) continue;
    const dueAt = Math.max(tx.now, last.delivery.dueAt + (last.occurrence.chase ?? 0));
    await updateStatuses(tx, occurrence_id, [user], { wake_at: Math.min(wake_at, dueAt) });
  }
}
