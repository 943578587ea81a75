import type { App } from "@slack/bolt";
import { perform } from "../../../actions/perform.ts";
import type { MessageKey } from "../../../messages/message.ts";
import { oneLine } from "../../../plumbing/text.ts";
import { done } from "../../../reminders/actions/answers/done.ts";
import { reopen } from "../../../reminders/actions/answers/reopen.ts";
import { skipNext } from "../../../reminders/actions/skip-next.ts";
import { cancel, leave } from "../../../reminders/actions/stop.ts";
import { nudge } from "../../../reminders/actions/team/nudge.ts";
import { takeOver } from "../../../reminders/actions/team/take-over.ts";
import { update } from "../../../reminders/actions/update.ts";
import { findVisible } from "../../../reminders/permissions.ts";
import type { ReminderPatch } from "../../../reminders/planning/patch.ts";
import { shortTime } from "../../../reminders/words/time-words.ts";
import type { ListTarget, Notice } from "../../views/list.ts";
import { editForm, patchFrom, type Shown } from "../edit-form.ts";
import { snoozeFormFor } from "../fired.ts";
import { type Click, onClick } from "../handling/clicks.ts";
import { type Actor, actor, type ListenerContext, reasonFor } from "../handling/listener-context.ts";
import { onSubmit } from "../handling/submissions.ts";
import { type ListAddress, redrawList } from "./list-views.ts";

/** Rows move when a list is drawn again, so a notice always names its reminder. */
function notice({ t }: Actor, key: MessageKey, { content }: { content: string }, more = {}): Notice {
  return { text: `✅ ${t(key, { ...more, content: oneLine(content, 80) })}` };
}

/** The rows of the Home tab and of `/nudge list`. */
export function listenToLists(app: App, deps: ListenerContext): void {
  const { workspace } = deps;

  /** Undefined if the click opened a form, and so changed nothing yet. */
  async function act(
    asker: Actor,
    { verb, value, open }: Click<ListTarget>,
    list: ListAddress,
  ): Promise<Notice | undefined> {
    const { id, deliveryId, dueAt = 0 } = value;
    const patched = async (patch: ReminderPatch) => (await perform(workspace, asker, update, { id, patch })).spec;
    switch (verb) {
      case "done": {
        const made = await perform(workspace, asker, done, deliveryId ? { deliveryId } : { reminderId: id, dueAt });
        return { ...notice(asker, "notice.done", made), undo: { verb: "undo", id, dueAt: made.dueAt } };
      }
      case "skip": {
        const made = await perform(workspace, asker, skipNext, { id, dueAt });
        const time = shortTime(dueAt, asker.person.zone ?? "UTC", asker.t, asker.at);
        const key = made.isForAll ? "notice.skippedForAll" : "notice.skippedForYou";
        return { ...notice(asker, key, made, { time }), undo: { verb: "unskip", id, dueAt } };
      }
      case "unskip":
        return notice(asker, "notice.unskipped", await perform(workspace, asker, skipNext, { id, dueAt, undo: true }));
      case "pause":
        return notice(asker, "notice.paused", await patched({ pause: true }));
      case "resume":
        return notice(asker, "notice.resumed", await patched({ resume: "pause" }));
      case "nudge":
        return notice(asker, "notice.nudged", await perform(workspace, asker, nudge, id));
      case "undo":
        return notice(asker, "notice.reopened", await perform(workspace, asker, reopen, { reminderId: id, dueAt }));
      case "take-over":
        return notice(asker, "notice.takenOver", (await perform(workspace, asker, takeOver, id)).spec);
      case "leave":
        return notice(asker, "notice.left", (await perform(workspace, asker, leave, id)).spec);
      case "cancel":
        return notice(asker, "notice.cancelled", (await perform(workspace, asker, cancel, id)).spec);
      case "snooze":
        return void (await open(await snoozeFormFor(deps, asker, deliveryId ?? "", list)));
      case "edit": {
        const reminder = await findVisible(workspace, asker.scope, id);
        const state = { ...list, id, revision: reminder.revision };
        const head = { callback: "edit-reminder", submit: asker.t("form.save"), state };
        return void (await open(await editForm(workspace, asker, head, reminder, value.wakeAt)));
      }
      default:
        return undefined;
    }
  }

  onClick<ListTarget>(app, deps, "list", async (click) => {
    const { page, channel } = click.value;
    const list = { page, channel, url: click.message?.url };
    const asker = await actor(deps, click.user, channel);
    const outcome = await act(asker, click, list).catch((error) => ({
      text: `⚠️ ${asker.t.say(reasonFor(deps, error))}`,
    }));
    if (outcome || click.verb === "page") await redrawList(deps, asker, list, outcome);
  });

  type State = ListAddress & { id: string; revision: number; shown: Shown };
  onSubmit<State>(app, deps, "edit-reminder", async ({ asker: alone, values, state }) => {
    const { id, revision, channel, shown } = state;
    const asker = { ...alone, scope: { ...alone.scope, channel } };
    const patch = patchFrom(values, shown, (await findVisible(workspace, asker.scope, id)).spec);
    const { spec } = await perform(workspace, asker, update, { id, revision, patch });
    return { afterwards: () => redrawList(deps, asker, state, notice(asker, "notice.changed", spec)) };
  });
}
