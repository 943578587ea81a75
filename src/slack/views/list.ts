import type { Button, KnownBlock } from "@slack/types";
import { escapeText, userLine } from "../../messages/mrkdwn.ts";
import type { Translator } from "../../messages/translator.ts";
import type { MessageView } from "../../outbox/poster.ts";
import type { Person } from "../../people/directory.ts";
import { isUnfinished } from "../../reminders/occurrences/statuses.ts";
import type { Entry, Overview } from "../../reminders/overview.ts";
import { isAnnouncement, isPersonal, manages, repeats } from "../../reminders/spec.ts";
import { scheduleSeenBy } from "../../reminders/timeline/timeline.ts";
import { audienceWords, traitWords } from "../../reminders/words/audience-words.ts";
import { nameOf } from "../../reminders/words/names.ts";
import { holderOf, progressOf, progressWords } from "../../reminders/words/team-words.ts";
import { ruleWords, shortTime, shortTimeInZone } from "../../reminders/words/time-words.ts";
import { isPaused } from "../../time/schedule.ts";
import { actions, areYouSure, asLines, button, pager, plain, section } from "./blocks.ts";
import { leaveButton } from "./reminder.ts";

/** Which list a control is on, so that the same page can be drawn again. */
export interface ListPosition {
  page: number;
  channel?: string;
}

export interface ListTarget extends ListPosition {
  id: string;
  /** The copy that has come, or else the time of the occurrence that is meant. */
  deliveryId?: string;
  dueAt?: number;
  /** For Edit: when a snoozed one comes back. */
  wakeAt?: number | null;
}

/** What the last click did, and how to take it back. */
export interface Notice {
  text: string;
  undo?: Pick<ListTarget, "id" | "dueAt"> & { verb: "undo" | "unskip" };
}

export interface ListContext extends Pick<ListPosition, "channel"> {
  viewer: Person;
  t: Translator;
  now: number;
  notice?: Notice;
}

const TURNS_SHOWN = 3;

/** The grammar of plain phrases is English, so these are never translated. */
const EXAMPLES = [
  "remind me in 20 minutes to check the build",
  "remind me to call the bank tomorrow at 3pm",
  "remind me every weekday at 9am to post my status",
];

export function listBlocks(overview: Overview, list: ListContext): KnownBlock[] {
  const { t, notice } = list;
  const position = { page: overview.page, channel: list.channel };
  const top = notice
    ? [section(escapeText(notice.text), notice.undo && undoButton({ ...position, ...notice.undo }, t))]
    : [];
  if (overview.total === 0) {
    const examples = EXAMPLES.map((example) => `• \`${example}\``);
    return [...top, section(asLines(t(list.channel ? "list.emptyChannel" : "list.empty"), ...examples))];
  }
  const rows = overview.entries.flatMap((entry, index): KnownBlock[] => {
    const isFirst = entry.section !== overview.entries[index - 1]?.section;
    const heading = isFirst ? [{ type: "header", text: plain(t(`section.${entry.section}`)) } as const] : [];
    const target = { ...position, id: entry.reminder.id };
    if (entry.section !== "done")
      return [...heading, section(rowText(entry, list)), ...rowControls(entry, list, target)];
    const canUndo = entry.status?.undo && (entry.reminder.state !== "cancelled" || entry.reminder.spec.untilDone);
    const undo = canUndo ? undoButton({ ...target, dueAt: entry.status?.due_at }, t) : undefined;
    return [...heading, section(rowText(entry, list), undo)];
  });
  return [...top, ...rows, ...pager(t, "list.page", overview, position)];
}

export function listView(overview: Overview, list: ListContext): MessageView {
  return { text: list.t(list.channel ? "list.channelTitle" : "list.title"), blocks: listBlocks(overview, list) };
}

function undoButton({ verb = "undo", ...target }: ListTarget & { verb?: string }, t: Translator): Button {
  return button(t("button.undo"), `list.${verb}`, target);
}

/** A reminder that they can see then has a row of its own too, where it is plain that Edit and Cancel mean all of it. */
function isOnlyTheirCopy({ status, reminder: { spec }, seesReminder, latest }: Entry, viewer: string): boolean {
  const isAwaited = latest.some((other) => other.user_id !== viewer && isUnfinished(other));
  return status !== undefined && (!seesReminder || repeats(spec) || (manages(spec, viewer) && isAwaited));
}

