import type { App, BlockAction, ViewOutput } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { translatorOf } from "../../../people/directory.ts";
import { respond } from "../../api/response-url.ts";
import { noticePanel, withWarning } from "../../views/forms/parts.ts";
import { noticeView } from "../../views/message.ts";
import { inTimeForAck } from "./ack-deadline.ts";
import { explain, type ListenerContext } from "./listener-context.ts";

export interface Click<Value> {
  /** The part of the action's id after its first dot. */
  verb: string;
  /** What our own view put in the control. */
  value: Value;
  user: string;
  /** Set for a click on a message. */
  message?: { channel: string; threadTs?: string; ephemeral: boolean; url: string };
  /** Set for a click on the Home tab or in a modal. */
  view?: ViewOutput;
  open(view: ModalView): Promise<void>;
}

/** Handles the controls whose ids start with `group`. The clicker is told what `handle` returns, or why it failed. */
export function onClick<Value>(
  app: App,
  deps: ListenerContext,
  group: string,
  handle: (click: Click<Value>) => Promise<unknown>,
): void {
  app.action<BlockAction>(new RegExp(`^${group}\\.`), async ({ body, action, ack }) => {
    const { container, channel, trigger_id } = body;
    const json =
      "selected_option" in action ? action.selected_option?.value : "value" in action ? action.value : undefined;
    let hasTriedToOpen = false;
    const click: Click<Value> = {
      verb: action.action_id.split(".")[1] ?? "",
      value: JSON.parse(json ?? "null"),
      user: body.user.id,
      view: body.view,
      message: body.view
        ? undefined
        : {
            channel: channel?.id ?? container.channel_id,
            threadTs: container.thread_ts ?? body.message?.thread_ts,
            ephemeral: container.is_ephemeral === true,
            url: body.response_url,
          },
      async open(view) {
        if (hasTriedToOpen) throw new Error("A trigger works once, and even a call that failed may have spent it.");
        hasTriedToOpen = true;
        await deps.client.views.open({ trigger_id, view });
      },
    };
    // Slack never sends a click again, so it is stored before the ack if there is time.
    const clickedAt = deps.workspace.store.now();
    const handled = handle(click)
      .catch((error) => explain(deps, click.user, error, clickedAt))
      .then((answer) => (typeof answer === "string" ? tellClicker(deps, click, answer) : undefined));
    await inTimeForAck(handled);
    await ack();
    await handled;
  });
}

async function tellClicker(
  { client, directory }: ListenerContext,
  { message, view, user, open }: Click<unknown>,
  text: string,
): Promise<void> {
  const notice = noticeView(text);
  if (!message) {
    const t = await translatorOf(directory, user);
    const shown =
      view?.type === "modal"
        ? client.views.update({ view_id: view.id, view: withWarning(t, view, text) })
        : open(noticePanel(t, text));
    // The modal may be closed by now, and a trigger lasts only three seconds.
    return void (await shown.catch(() => client.chat.postMessage({ ...notice, channel: user })));
  }
  const byUrl = () => respond(message.url, notice, false);
  if (message.ephemeral) return byUrl();
  // Unlike the click's own URL, this puts the answer in the thread that the person is looking at.
  await client.chat
    .postEphemeral({ ...notice, channel: message.channel, thread_ts: message.threadTs, user })
    .catch(byUrl);
}
