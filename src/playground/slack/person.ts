import { controlsOf, labelsOf } from "./controls.ts";
import type { Events } from "./events.ts";
import type { Entries, Interactions } from "./interactions.ts";
import { BOT_USER_ID, type Channel, type Message, rootOf, TEAM_ID, type User, type View } from "./model.ts";
import { wireUser } from "./wire.ts";
import type { Workspace } from "./workspace.ts";

export interface Attachment {
  name: string;
  content: string | Uint8Array;
  mimetype?: string;
}

/** A channel's top level, or the thread of a message. */
type Place = Channel | Message;

interface Connection {
  workspace: Workspace;
  events: Events;
  interactions: Interactions;
}

/** What someone can do in Slack. Text is given as Slack sends it: `&amp;`, `<@U…>` and so on. */
export class Person {
  readonly user: User;
  readonly id: string;
  /** Their DM with the bot. */
  readonly dm: Channel;
  readonly #slack: Connection;

  constructor(slack: Connection, user: User) {
    this.#slack = slack;
    this.user = user;
    this.id = user.id;
    this.dm = slack.workspace.dmWith(user.id);
  }

  get home(): View | undefined {
    return this.#slack.workspace.homes.get(this.id);
  }

  get modal(): View | undefined {
    return this.#slack.workspace.modals.get(this.id);
  }

  write(place: Place, text: string, attachments: Attachment[] = []): Message {
    const { workspace } = this.#slack;
    const files = attachments.map(({ name, content, mimetype = "text/plain" }) =>
      workspace.addFile({ name, mimetype, content: Buffer.from(content) }),
    );
    const where = "ts" in place ? { channel: place.channel, threadTs: rootOf(place) } : { channel: place.id };
    return workspace.post({ ...where, user: this.id, text, files });
  }

  mention(place: Place, text: string, attachments?: Attachment[]): Message {
    return this.write(place, `<@${BOT_USER_ID}> ${text}`, attachments);
  }

  edit(message: Message, text: string): void {
    this.#slack.workspace.edit(message, { text });
  }

  delete(message: Message): void {
    this.#slack.workspace.delete(message);
  }

  /** Presses a button or picks a menu's option: the first with that label, from the block that holds `near` on. */
  async click(surface: Message | View, label: string, near = ""): Promise<void> {
    const start = surface.blocks.findIndex((block) =>
      JSON.stringify(block).includes(JSON.stringify(near).slice(1, -1)),
    );
    const controls = start < 0 ? [] : controlsOf(surface.blocks.slice(start));
    const control = controls.find(({ element }) => labelsOf(element).includes(label));
    if (!control) {
      throw new Error(
        `No control "${label}" among: ${controls.flatMap(({ element }) => labelsOf(element)).join(", ")}`,
      );
    }
    await this.#slack.interactions.act(this.user, surface, control, label);
  }

  /** Submits the open modal. Resolves with its errors, by block id, if it was refused. */
  async submit(entries: Entries = {}): Promise<View["errors"]> {
    if (!this.modal) throw new Error(`${this.user.name} has no modal open.`);
    return this.#slack.interactions.submit(this.user, this.modal, entries);
  }

  closeModal(): void {
    this.#slack.workspace.modals.delete(this.id);
    this.#slack.workspace.emit("change");
  }

  /** Runs a whole line, such as `/nudge list`. */
  command(channel: Channel, line: string): Promise<void> {
    const [command = ""] = line.split(/\s/, 1);
    return this.#slack.interactions.command(this.user, channel.id, command, line.slice(command.length).trim());
  }

  shortcut(message: Message, callbackId = "remind_about_message"): Promise<void> {
    return this.#slack.interactions.shortcut(this.user, message, callbackId);
  }

  async openTab(tab: "home" | "messages"): Promise<void> {
    await this.#slack.events.send({ type: "app_home_opened", user: this.id, channel: this.dm.id, tab });
  }

  /** Presses Stop in a thread. Slack ends the streams itself, and leaves the rest to the app. */
  async stop(thread: Message): Promise<void> {
    const { workspace, events } = this.#slack;
    const streaming_message_ts: string[] = [];
    for (const message of workspace.timeline(thread.channel, rootOf(thread))) {
      if (message.stream?.state !== "open") continue;
      workspace.revise(message, { stream: { ...message.stream, state: "stopped_by_user" } });
      streaming_message_ts.push(message.ts);
    }
    const where = { channel: thread.channel, thread_ts: rootOf(thread) };
    await events.send({ type: "agent_session_stopped", user: this.id, ...where, streaming_message_ts });
  }

  changeZone(tz: string | undefined): Promise<void> {
    return this.#changeProfile({ tz });
  }

  deactivate(): Promise<void> {
    return this.#changeProfile({ deleted: true });
  }

  async leave(channel: Channel): Promise<void> {
    channel.members.delete(this.id);
    if (!channel.members.has(BOT_USER_ID)) return;
    const where = { channel: channel.id, channel_type: channel.kind === "channel" ? "C" : "G", team: TEAM_ID };
    await this.#slack.events.send({ type: "member_left_channel", user: this.id, ...where });
  }

  async #changeProfile(changes: Partial<User>): Promise<void> {
    Object.assign(this.user, changes);
    await this.#slack.events.send({ type: "user_change", user: { ...wireUser(this.user), locale: this.user.locale } });
  }
}
