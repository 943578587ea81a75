import { setTimeout as sleep } from "node:timers/promises";
import type { App, ViewOutput } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { InputError } from "../../../messages/input-error.ts";
import { english } from "../../../messages/translator.ts";
import { translatorOf } from "../../../people/directory.ts";
import { SECOND } from "../../../plumbing/durations.ts";
import { noticePanel, withWarning } from "../../views/forms/parts.ts";
import { noticeView } from "../../views/message.ts";
import { inTimeForAck } from "./ack-deadline.ts";
import { type Actor, actor, explain, type ListenerContext } from "./listener-context.ts";

/** What each field holds, by its name. Several choices are joined with commas. */
export type Values = Record<string, string | undefined>;

export interface Submission<State> {
  asker: Actor;
  values: Values;
  state: State;
}

/** What the modal turns into, and what to do once Slack has its answer. */
export interface Accepted {
  show?: ModalView;
  afterwards?(): Promise<void>;
}

export function valuesOf({ state }: ViewOutput): Values {
  const fields = Object.values(state.values).flatMap((block) => Object.entries(block));
  return Object.fromEntries(
    fields.map(([name, field]) => [
      name,
      field.value ??
        field.selected_date ??
        field.selected_time ??
        field.selected_option?.value ??
        field.selected_conversation ??
        (field.selected_users ?? field.selected_options?.map(({ value }) => value))?.join(),
    ]),
  );
}

/** Handles a form. A refusal keeps it open, with the reason under a field and all that was typed still there. */
export function onSubmit<State>(
  app: App,
  deps: ListenerContext,
  callback: string,
  handle: (submission: Submission<State>) => Promise<Accepted>,
): void {
  app.view(callback, async ({ ack, body, view }) => {
    const values = valuesOf(view);
    const user = body.user.id;
    const sentAt = deps.workspace.store.now();
    const handling = actor(deps, user)
      .then((asker) => handle({ asker, values, state: JSON.parse(view.private_metadata) }))
      .catch(async (error) => ({ error, refusal: await explain(deps, user, error, sentAt) }));
    const isInTime = await inTimeForAck(handling);
    if (!isInTime) {
      // Slack may be what is slow, so the person's language is not waited for.
      const t = await Promise.race([translatorOf(deps.directory, user), sleep(SECOND / 4, english)]);
      await ack({ response_action: "update", view: withWarning(t, view, t("form.stillSaving")) });
    }
    const outcome = await handling;
    if (!isInTime) {
      const t = await translatorOf(deps.directory, user);
      const shown =
        "refusal" in outcome
          ? withWarning(t, view, outcome.refusal)
          : (outcome.show ?? noticePanel(t, t("form.savedLate")));
      // They were told not to send it again, and may have closed it since.
      await deps.client.views.update({ view_id: view.id, view: shown }).catch(async () => {
        if ("refusal" in outcome) await deps.client.chat.postMessage({ ...noticeView(outcome.refusal), channel: user });
      });
    } else if ("refusal" in outcome) {
      // An error's code starts with the name of its field, if it is about one.
      const about = outcome.error instanceof InputError ? outcome.error.code.split(".")[0] : undefined;
      const name = [about, "time", "end"].find((field) => field && field in values) ?? "";
      await ack({ response_action: "errors", errors: { [name]: outcome.refusal } });
    } else await (outcome.show ? ack({ response_action: "update", view: outcome.show }) : ack());
    if (!("refusal" in outcome)) await outcome.afterwards?.();
  });
}
