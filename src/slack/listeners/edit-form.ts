// The reminder form: filling it from a reminder, and reading what it gives back.

import type { ModalView } from "@slack/types";
import type { Workspace } from "../../actions/workspace.ts";
import { InputError } from "../../messages/input-error.ts";
import { escapeText } from "../../messages/mrkdwn.ts";
import { calendarsFor } from "../../reminders/calendars.ts";
import { idsOf } from "../../reminders/planning/audience.ts";
import type { WantedReminder } from "../../reminders/planning/draft.ts";
import type { ReminderPatch } from "../../reminders/planning/patch.ts";
import { isAnnouncement, isChannelPost, isPersonal, type ReminderSpec, repeats } from "../../reminders/spec.ts";
import type { Timeline } from "../../reminders/timeline/position.ts";
import { asSeenBy, nextFor } from "../../reminders/timeline/timeline.ts";
import { shortTime } from "../../reminders/words/time-words.ts";
import { isPaused } from "../../time/schedule.ts";
import { repeatInWords, zoneInWords } from "../../time/words/words.ts";
import { type FormHead, type Moment, nextFullHour, pickerValues } from "../views/forms/parts.ts";
import {
  chaseValue,
  KEEP_RULE,
  NONE,
  reminderForm,
  type TeamValues,
  WORKING_DAYS,
} from "../views/forms/reminder-form.ts";
import type { Actor } from "./handling/listener-context.ts";
import type { Values } from "./handling/submissions.ts";

/** What the fields held when the form opened. */
export type Shown = Partial<ReturnType<typeof pickerValues>> & TeamValues;

const idsIn = (list = "") => list.split(",").filter(Boolean);

/** The form for editing a proposal or a reminder. For one with no time to come, it suggests one. */
export async function editForm(
  workspace: Workspace,
  viewer: Actor,
  head: Omit<FormHead, "title">,
  timeline: Timeline,
  suggested?: number | null,
): Promise<ModalView> {
  const { t, at: now, person } = viewer;
  const { spec } = timeline;
  const next = nextFor(timeline, asSeenBy(await calendarsFor(workspace, spec), spec, person.id));
  const schedule = next?.schedule ?? spec.schedules[0];
  const { zone, repeat, first } = schedule;
  const hasArrived = !next && !isPaused(schedule);
  const at = hasArrived ? (suggested ?? nextFullHour(now)) : (next?.at ?? first);
  const team = {
    until: repeat?.end && pickerValues({ at: repeat.end.last, zone }).date,
    people: spec.recipients.flatMap(({ id, inGroup }) => (inGroup ? [] : id)).join(),
    channel: isChannelPost(spec) ? spec.place?.channel : undefined,
    rotate: spec.rotates ? "rotate" : "",
  };
  // Its owner may only want to stop the chase or take someone off, and a suggested time would ping everyone again.
  const isTimeOptional = hasArrived && !suggested && !isPersonal(spec) && !isAnnouncement(spec);
  const time = isTimeOptional ? {} : pickerValues({ at: next?.at ?? first, zone });
  const shown: Shown = { ...time, ...team, chase: chaseValue(spec.chase) };
  const handles = [...(spec.broadcast ? [spec.broadcast] : []), ...(spec.groups ?? []).map(({ handle }) => handle)];
  return reminderForm(
    t,
    { ...head, title: t("form.edit"), state: { ...head.state, shown } },
    {
      ...team,
      zone,
      hasArrived,
      isTimeOptional,
      content: spec.content,
      chase: spec.chase,
      at,
      zoneHint: spec.eachInOwnZone ? t("form.ownZones") : hasArrived ? undefined : zoneHint({ at, zone }, viewer),
      rule: repeat && repeatInWords(schedule, t),
      others:
        handles.length > 0
          ? t("form.alsoFor", { names: t.list(handles.map((it) => `@${escapeText(it)}`)) })
          : undefined,
      isGuest: person.isGuest,
    },
  );
}

/** The pickers keep the reminder's zone, since its rule is in it. Someone elsewhere is told their own time. */
function zoneHint({ at, zone }: Moment, { t, person, at: now }: Actor): string | undefined {
  const [theirs, its] = [person.zone ?? zone, zone].map((name) => shortTime(at, name, t, now));
  return theirs && theirs !== its ? t("form.onYourClock", { zone: zoneInWords(zone, t), time: theirs }) : undefined;
}

/** A choice in the Repeat menu. */
function ruleFrom(choice: string | undefined) {
  if (choice === WORKING_DAYS) return { workingDays: true, rule: "FREQ=DAILY" };
  return { workingDays: false, rule: choice === NONE ? undefined : choice };
}

/** A new reminder, but for its time. */
export function wantedFrom({
  content = "",
  repeat,
  until,
  people,
  channel,
  rotate,
  chase,
}: Values): Omit<WantedReminder, "when"> {
  const { rule, workingDays } = ruleFrom(repeat);
  if (until && !rule) throw new InputError("until.needsRepeat");
  return {
    content,
    channel,
    keepPhase: true,
    people: idsIn(people),
    repeat: rule && until ? `${rule};UNTIL=${until.replaceAll("-", "")}` : rule,
    options: [...(rotate ? ["rotate" as const] : []), ...(workingDays ? ["working_days" as const] : [])],
    chase: chase === NONE ? undefined : chase,
  };
}

/** Only what the person changed, so that a new text leaves everything else exactly as it was. */
export function patchFrom(values: Values, shown: Shown, spec: ReminderSpec): ReminderPatch {
  const isChanged = (name: keyof TeamValues) =>
    name in values && (values[name] || undefined) !== (shown[name] || undefined);
  const { content = "", until, people, channel, rotate, chase, repeat } = values;
  // The form has no field for groups, @here or @channel.
  const unseen = idsOf({ ...spec, recipients: [] });
  const willRepeat = repeat !== NONE;
  if (until && isChanged("until") && !willRepeat) throw new InputError("until.needsRepeat");
  return {
    content,
    ...timePatchFrom(values, shown, spec),
    until: isChanged("until") && willRepeat ? (until ?? null) : undefined,
    people: isChanged("people") ? [...idsIn(people), ...unseen] : undefined,
    channel: isChanged("channel") ? (channel ?? null) : undefined,
    rotate: isChanged("rotate") ? Boolean(rotate) : undefined,
    chase: isChanged("chase") ? (chase === NONE ? null : chase) : undefined,
  };
}

function timePatchFrom({ date, time, repeat }: Values, shown: Shown, spec: ReminderSpec): ReminderPatch {
  const { rule = null, workingDays } = ruleFrom(repeat);
  const keepsRule = repeat === KEEP_RULE || (rule === null && !repeats(spec));
  // The chosen rule replaces the old one whole, or "Every day" would go on skipping days off.
  const daysOff = rule ? { workingDays, orWorkingDay: null } : {};
  if (!keepsRule) return { when: { date, time }, repeat: rule, ...daysOff, asInForm: true };
  if (date === shown.date && time === shown.time) return {};
  if (!repeats(spec)) return { when: { date, time } };
  // A repeat may have several days, or several times a day, and a picker shows only the next.
  const when = { date: date === shown.date ? undefined : date, time: time === shown.time ? undefined : time };
  return { when, asInForm: true };
}
