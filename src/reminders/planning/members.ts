import pLimit from "p-limit";
import type { Workspace } from "../../actions/workspace.ts";
import { InputError } from "../../messages/input-error.ts";
import { type Directory, type Named, named } from "../../people/directory.ts";
import { isDm } from "../../place.ts";
import { MINUTE } from "../../plumbing/durations.ts";
import { moveToZone } from "../../time/reschedule.ts";
import type { Recipient, ReminderSpec } from "../spec.ts";

const LOOKUPS_AT_ONCE = 10;

/** Those who are named, then the members who aren't. Only newcomers are looked up, since a group can be large. */
export async function addMembers(
  directory: Directory,
  spec: Pick<ReminderSpec, "owner" | "place" | "recipients" | "optedOut">,
  members: string[],
): Promise<Recipient[]> {
  const { owner, place, recipients, optedOut = [] } = spec;
  const direct = recipients.filter(({ inGroup }) => !inGroup);
  const known = new Map<string, Named>(recipients.filter(({ id, name }) => name !== id).map((it) => [it.id, it]));
  // Those who were on it keep their order, which a rotation follows, however Slack lists them today.
  const stayed = recipients.map(({ id }) => id).filter((id) => members.includes(id));
  const ids = [...new Set([...stayed, ...members])].filter(
    (id) => !optedOut.includes(id) && !direct.some((it) => it.id === id),
  );
  const [inChannel, people] = await Promise.all([
    place && !isDm(place.channel) ? directory.members(place.channel) : undefined,
    pLimit(LOOKUPS_AT_ONCE).map(ids, async (id) => known.get(id) ?? (await lookUp(directory, id, owner))),
  ]);
  // An empty answer means that the channel is gone, and then the owner is told when the post fails.
  const seesPlace = (id: string) => (inChannel ? inChannel.size === 0 || inChannel.has(id) : place && id === owner.id);
  return [...direct, ...people.flatMap((it) => (it ? { ...named(it), byDm: !seesPlace(it.id), inGroup: true } : []))];
}

/** A member whom Slack won't describe just now still gets it, and is looked up again next time. */
async function lookUp(directory: Directory, id: string, owner: Named): Promise<Named | undefined> {
  try {
    const person = await directory.person(id);
    return person?.standing === "member" ? person : undefined;
  } catch {
    return { ...named(owner), id, name: id };
  }
}

/** A reminder with its groups' members as they are now, and a schedule for any zone that is new among them. */
export async function withMembers(
  { directory, store }: Workspace,
  spec: ReminderSpec,
  membersOf: (group: string) => Promise<string[]>,
): Promise<ReminderSpec> {
  const members = await Promise.all((spec.groups ?? []).map(({ id }) => membersOf(id)));
  const recipients = await addMembers(directory, spec, members.flat());
  return withOwnZones({ ...spec, recipients }, store.now());
}

/** Adds a schedule like `pattern` for each recipient's zone that has none, if each is to get it in their own. */
export function withOwnZones(spec: ReminderSpec, now: number, pattern = spec.schedules[0]): ReminderSpec {
  const zones = new Set(spec.eachInOwnZone ? spec.recipients.flatMap(({ zone }) => zone ?? []) : []);
  const added = [...zones].flatMap((zone) => {
    if (spec.schedules.some((schedule) => schedule.zone === zone)) return [];
    try {
      // A moment ago, since it may be due in that zone this very second.
      return moveToZone(pattern, zone, now - MINUTE, undefined);
    } catch (error) {
      // Its time has passed there, so they get it with the others.
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return { ...spec, schedules: [...spec.schedules, ...added] };
}
