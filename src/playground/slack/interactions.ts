import { z } from "zod";
import { type Control, controlsOf, type Entry, initialEntry, stateOf } from "./controls.ts";
import type { Delivery, Envelope } from "./delivery.ts";
import { showView } from "./methods/views.ts";
import { APP_ID, type Message, TEAM_ID, type User, type View } from "./model.ts";
import { check, Violation } from "./refusal.ts";
import type { Responses } from "./responses.ts";
import { wireMessage, wireView } from "./wire.ts";
import type { Workspace } from "./workspace.ts";

/** What is entered in a view's inputs, by block id or label. The rest keep their initial values. */
export type Entries = Record<string, Entry>;

const submissionAck = z.object({
  response_action: z.enum(["errors", "update", "clear"]).optional(),
  errors: z.record(z.string(), z.string()).optional(),
  view: z.unknown().optional(),
});

function inputsOf(view: View, entries: Entries) {
  const inputs = view.blocks.filter((block) => block.type === "input");
  const names = inputs.flatMap((input) => [input.block_id, input.label.text]);
  const stray = Object.keys(entries).find((name) => !names.includes(name));
  if (stray) throw new Error(`No input "${stray}" among: ${names.join(", ")}`);
  return inputs.map(({ block_id: id = "", label, element, optional }) => {
    return { id, element, optional, entry: entries[id] ?? entries[label.text] ?? initialEntry(element) };
  });
}

function viewWithState(view: View, entries: Entries) {
  const entered = new Map(inputsOf(view, entries).map(({ id, entry }) => [id, entry]));
  const values: Record<string, object> = {};
  for (const { blockId, element } of controlsOf(view.blocks)) {
    if (element.type === "button" || element.type === "overflow") continue;
    values[blockId] = { ...values[blockId], [element.action_id ?? ""]: stateOf(element, entered.get(blockId)) };
  }
  return wireView(view, values);
}

/** Clicks, submissions, commands and shortcuts. Slack never retries these: each rejects if the app doesn't acknowledge it. */
export class Interactions {
  readonly #workspace: Workspace;
  readonly #delivery: Delivery;
  readonly #responses: Responses;

  constructor(workspace: Workspace, delivery: Delivery, responses: Responses) {
    this.#workspace = workspace;
    this.#delivery = delivery;
    this.#responses = responses;
  }

  async act(user: User, surface: Message | View, { blockId, element }: Control, entry?: Entry, entries: Entries = {}) {
    const action = { block_id: blockId, action_id: element.action_id, action_ts: this.#workspace.nextTs() };
    const where =
      "ts" in surface
        ? this.#clickedMessage(user, surface)
        : { container: { type: "view", view_id: surface.id }, view: viewWithState(surface, entries) };
    await this.#interact(user, {
      type: "block_actions",
      ...where,
      actions: [{ ...action, ...stateOf(element, entry) }],
    });
  }

  /** Resolves with the errors that the modal now shows, if it was refused. */
  async submit(user: User, view: View, entries: Entries): Promise<View["errors"]> {
    const missing = inputsOf(view, entries).filter((input) => !input.optional && input.entry.length === 0);
    const body =
      missing.length > 0
        ? { errors: Object.fromEntries(missing.map(({ id }) => [id, "Please complete this required field."])) }
        : await this.#interact(user, {
            type: "view_submission",
            view: viewWithState(view, entries),
            response_urls: [],
          });
    const ack = check(submissionAck, body || {});
    const stray = Object.keys(ack.errors ?? {}).find((id) => !inputsOf(view, {}).some((input) => input.id === id));
    if (stray) throw new Violation("invalid_arguments", `An error names "${stray}", which is not an input block`);

    view.errors = ack.errors;
    if (ack.response_action === "update") showView(this.#workspace, user.id, "modal", ack.view, view.id);
    else if (!ack.errors && this.#workspace.modals.get(user.id) === view) this.#workspace.modals.delete(user.id);
    this.#workspace.emit("change");
    return ack.errors;
  }

  async shortcut(user: User, message: Message, callbackId: string): Promise<void> {
    await this.#interact(user, {
      type: "message_action",
      callback_id: callbackId,
      channel: this.#channel(message.channel),
      message: wireMessage(this.#workspace, message),
      message_ts: message.ts,
      response_url: this.#responses.urlFor({ user: user.id, channel: message.channel }),
    });
  }

  async command(user: User, channel: string, command: string, text: string): Promise<void> {
    const origin = { user: user.id, channel };
    const body = await this.#send("slash_commands", {
      command,
      text,
      api_app_id: APP_ID,
      team_id: TEAM_ID,
      user_id: user.id,
      user_name: user.name,
      channel_id: channel,
      channel_name: this.#channel(channel).name,
      trigger_id: this.#trigger(user),
      response_url: this.#responses.urlFor(origin),
    });
    if (body && Object.keys(body).length > 0) this.#responses.show(origin, body);
  }

  #clickedMessage(user: User, message: Message) {
    const { channel, ts, threadTs, visibleTo } = message;
    return {
      container: {
        type: "message",
        channel_id: channel,
        message_ts: ts,
        thread_ts: threadTs,
        is_ephemeral: !!visibleTo,
      },
      channel: this.#channel(channel),
      response_url: this.#responses.urlFor({ user: user.id, channel, clicked: message }),
      // Slack keeps no copy of an ephemeral message to send along.
      ...(!visibleTo && { message: wireMessage(this.#workspace, message) }),
    };
  }

  #channel(id: string) {
    const channel = this.#workspace.channels.get(id);
    if (channel?.kind === "im") return { id, name: "directmessage" };
    return { id, name: channel?.kind === "group" ? "privategroup" : channel?.name };
  }

  #trigger(user: User): string {
    const id = this.#workspace.nextId("trigger.");
    this.#workspace.triggers.set(id, { user: user.id, used: false });
    return id;
  }

  #interact(user: User, payload: object): Promise<unknown> {
    return this.#send("interactive", {
      api_app_id: APP_ID,
      team: { id: TEAM_ID, domain: "local" },
      user: { id: user.id, name: user.name, username: user.name, team_id: user.teamId },
      trigger_id: this.#trigger(user),
      ...payload,
    });
  }

  async #send(type: Envelope["type"], payload: Envelope["payload"]): Promise<unknown> {
    const ack = await this.#delivery.send({ type, payload, attempt: 0 });
    if (!ack) throw new Error("The app did not respond.");
    return ack.body;
  }
}
