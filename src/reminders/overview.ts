import type { Workspace } from "../actions/workspace.ts";
import type { Db } from "../db/tables.ts";
import type { Person } from "../people/directory.ts";
import type { Scope } from "../place.ts";
import { groupBy } from "../plumbing/lists.ts";
import { calendarsFor } from "./calendars.ts";
import { checkCoOwner } from "./co-owners.ts";
import { currentStatuses } from "./occurrences/current.ts";
import { listStatuses, type RecipientStatus } from "./occurrences/statuses.ts";
import { canSee, isKeptFrom, ownerHasLeft, type Right, rightsOf } from "./permissions.ts";
import { findReminders, listCurrent } from "./queries.ts";
import type { Reminder } from "./rows.ts";
import { manages } from "./spec.ts";
import { asSeenBy, type Coming, comingTurns, nextFor } from "./timeline/timeline.ts";

/** `waiting` is for one that has come, and that someone else has yet to finish. */
type Section = "overdue" | "snoozed" | "waiting" | "upcoming" | "repeating" | "done";

export interface Entry {
  section: Section;
  reminder: Reminder;
  /** Set where the entry is one occurrence of the viewer's, and not the series. */
  status?: RecipientStatus & { content: string };
  /** False if they have a copy, but aren't on the reminder. Nothing of `reminder` is then theirs to read. */
  seesReminder: boolean;
  next: Coming | undefined;
  /** Where everyone stands with their latest occurrence. */
  latest: RecipientStatus[];
  /** A rotation's coming turns. */
  turns: Coming[];
  ownerLeft: boolean;
  rights: Right[];
}

export interface Overview {
  entries: Entry[];
  total: number;
  page: number;
  pages: number;
}

type Reference = Pick<Entry, "section" | "status"> & { id: string };

const PAGE_SIZE = 20;
const TURNS_LISTED = 6;
const MOST_STATUSES = { waiting: 200, snoozed: 200, done: 5 };

/** One page of what a scope can see. Of the reminders to come, only that page's are loaded. */
export async function loadOverview(
  workspace: Workspace,
  { person, scope }: { person: Person; scope: Scope },
  wantedPage: number,
  search = "",
): Promise<Overview> {
  const { db } = workspace.store;
  const statuses = async (section: Section, state: keyof typeof MOST_STATUSES): Promise<Reference[]> => {
    const found = scope.channel || search ? [] : await listStatuses(db, scope.user, state, MOST_STATUSES[state]);
    return found.map((status) => ({ section, status, id: status.reminder_id }));
  };
  const [overdue, snoozed, done, all] = await Promise.all([
    statuses("overdue", "waiting"),
    statuses("snoozed", "snoozed"),
    statuses("done", "done"),
    listCurrent(db, scope),
  ]);
  const words = search.toLowerCase().split(/\s+/);
  const found =
    scope.channel || search
      ? all.filter(({ content }) => words.every((word) => content.toLowerCase().includes(word)))
      : await withoutOthersWaits(db, all, scope.user);
  const series = groupBy(
    found.map(
      ({ id, state, repeats }): Reference => ({
        id,
        section: state !== "active" ? "waiting" : repeats ? "repeating" : "upcoming",
      }),
    ),
    ({ section }) => section,
  );
  const references = [
    ...overdue,
    ...snoozed,
    ...(["waiting", "upcoming", "repeating"] as const).flatMap((section) => series.get(section) ?? []),
    ...done,
  ];

  const pages = Math.max(1, Math.ceil(references.length / PAGE_SIZE));
  const page = Math.min(Math.max(0, wantedPage), pages - 1);
  const onPage = references.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE);
  const entries = await loadEntries(workspace, person, scope, onPage);
  return { entries, total: references.length - (onPage.length - entries.length), page, pages };
}

/** A one-off that others have yet to finish is the business of those who look after it, not of everyone who got it. */
async function withoutOthersWaits<Row extends { id: string; state: string }>(db: Db, rows: Row[], user: string) {
  const ended = await findReminders(
    db,
    rows.flatMap(({ id, state }) => (state === "active" ? [] : id)),
  );
  const others = new Set(ended.filter(({ spec }) => !manages(spec, user)).map(({ id }) => id));
  return rows.filter(({ id }) => !others.has(id));
}

async function loadEntries(
  workspace: Workspace,
  viewer: Person,
  scope: Scope,
  references: Reference[],
): Promise<Entry[]> {
  const { db } = workspace.store;
  const stored = await findReminders(db, [...new Set(references.map(({ id }) => id))]);
  const reminders = await checkCoOwner(workspace, scope, stored);
  const specs = reminders.map(({ spec }) => spec);
  const byOwner = new Map(specs.filter(({ owner }) => owner.id !== viewer.id).map((spec) => [spec.owner.id, spec]));
  // Who is done or waiting in a private channel would tell another channel who is in it.
  const isKept = await Promise.all(specs.map((spec) => isKeptFrom(workspace, spec, scope.channel)));
  const [calendars, statuses, left] = await Promise.all([
    calendarsFor(workspace, ...specs),
    currentStatuses(
      db,
      reminders.flatMap(({ id }, index) => (isKept[index] ? [] : id)),
    ),
    Promise.all([...byOwner].map(async ([owner, spec]) => ((await ownerHasLeft(workspace, spec)) ? owner : undefined))),
  ]);
  return references.flatMap(({ id, section, status }) => {
    const reminder = reminders.find((candidate) => candidate.id === id);
    if (!reminder) return [];
    const { spec } = reminder;
    const seesReminder = canSee(spec, scope);
    if (!seesReminder && !status) return [];
    const isOver = reminder.state === "cancelled";
    const ownerLeft = left.includes(spec.owner.id);
    const calendarOf = asSeenBy(calendars, spec, scope.channel ? undefined : viewer.id);
    return {
      section,
      reminder,
      status,
      seesReminder,
      ownerLeft,
      next: isOver ? undefined : nextFor(reminder, calendarOf, viewer.id),
      latest: statuses.filter(({ reminder_id }) => reminder_id === id),
      turns: isOver ? [] : comingTurns(reminder, calendarOf, TURNS_LISTED, scope.channel !== undefined),
      rights: isOver ? [] : rightsOf(spec, viewer, ownerLeft),
    };
  });
}
