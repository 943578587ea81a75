import { isDeepStrictEqual } from "node:util";
import type { Asker, Workspace } from "../../actions/workspace.ts";
import { InputError } from "../../messages/input-error.ts";
import { named } from "../../people/directory.ts";
import { isDm } from "../../place.ts";
import { isPaused, nextOccurrence } from "../../time/schedule.ts";
import { calendarsFor } from "../calendars.ts";
import { isKeptFrom } from "../permissions.ts";
import { isChannelPost, type ReminderSpec, receives, withoutCoOwners } from "../spec.ts";
import { changedTo } from "../timeline/after-change.ts";
import type { Timeline } from "../timeline/position.ts";
import { comingTimes, isOver } from "../timeline/timeline.ts";
import { broadcastIn, channelPlace, findAudience, findCoOwners, findOwner, idsOf } from "./audience.ts";
import { allowForLeavers } from "./leavers.ts";
import { patchTimes, type TimePatch } from "./patch-times.ts";
import { checkedContent, checkSpec, checkWarningsAhead, readChase, readWarnings } from "./rules.ts";

/** What to change. Whatever is left out stays as it is, and null takes it away. */
export interface ReminderPatch extends TimePatch {
  /** Plain text. */
  content?: string;
  /** The whole new list. An empty one makes a channel's post an announcement. */
  people?: string[];
  channel?: string | null;
  rotate?: boolean;
  chase?: string | null;
  warnBefore?: string[];
  owner?: string;
  coOwners?: string[];
}

/** Works out what a reminder becomes. It stores nothing. */
export async function patchSpec(workspace: Workspace, asker: Asker, before: Timeline, patch: ReminderPatch) {
  let spec = patchTraits(before.spec, patch, asker);
  spec = await patchOwners(workspace, asker, spec, patch);
  spec = await patchAudience(workspace, asker, spec, patch);
  spec = await allowForLeavers(workspace.directory, asker.person, before.spec, spec);
  // The channel that saw it being set is not shown what becomes of it in a private one.
  if (asker.scope.channel !== spec.askedIn && (await isKeptFrom(workspace, spec, spec.askedIn)))
    spec.askedIn = undefined;
  const calendarOf = await calendarsFor(workspace, before.spec, spec);
  spec = await patchTimes(spec, comingTimes(before, calendarOf)[0]?.schedule, patch, asker, calendarOf);

  const after = changedTo(spec, before, { askedAt: asker.at, confirmedAt: asker.at }, calendarOf);
  const isForLastOccurrence = hasRunOut(spec, asker.at) && needsNoTime(before.spec, spec);
  if (isOver(after, calendarOf) && !isForLastOccurrence) throw new InputError("change.noTimeLeft");
  if (patch.warnBefore) checkWarningsAhead(spec, asker.at);
  return checkSpec(spec);
}

/** Its last time has come, though people may still be waiting on it. */
export function hasRunOut({ schedules }: ReminderSpec, now: number): boolean {
  return schedules.every((it) => !isPaused(it) && nextOccurrence(it, now, undefined) === undefined);
}

/** Whether a change is only to the chase or the owners, or takes people off. Those still matter after its last time. */
function needsNoTime(before: ReminderSpec, after: ReminderSpec): boolean {
  const keptOf = (it: ReminderSpec) => [it.content, it.schedules, it.warnBefore, it.rotates, it.broadcast];
  const isMoved = after.place !== undefined && !isDeepStrictEqual(after.place, before.place);
  const hasNewcomers = after.recipients.some(({ id }) => !receives(before, id));
  return isDeepStrictEqual(keptOf(before), keptOf(after)) && !isMoved && !hasNewcomers;
}

function patchTraits(before: ReminderSpec, patch: ReminderPatch, { scope }: Asker): ReminderSpec {
  const spec = { ...before, content: checkedContent(patch.content ?? before.content) };
  // The channel that saw it being set has not seen this text, unless it is written there.
  if (spec.content !== before.content && scope.channel !== spec.askedIn) spec.askedIn = undefined;
  if (patch.repeat === null) spec.untilDone = undefined;
  // What is left of a rotation once the others have gone is a plain repeat.
  if (spec.recipients.length < 2 && !patch.people) spec.rotates = undefined;
  if (patch.rotate !== undefined) spec.rotates = patch.rotate || undefined;
  if (patch.chase !== undefined) spec.chase = patch.chase ? readChase(patch.chase) : undefined;
  if (patch.warnBefore) spec.warnBefore = readWarnings(patch.warnBefore);
  return spec;
}

async function patchOwners({ directory }: Workspace, { person }: Asker, before: ReminderSpec, patch: ReminderPatch) {
  const spec = { ...before };
  if (patch.owner !== undefined && patch.owner !== before.owner.id) {
    if (person.isGuest) throw new InputError("guest.onlySelf");
    // A task runs with its owner's files and rights.
    if (spec.task) throw new InputError("task.cantHandOver");
    spec.owner = named(await findOwner(directory, patch.owner));
    // The old owner's DM stays with them.
    if (spec.place && isDm(spec.place.channel)) spec.place = undefined;
    spec.recipients = spec.recipients.map((it) => ({ ...it, byDm: it.byDm || !spec.place }));
  }
  const coOwners = patch.coOwners
    ? await findCoOwners(directory, person, patch.coOwners, spec.owner.id)
    : spec.coOwners;
  return withoutCoOwners({ ...spec, coOwners }, [spec.owner.id]);
}

async function patchAudience({ directory }: Workspace, { person }: Asker, before: ReminderSpec, patch: ReminderPatch) {
  if (!patch.people && patch.channel === undefined) return before;
  const spec = { ...before };
  if (patch.channel === null) spec.place = undefined;
  else if (patch.channel)
    Object.assign(spec, { place: await channelPlace(directory, person, patch.channel), private: undefined });
  // In a thread, Slack notifies nobody of @here or @channel.
  else if (broadcastIn(patch.people) && spec.place && !isDm(spec.place.channel))
    spec.place = { channel: spec.place.channel };

  const ids = patch.people ?? idsOf(before);
  return {
    ...spec,
    ...(await findAudience(directory, person, ids.length > 0 || isChannelPost(spec) ? ids : [spec.owner.id], spec)),
  };
}
