import type { App, MessageShortcut } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { perform } from "../../actions/perform.ts";
import { zoneOf } from "../../people/directory.ts";
import { newId } from "../../plumbing/ids.ts";
import { shorten } from "../../plumbing/text.ts";
import { set } from "../../reminders/actions/set.ts";
import { isPersonal } from "../../reminders/spec.ts";
import type { When } from "../../time/when/when.ts";
import { wordsOf } from "../api/reading/words.ts";
import { respond } from "../api/response-url.ts";
import { unescapeText } from "../markup.ts";
import { asLines, context, section, textSections } from "../views/blocks.ts";
import { nextFullHour, panel } from "../views/forms/parts.ts";
import { reminderForm } from "../views/forms/reminder-form.ts";
import { noticeView } from "../views/message.ts";
import { wantedFrom } from "./edit-form.ts";
import { onClick } from "./handling/clicks.ts";
import { type Actor, actor, explain, type ListenerContext } from "./handling/listener-context.ts";
import { onSubmit, type Submission, valuesOf } from "./handling/submissions.ts";
import { publishHome } from "./lists/list-views.ts";

/** The id is chosen when the form opens, so a double click sets one reminder. */
interface State {
  id: string;
  link?: string;
}

export function newReminderForm({ person, at, t }: Actor, about?: { content: string; link: string }): ModalView {
  const state: State = { id: newId(), link: about?.link };
  return reminderForm(
    t,
    { callback: "new-reminder", title: t(about ? "form.aboutThis" : "home.new"), submit: t("form.set"), state },
    {
      at: nextFullHour(at),
      zone: zoneOf(person),
      content: about?.content,
      withQuickTimes: true,
      isGuest: person.isGuest,
    },
  );
}

/** The New button's form, which the message shortcut opens too. Filling it in is the person's confirmation. */
export function listenToNewReminders(app: App, deps: ListenerContext): void {
  const { workspace, client, directory, identity } = deps;

  async function setFromForm({ asker, values, state }: Submission<State>, when: When): Promise<ModalView> {
    const { t } = asker;
    const made = await perform(workspace, asker, set, { ...state, ...wantedFrom(values), when });
    // Nobody saw a card, so this says what one would have.
    const card = { t, asker: asker.person.id, askedAt: asker.at, place: { channel: asker.person.id } };
    const { text, lines, notes } = await set.describe(workspace, made, card);
    const where = isPersonal(made.spec) && t("form.comesByDm");
    return panel(t, t("set.confirmed"), [
      ...textSections(text, "✅ "),
      section(asLines(...lines, where)),
      ...context(asLines(...notes)),
    ]);
  }

  app.shortcut<MessageShortcut>("remind_about_message", async ({ ack, shortcut }) => {
    await ack();
    const { channel, message, user, trigger_id, response_url } = shortcut;
    const thread = message.thread_ts ? `?thread_ts=${message.thread_ts}` : "";
    const link = `${identity.url}archives/${channel.id}/p${message.ts.replace(".", "")}${thread}`;
    try {
      const text = unescapeText(await directory.plainText(wordsOf(message))).trim();
      const asker = await actor(deps, user.id);
      const view = newReminderForm(asker, { content: shorten(text, 300) || asker.t("form.thisMessage"), link });
      await client.views.open({ trigger_id, view });
    } catch (error) {
      await respond(response_url, noticeView(await explain(deps, user.id, error)), false);
    }
  });

  onClick<When>(app, deps, "quick", async ({ value, user, view }) => {
    if (!view) return;
    const asker = await actor(deps, user);
    const done = await setFromForm({ asker, values: valuesOf(view), state: JSON.parse(view.private_metadata) }, value);
    await client.views.update({ view_id: view.id, view: done });
    await publishHome(deps, asker);
  });

  onSubmit<State>(app, deps, "new-reminder", async (submission) => {
    const { date, time } = submission.values;
    return {
      show: await setFromForm(submission, { date, time }),
      afterwards: () => publishHome(deps, submission.asker),
    };
  });
}
