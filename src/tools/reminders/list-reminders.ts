import { z } from "zod";
import { english } from "../../messages/translator.ts";
import { oneLine } from "../../plumbing/text.ts";
import type { RecipientStatus } from "../../reminders/occurrences/statuses.ts";
import { type Entry, loadOverview } from "../../reminders/overview.ts";
import { isChannelPost, isPersonal } from "../../reminders/spec.ts";
import { mention, summarize, timeLine } from "../../reminders/words/for-model.ts";
import { holderOf, progressOf } from "../../reminders/words/team-words.ts";
import { durationInWords } from "../../time/words/words.ts";
import { defineTool } from "../tool.ts";

export const listReminders = defineTool({
  name: "list_reminders",
  description:
    "Lists confirmed reminders: in a channel that channel's, in a DM all that the speaker owns or receives. " +
    "Use it to say what is set, or to find an id that the context lacks. It doesn't list unconfirmed cards. " +
    "Returns 20 a page, with id, text, next time, rule, owner, recipients, who is done or waiting, and turns.",
  input: z.strictObject({
    search: z.string().optional().describe("Words that the text must contain."),
    page: z.number().optional().describe("From 1."),
  }),
  step: (_, { t }) => ({ title: t("step.list") }),
  async run({ search, page = 1 }, { workspace, asker }) {
    const { total, pages, entries, ...shown } = await loadOverview(
      workspace,
      asker,
      Math.floor(page) - 1,
      search?.trim(),
    );
    return { total, page: shown.page + 1, pages, reminders: entries.map(describeEntry) };
  },
});

const MOST_LISTED = 100;

const peopleIn = (statuses: RecipientStatus[]) =>
  statuses.slice(0, MOST_LISTED).map(({ user_id: id, name }) => mention({ id, name }));

function describeEntry({ section, reminder: { id, spec }, next, latest, turns, ownerLeft, ...own }: Entry) {
  if (!own.seesReminder) return { id, status: section, content: oneLine(own.status?.content ?? "", 300) };
  const { done, waiting } = progressOf(latest);
  const progress = latest.length > 0 && {
    done: peopleIn(done),
    waiting: peopleIn(waiting),
    count: english("progress.count", { done: done.length, total: done.length + waiting.length }),
  };
  const holder = holderOf(latest);
  const rotation = spec.rotates && {
    current_turn: holder && peopleIn([holder])[0],
    coming_turns: turns.map(
      ({ at, schedule, people }) => `${timeLine(at, schedule.zone)}: ${people.map(mention).join() || "nobody"}`,
    ),
  };
  return {
    id,
    status: section,
    ...summarize(spec, next?.schedule ?? spec.schedules[0], next?.at),
    owner: mention(spec.owner),
    co_owners: spec.coOwners?.map(mention),
    people: [
      ...(spec.broadcast ? [spec.broadcast] : []),
      ...spec.recipients.filter(({ inGroup }) => !inGroup).map(mention),
      ...(spec.groups ?? []).map((group) => `<!subteam^${group.id}|@${group.handle}>`),
    ],
    channel: isChannelPost(spec) ? `<#${spec.place?.channel}>` : undefined,
    each_in_own_zone: spec.eachInOwnZone,
    chase: spec.chase && durationInWords(spec.chase, english),
    warn_before: spec.warnBefore,
    task: spec.task && true,
    personal: isPersonal(spec),
    owner_deactivated: ownerLeft || undefined,
    ...progress,
    ...rotation,
  };
}
