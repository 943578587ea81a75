import { escapeText } from "../../messages/mrkdwn.ts";
import type { Translator } from "../../messages/translator.ts";
import type { Named } from "../../people/directory.ts";
import { isDm, type Place } from "../../place.ts";
import { durationInWords } from "../../time/words/words.ts";
import { isAnnouncement, type ReminderSpec } from "../spec.ts";
import { givesNotice } from "../timeline/ahead.ts";
import { nameOf, namesOf } from "./names.ts";

/** An invisible character keeps a name such as @here from being a ping, wherever the words end up. */
const quiet = (handle: string) => `@\u2060${escapeText(handle)}`;

/** Who gets it and where. On a card, which is at `here`, the viewer is a mention. Nobody else is before delivery. */
export function audienceWords(spec: ReminderSpec, t: Translator, viewer: string, here?: Place): string {
  const { place, groups = [], broadcast } = spec;
  const direct = spec.recipients.filter(({ inGroup }) => !inGroup);
  const self = (first: boolean) => (here ? `<@${viewer}>` : t("audience.you", { first }));
  const names = (people: Named[], more: string[] = []) =>
    t.list([...more, ...people.map((it, index) => (it.id === viewer ? self(more.length + index === 0) : nameOf(it)))]);
  const handles = [...(broadcast ? [broadcast] : []), ...groups.map(({ handle }) => handle)].map(quiet);
  if (!place || isDm(place.channel)) {
    const isPlain =
      here &&
      isDm(here.channel) &&
      !here.responseUrl &&
      handles.length === 0 &&
      direct.every(({ id }) => id === viewer);
    return isPlain ? "" : t("audience.byDm", { names: names(direct, handles) });
  }

  const channel = `<#${place.channel}>`;
  if (isAnnouncement(spec) && !broadcast) {
    // A task's answer has no Done for anyone to click.
    return t(spec.task ? "audience.inChannel" : "audience.announcement", { names: names([spec.owner]), channel });
  }
  const [there, byDm] = [direct.filter((it) => !it.byDm), direct.filter((it) => it.byDm)];
  const isHere = place.channel === here?.channel && place.threadTs === here.threadTs;
  const where = place.threadTs ? (isHere ? "audience.here" : "audience.inThread") : "audience.inChannel";
  const parts = [
    there.length + handles.length > 0 && t(where, { names: names(there, handles), channel }),
    byDm.length > 0 && t("audience.byDm", { names: names(byDm) }),
    here && groups.length > 0 && t("audience.membersOutside"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** How a group and a rotation choose who gets it. A card explains that once, and a list needn't. */
export function choiceWords(spec: ReminderSpec, t: Translator): string[] {
  const { groups, rotates, recipients } = spec;
  const count = recipients.filter(({ inGroup }) => inGroup).length;
  return [
    rotates && t(givesNotice({ spec }) ? "trait.rotatesWithNotice" : "trait.rotates"),
    groups && (rotates ? t("trait.groupRotates") : t("trait.group", { count })),
  ].filter((words) => typeof words === "string");
}

/** What else it does, that the person should know before they confirm. */
export function traitWords(spec: ReminderSpec, t: Translator): string[] {
  const { task, note, link, chase, warnBefore, waitsFor, coOwners, groups } = spec;
  return [
    spec.private && t("trait.private"),
    chase !== undefined && t("trait.chase", { length: durationInWords(chase, t) }),
    // One each, since "1 day and 1 hour before" would read as a single warning.
    ...(warnBefore ?? []).map((length) => t("trait.warning", { length: durationInWords(length, t) })),
    task && t("trait.task"),
    task?.endsItself && t("trait.endsItself"),
    task?.tools && t("trait.tools", { count: task.tools.length, tools: t.list(task.tools.map(escapeText)) }),
    spec.untilDone && t(groups || spec.recipients.length > 1 ? "trait.untilEachDone" : "trait.untilDone"),
    waitsFor ? t("trait.waitsFor", { names: namesOf(waitsFor, t) }) : spec.unlessReplied && t("trait.unlessReplied"),
    coOwners && t("trait.coOwners", { names: namesOf(coOwners, t) }),
    note && t("trait.note", { path: escapeText(note.path) }),
    /@(here|channel|everyone)\b/i.test(spec.content) && t("trait.quietMentions"),
    link && `<${link}|${t("reminder.viewMessage")}>`,
  ].filter((words) => typeof words === "string");
}
