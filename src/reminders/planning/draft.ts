import type { Asker, Workspace } from "../../actions/workspace.ts";
import { InputError } from "../../messages/input-error.ts";
import { type CalendarOf, sharedCalendar } from "../../people/calendars.ts";
import { named, zoneOf } from "../../people/directory.ts";
import { isDm, type Place, spaceOf } from "../../place.ts";
import { groupBy } from "../../plumbing/lists.ts";
import { inTimeSlice, mapInTimeSlices } from "../../plumbing/time-slices.ts";
import { inStep } from "../../time/reschedule.ts";
import { planSchedule } from "../../time/schedule.ts";
import { otherReading } from "../../time/when/other-reading.ts";
import type { When } from "../../time/when/when.ts";
import { isEachInOwnZone } from "../../time/when/when-fields.ts";
import { zoneName } from "../../time/zone/zone.ts";
import type { Recipient, ReminderSpec } from "../spec.ts";
import { type Audience, broadcastIn, channelPlace, findAudience, findColleague, findCoOwners } from "./audience.ts";
import { checkedContent, checkSpec, checkWarningsAhead, readChase, readWarnings } from "./rules.ts";
import { timeContext } from "./time-context.ts";

export const OPTIONS = [
  "working_days",
  "working_hours",
  "or_working_day_before",
  "or_working_day_after",
  "rotate",
  "until_done",
  "unless_replied",
  "task",
  "ambiguous_day",
] as const;

/** How often "until I'm done" repeats, when it has no end of its own. */
const UNTIL_DONE_CAP = 20;

/** A reminder as someone asks for it. */
export interface WantedReminder {
  /** Plain text. */
  content: string;
  when: When;
  /** A second reading of the time, for the card to offer. */
  otherWhen?: When;
  repeat?: string;
  /** INTERVAL counts from the date in `when`, even if that has passed. */
  keepPhase?: boolean;
  skip?: { from: string; to?: string }[];
  /** Ids of people and groups, "here" or "channel". */
  people?: string[];
  channel?: string;
  private?: boolean;
  options?: (typeof OPTIONS)[number][];
  chase?: string;
  warnBefore?: string[];
  waitFor?: string[];
  coOwners?: string[];
  note?: string;
  link?: string;
  task?: ReminderSpec["task"];
}

type Schedules = ReminderSpec["schedules"];

/** Works out the reminder that was asked for, or says why there can be none. */
export async function draftReminder(workspace: Workspace, asker: Asker, wanted: WantedReminder) {
  const { store, directory, calendars } = workspace;
  const { person, scope } = asker;
  const options = new Set(wanted.options);
  const owner = named(person);
  const place = await placeFor(workspace, asker, wanted);
  // With nobody named, one for a channel is an announcement, and any other is for the asker.
  const byDefault = wanted.channel ? [] : [person.id];
  const ids = wanted.people?.length ? wanted.people : byDefault;
  const audience = await findAudience(directory, person, ids, { owner, place });
  const calendarOf = await calendars.load(store.db, [person.id, ...audience.recipients.map(({ id }) => id)]);
  const eachInOwnZone = inOwnZones(asker, wanted, audience);
  const zoned = eachInOwnZone ? audience.recipients : [];
  const plan = (when: When) => planSchedules(asker, { ...wanted, when }, zoned, calendarOf, audience.recipients);
  const spec = checkSpec({
    content: checkedContent(wanted.content),
    owner,
    place,
    ...audience,
    ...(await replyToAwait(workspace, asker, wanted)),
    coOwners: await findCoOwners(directory, person, wanted.coOwners ?? [], person.id),
    schedules: await plan(wanted.when),
    askedIn: wanted.private ? undefined : scope.channel,
    private: wanted.private,
    eachInOwnZone: eachInOwnZone || undefined,
    rotates: options.has("rotate") || undefined,
    chase: wanted.chase ? readChase(wanted.chase) : undefined,
    warnBefore: readWarnings(wanted.warnBefore ?? []),
    untilDone: options.has("until_done") || undefined,
    task: options.has("task") ? { ...wanted.task } : undefined,
    note: wanted.note ? { space: spaceOf(scope), path: wanted.note } : undefined,
    link: wanted.link,
  });
  checkWarningsAhead(spec, asker.at);
  return { spec, otherSchedules: await planOtherReading(asker, wanted, spec, plan) };
}

