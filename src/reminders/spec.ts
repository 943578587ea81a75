import { z } from "zod";
import { type Named, namedSchema } from "../people/directory.ts";
import { isDm, placeSchema, threadSinceSchema } from "../place.ts";
import type { Schedule } from "../time/schedule.ts";
import { scheduleSchema } from "../time/schedule-schema.ts";

export const recipientSchema = namedSchema.extend({
  /** They can't see the reminder's place. */
  byDm: z.boolean(),
  /** They are on it only as a member of one of its groups. */
  inGroup: z.boolean().optional(),
});

export type Recipient = z.output<typeof recipientSchema>;

export const noteRefSchema = z.object({ space: z.string(), path: z.string() });

/** All that a card shows and a reminder does. */
export const specSchema = z.object({
  /** Plain text, with no Slack markup. */
  content: z.string(),
  owner: namedSchema,
  /** There are several only when each person gets it in their own zone: one for each zone. */
  schedules: z.tuple([scheduleSchema], scheduleSchema),
  /** They may change or cancel it, as its owner may. */
  coOwners: z.array(namedSchema).optional(),
  /** Those who are named, and its groups' members as they last were. With none and no group, it is an announcement. */
  recipients: z.array(recipientSchema),
  groups: z.array(z.object({ id: z.string(), handle: z.string() })).optional(),
  /** Members of its groups who have left it. */
  optedOut: z.array(z.string()).optional(),
  broadcast: z.enum(["here", "channel"]).optional(),
  /** Each occurrence goes to the next recipient, and not to all. */
  rotates: z.boolean().optional(),
  /** How long after their last ping those who aren't done are reminded again, in milliseconds. */
  chase: z.number().optional(),
  /** ISO 8601 durations. */
  warnBefore: z.array(z.string()).optional(),
  /** Unset when it goes only by DM. */
  place: placeSchema.optional(),
  /** The channel whose members saw this text being set. */
  askedIn: z.string().optional(),
  private: z.boolean().optional(),
  eachInOwnZone: z.boolean().optional(),
  untilDone: z.boolean().optional(),
  unlessReplied: threadSinceSchema.optional(),
  /** Those whose replies count, for its card. */
  waitsFor: z.array(namedSchema).optional(),
  /** Set if the content is a request for the model to carry out. Without `tools` it may use every approved one. */
  task: z.object({ tools: z.array(z.string()).optional(), endsItself: z.boolean().optional() }).optional(),
  note: noteRefSchema.optional(),
  /** The message that it is about. */
  link: z.string().optional(),
});

export type ReminderSpec = z.output<typeof specSchema>;

export function recipientOf({ recipients }: ReminderSpec, user: string): Recipient | undefined {
  return recipients.find(({ id }) => id === user);
}

export function receives(spec: ReminderSpec, user: string): boolean {
  return recipientOf(spec, user) !== undefined;
}

export function repeats({ schedules }: ReminderSpec): boolean {
  return schedules.some((schedule) => schedule.repeat);
}

/** It is a new post in a channel each time, and not a reply in a thread. */
export function isChannelPost({ place }: Partial<Pick<ReminderSpec, "place">>): boolean {
  return place !== undefined && !place.threadTs && !isDm(place.channel);
}

/** It is for whoever reads its channel, and anyone there can tick it. */
export function isAnnouncement({ recipients, groups }: ReminderSpec): boolean {
  return recipients.length === 0 && !groups;
}

/** It names no group, and nobody but its owner. */
export function isOwnersOnly({ groups, recipients, owner }: ReminderSpec): boolean {
  return !groups && recipients.every(({ id }) => id === owner.id);
}

/** Its post is for the channel, and so goes out even when there is nobody to name in it. */
export function postsByItself(spec: ReminderSpec): boolean {
  return isChannelPost(spec) && (isOwnersOnly(spec) || spec.broadcast !== undefined);
}

/** Undefined if all its copies go by DM, though it may remember the thread that it was asked in. */
export function postsIn(spec: ReminderSpec): string | undefined {
  const isForPlace = isAnnouncement(spec) || spec.broadcast || spec.groups;
  return isForPlace || spec.recipients.some(({ byDm }) => !byDm) ? spec.place?.channel : undefined;
}

export function manages({ owner, coOwners = [] }: ReminderSpec, user: string): boolean {
  return [owner, ...coOwners].some(({ id }) => id === user);
}

export function withoutCoOwners(spec: ReminderSpec, users: string[]): ReminderSpec {
  const others = spec.coOwners?.filter(({ id }) => !users.includes(id));
  return { ...spec, coOwners: others?.length ? others : undefined };
}

/** The channel that it belongs to, even if all its copies go by DM. */
export function channelOf({ place }: ReminderSpec): string | undefined {
  return place && !isDm(place.channel) ? place.channel : undefined;
}

/** Only its owner gets it, and not as a post for a channel. */
export function isPersonal(spec: ReminderSpec): boolean {
  return !isChannelPost(spec) && isOwnersOnly(spec);
}

export function scheduleFor({ schedules, eachInOwnZone }: ReminderSpec, person?: Named): Schedule {
  return (eachInOwnZone && schedules.find(({ zone }) => zone === person?.zone)) || schedules[0];
}

/** The ids of those who own or receive it. */
export function peopleOf({ owner, coOwners = [], recipients }: ReminderSpec): string[] {
  return [...new Set([owner, ...coOwners, ...recipients].map(({ id }) => id))];
}