function rowText(entry: Entry, list: ListContext): string {
  const { section, reminder, status, next, ownerLeft } = entry;
  const { spec } = reminder;
  const { viewer, t, now, channel } = list;
  const schedule = next?.schedule ?? scheduleSeenBy(spec, viewer.id);
  const at =
    (status?.state === "snoozed" ? status.wake_at : status?.due_at) ??
    (section === "waiting" ? entry.latest[0]?.due_at : next?.at);
  const time = at && (viewer.zone ? shortTime(at, viewer.zone, t, now) : shortTimeInZone(at, schedule.zone, t, now));
  const content = userLine(status?.content ?? spec.content, 150);
  if (section === "done") return asLines(`✅ ${content}`, time || undefined);

  const isMine = spec.owner.id === viewer.id;
  const setBy = isMine ? "list.setByYou" : ownerLeft ? "list.setByLeaver" : "list.setBy";
  const owner = (!isMine || channel) && t(setBy, { name: escapeText(spec.owner.name) });
  if (isOnlyTheirCopy(entry, viewer.id)) return asLines(content, inLine(time && `*${time}*`, owner));

  const isElsewhere = schedule.zone !== viewer.zone;
  const hasZones = spec.schedules.length > 1;
  const rule = [
    ...ruleWords(schedule, t, now, { end: true, zone: isElsewhere && !hasZones }),
    hasZones && t("form.ownZones"),
  ];
  // A rule in another zone reads as a wrong time, so the viewer's own comes first.
  const when =
    section === "repeating" && !isElsewhere
      ? inLine(...rule, time && t("list.next", { time }))
      : inLine(time && `*${time}*`, ...rule);
  const details = inLine(!isPersonal(spec) && audienceWords(spec, t, viewer.id), owner, ...traitWords(spec, t));
  return asLines(content, when, details, ...(status ? [] : teamLines(entry, t)));
}

const inLine = (...parts: (string | false | 0 | null | undefined)[]) => parts.filter(Boolean).join(" · ");

function teamLines({ reminder: { spec }, latest, turns }: Entry, t: Translator): (string | false)[] {
  const progress = progressOf(latest);
  const count = progress.done.length + progress.waiting.length;
  if (!spec.rotates) return [count > 0 && !isPersonal(spec) && !isAnnouncement(spec) && progressWords(progress, t)];
  const names = turns.flatMap(({ people }) => people.map(nameOf)).slice(0, TURNS_SHOWN);
  const holder = holderOf(latest);
  const now = holder && t("rotation.now", { name: nameOf(holder) });
  return [inLine(now, names.length > 0 && t("rotation.then", { names: t.list(names) }))];
}

function rowControls(entry: Entry, { viewer, t }: ListContext, target: ListTarget): KnownBlock[] {
  const { reminder, status, section, rights } = entry;
  const { spec } = reminder;
  const copy = status?.delivery_id ? { ...target, deliveryId: status.delivery_id } : undefined;
  const forOccurrence = copy && [
    button(t("button.done"), "list.done", copy),
    button(t("button.snoozeUntil"), "list.snooze", copy),
  ];
  if (forOccurrence && isOnlyTheirCopy(entry, viewer.id)) return actions(...forOccurrence);

  const sure = areYouSure(t, {
    title: t("cancel.title"),
    text: t("cancel.text"),
    yes: t("cancel.yes"),
    about: spec.content,
  });
  const wakeAt = status?.state === "snoozed" ? status.wake_at : undefined;
  const mayLeave = rights.includes("leave") && spec.owner.id !== viewer.id && section !== "waiting";
  return actions(
    ...(forOccurrence ?? seriesControls(entry, viewer.id, t, target)),
    rights.includes("update") && button(t("button.edit"), "list.edit", { ...target, wakeAt }),
    rights.includes("cancel") && button(t("button.cancelReminder"), "list.cancel", target, sure),
    mayLeave && leaveButton("list.leave", target, { repeats: repeats(spec), content: spec.content }, t),
    rights.includes("take-over") && button(t("button.takeOver"), "list.take-over", target),
  );
}

function seriesControls(
  { reminder: { spec, state }, next, latest, rights }: Entry,
  viewer: string,
  t: Translator,
  target: ListTarget,
) {
  const mayChange = rights.includes("update");
  const isTheirs = next?.people.some(({ id }) => id === viewer);
  const goesOn = state === "active" && repeats(spec);
  const upcoming = { ...target, dueAt: next?.at };
  const isPausedNow = spec.schedules.some(isPaused);
  const isAnyoneWaiting = latest.some((status) => status.state === "waiting" && status.user_id !== viewer);
  return [
    mayChange && isAnyoneWaiting && button(t("button.nudge"), "list.nudge", target),
    isTheirs && !spec.task && (!goesOn || spec.untilDone) && button(t("button.done"), "list.done", upcoming),
    goesOn && next && (mayChange || (isTheirs && !spec.rotates)) && button(t("button.skipNext"), "list.skip", upcoming),
    goesOn &&
      mayChange &&
      (isPausedNow
        ? button(t("button.resume"), "list.resume", target)
        : button(t("button.pause"), "list.pause", target)),
  ];
}