async function placeFor({ directory }: Workspace, asker: Asker, wanted: WantedReminder): Promise<Place | undefined> {
  // In a thread, Slack notifies nobody of @here or @channel.
  const id = wanted.channel || (broadcastIn(wanted.people) && asker.scope.channel);
  if (id) {
    if (wanted.private) throw new InputError("channel.notPrivate");
    return channelPlace(directory, asker.person, id);
  }
  if (!asker.thread) return undefined;
  const { channel, threadTs } = asker.thread;
  return wanted.private && !isDm(channel) ? undefined : { channel, threadTs };
}

async function replyToAwait(
  { directory }: Workspace,
  { thread, scope }: Asker,
  { options, waitFor = [] }: WantedReminder,
) {
  if (!options?.includes("unless_replied")) {
    if (waitFor.length > 0) throw new InputError("reply.needsOption");
    return {};
  }
  if (!thread || !scope.channel) throw new InputError("reply.needsThread");
  if (waitFor.length === 0) return { unlessReplied: thread };
  const people = await Promise.all([...new Set(waitFor)].map((id) => findColleague(directory, id)));
  return { unlessReplied: { ...thread, from: people.map(({ id }) => id) }, waitsFor: people.map(named) };
}

/** Someone's working hours are on their own clock, so keeping to them puts each person in their own zone. */
function inOwnZones(
  { person }: Asker,
  { when, options = [] }: WantedReminder,
  { recipients, groups }: Audience,
): boolean {
  if (isEachInOwnZone(when)) return true;
  if (!options.includes("working_hours") || options.includes("rotate")) return false;
  const usual = when.timezone?.trim() ? zoneName(when.timezone) : person.zone;
  const isElsewhere = groups !== undefined || recipients.some(({ zone }) => zone !== usual);
  if (isElsewhere && when.timezone?.trim()) throw new InputError("hours.needOwnZone");
  return isElsewhere;
}

/** One schedule for each zone among `zoned`. With none, one in the asker's zone, by the working days of `recipients`. */
async function planSchedules(
  asker: Asker,
  wanted: WantedReminder,
  zoned: Recipient[],
  calendarOf: CalendarOf,
  recipients: Recipient[],
): Promise<Schedules> {
  const { when, repeat, keepPhase, skip, options = [] } = wanted;
  const request = {
    when,
    repeat,
    keepPhase,
    skip,
    workingDays: options.includes("working_days"),
    workingHours: options.includes("working_hours") ? ("own" as const) : undefined,
    orWorkingDay: (["before", "after"] as const).find((way) => options.includes(`or_working_day_${way}`)),
    cap: options.includes("until_done") ? UNTIL_DONE_CAP : undefined,
  };
  const planFor = (people: { id: string }[], zone?: string) => {
    // A repeat's times are worked out for each person as they come.
    const calendar = repeat ? calendarOf(people[0]?.id) : sharedCalendar(calendarOf, people);
    return planSchedule(request, timeContext(asker, calendar, zone));
  };
  const zones = groupBy(zoned, (person) =>
    zoneOf(person.inGroup ? { ...person, zone: person.zone ?? asker.person.zone } : person),
  );
  const inZones = await mapInTimeSlices(zones, ([zone, people]) => planFor(people, zone));
  const [first, ...others] = inStep(inZones, asker.at);
  const leads = options.includes("rotate") || recipients.length === 0 ? [asker.person] : recipients;
  return [first ?? (await inTimeSlice(() => planFor(leads))), ...others];
}

async function planOtherReading(
  asker: Asker,
  wanted: WantedReminder,
  spec: ReminderSpec,
  plan: (when: When) => Promise<Schedules>,
) {
  const [schedule, ...others] = spec.schedules;
  if (others.length > 0) return undefined;
  const ambiguous = wanted.options?.includes("ambiguous_day") ?? false;
  const when = wanted.otherWhen ?? otherReading(wanted.when, ambiguous, { now: asker.at, zone: schedule.zone });
  try {
    const schedules = when && (await plan(when));
    return schedules?.[0].first === schedule.first ? undefined : schedules;
  } catch (error) {
    // The other reading is in the past, so there is only one.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
