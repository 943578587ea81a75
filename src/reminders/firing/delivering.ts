import type { Db } from "../../db/tables.ts";
import { findNote } from "../../notes/queries.ts";
import { type Named, named } from "../../people/directory.ts";
import type { Place } from "../../place.ts";
import { newOrderedId } from "../../plumbing/ids.ts";
import { inChunks } from "../../plumbing/lists.ts";
import { shorten } from "../../plumbing/text.ts";
import type { Delivery, NewCopy } from "../occurrences/deliveries.ts";
import type { Occurrence } from "../occurrences/occurrences.ts";
import { isChannelPost } from "../spec.ts";

const EXCERPT_LENGTH = 6000;

/** Mentions take fifteen characters each, and a section holds 3,000. */
const MENTIONS_PER_POST = 100;

interface Sending extends Pick<Delivery, "kind" | "dueAt" | "zone"> {
  /** Unset when everyone gets it by DM. */
  place: Place | undefined;
  people: (Named & { byDm?: boolean })[];
}

/** One copy for everyone who can see the place, and a DM each for the rest. */
export async function deliveriesFor(
  db: Db,
  occurrence: Occurrence,
  { place, people, ...sending }: Sending,
): Promise<NewCopy[]> {
  const note = await noteAsItIs(db, occurrence);
  const copy = (to: Place, mentioned: Named[], broadcasts?: boolean) => {
    const identity = { id: newOrderedId(), occurrenceId: occurrence.id };
    const delivery: Delivery = { ...identity, ...sending, place: to, people: mentioned.map(named), note, broadcasts };
    return { delivery, occurrence };
  };
  const dmTo = (person: Named) => copy({ channel: person.id }, [person]);
  if (!place) return people.map(dmTo);

  const together = people.filter(({ byDm }) => !byDm);
  const mentions = inChunks(together, MENTIONS_PER_POST);
  const broadcasts = sending.kind === "first" && occurrence.broadcast !== undefined;
  // An announcement, or a post for @here, goes to its channel even though it mentions nobody.
  if (together.length === 0 && isChannelPost({ place }) && (people.length === 0 || broadcasts)) mentions.push([]);
  return [
    ...mentions.map((some, index) => copy(place, some, (broadcasts && index === 0) || undefined)),
    ...people.filter(({ byDm }) => byDm).map(dmTo),
  ];
}

/** A file is read only at firing, so that no redraw shows a later version. */
async function noteAsItIs(db: Db, { note }: Occurrence): Promise<Delivery["note"]> {
  const content = note && (await findNote(db, note.space, note.path))?.content;
  if (!note || content === undefined) return note;
  return {
    ...note,
    excerpt: { text: shorten(content.trimEnd(), EXCERPT_LENGTH), isWhole: content.length <= EXCERPT_LENGTH },
  };
}
