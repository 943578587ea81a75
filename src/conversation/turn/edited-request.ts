// What an edit means for the reminder that its message has already set.
import { isDeepStrictEqual } from "node:util";
import type { CardAction } from "../../actions/action.ts";
import { prepare } from "../../actions/perform.ts";
import type { Asker, Workspace } from "../../actions/workspace.ts";
import type { Db } from "../../db/tables.ts";
import { InputError } from "../../messages/input-error.ts";
import { instantOf } from "../../place.ts";
import type { Inbound } from "../../queue/inbox.ts";
import { set } from "../../reminders/actions/set.ts";
import { update } from "../../reminders/actions/update.ts";
import { findVisible } from "../../reminders/permissions.ts";
import type { WantedReminder } from "../../reminders/planning/draft.ts";
import type { ReminderPatch } from "../../reminders/planning/patch.ts";
import type { ReminderSpec } from "../../reminders/spec.ts";
import { localTime } from "../../time/zone/zone.ts";

/** The reminders that this message set before it was edited, unless they have been cancelled. */
export async function remindersSetBy(db: Db, { kind, threadId, ts = "" }: Inbound): Promise<string[]> {
  if (kind !== "edit") return [];
  const rows = await db
    .selectFrom("cards")
    .innerJoin("proposals", "proposals.card_id", "cards.id")
    .innerJoin("reminders", "reminders.id", "proposals.subject")
    .select("reminders.id")
    .where("thread_id", "=", threadId)
    .where("request_ts", "=", ts)
    .where("proposals.kind", "=", set.name)
    .where("reminders.state", "in", ["active", "finished"])
    .execute();
  return [...new Set(rows.map(({ id }) => id))];
}

/** The change that makes a reminder what its request now says: none if it already is, and undefined if none can. */
export async function changeByEdit(
  workspace: Workspace,
  asker: Asker,
  { id, wanted, ts }: { id: string; wanted: WantedReminder; ts: string },
): Promise<CardAction[] | undefined> {
  // The channel can't see a private reminder, and its card goes by DM.
  const owner = wanted.private ? { ...asker, scope: { user: asker.scope.user } } : asker;
  const draftAt = async (at: number) => (await set.prepare(workspace, { ...asker, at }, wanted)).spec;
  const found = await findVisible(workspace, owner.scope, id).catch(unlessRefused);
  if (!found) return undefined;
  const { spec, state } = found;

  // Counted from the message, "in 20 minutes" is the time that it was, so mending a typo moves nothing.
  const asFirstAsked = await draftAt(instantOf(ts)).catch(unlessRefused);
  const keepsTime = asFirstAsked && isDeepStrictEqual(asStored(asFirstAsked.schedules), asStored(spec.schedules));
  const edited = keepsTime ? asFirstAsked : await draftAt(asker.at);
  if (!isDeepStrictEqual(mannerOf(edited), mannerOf(spec))) return undefined;

  const keepsPeople = isDeepStrictEqual(idsOf(edited), idsOf(spec));
  if (keepsTime && (state !== "active" || (keepsPeople && edited.content === spec.content))) return [];
  const [{ first, zone }] = edited.schedules;
  const local = localTime(first, zone);
  const when = { date: local.toFormat("yyyy-MM-dd"), time: local.toFormat("HH:mm"), timezone: zone };
  const patch: ReminderPatch = {
    content: edited.content,
    ...(!keepsTime && { when, repeat: wanted.repeat ?? null }),
    ...(!keepsPeople && { people: wanted.people ?? [asker.person.id] }),
  };
  return [await prepare(workspace, owner, update, { id, patch })];
}

const asStored = (value: unknown) => JSON.parse(JSON.stringify(value));
const idsOf = ({ recipients }: ReminderSpec) => recipients.map(({ id }) => id);

/** The part of a reminder that an edited message can't change: all but its text, times and people. */
function mannerOf({ content, schedules, recipients, owner, askedIn, ...manner }: ReminderSpec): unknown {
  return asStored(manner);
}

function unlessRefused(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
