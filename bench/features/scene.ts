import type { Channel, Message } from "../../src/playground/slack/model.ts";
import type { Person } from "../../src/playground/slack/person.ts";
import { proposes } from "../../test/support/claude.ts";
import { isReminder } from "../../test/support/reading.ts";
import { several } from "../figures.ts";
import { DENTIST, FOR_THE_MODEL, prose } from "../requests.ts";
import { laterSchedule, onceAt, plant, reminderFor } from "../seed.ts";
import type { Stage } from "../stage.ts";

export interface Sizes {
  reminders: number;
  characters: number;
  /** Recipients, reminders in one change, search results, and files. */
  items: number;
  fileBytes: number;
}

/** Does something once, and says how long the part that a person waits for took. */
export type Feature = (scene: Scene) => Promise<number>;

export const FILE = "/file-0.txt";
const FIRED = 20;

/** One person with their reminders, files and colleagues. */
export class Scene {
  readonly person: Person;
  readonly colleagues: Person[];
  readonly channel: Channel;
  readonly content: string;
  reminderIds: string[] = [];

  constructor(
    readonly stage: Stage,
    readonly sizes: Sizes,
  ) {
    this.person = stage.addPerson();
    this.colleagues = several(sizes.items, () => stage.addPerson());
    this.channel = stage.slack.addChannel("general", [this.person, ...this.colleagues]);
    this.content = prose(sizes.characters).trim();
  }

  async start(): Promise<this> {
    const { stage, person, sizes, content } = this;
    const place = { channel: this.channel.id };
    const waiting = several(sizes.reminders, (n) => reminderFor(person.user, place, laterSchedule(n), content));
    // Each has a channel of its own, so that none waits for its turn.
    const due = several(FIRED, (n) => {
      const { id } = stage.slack.addChannel(`project-${n}`, [person]);
      return reminderFor(person.user, { channel: id }, onceAt(Date.now()), content);
    });
    this.reminderIds = waiting.slice(-sizes.items).map(({ id }) => id);
    await plant(stage.databaseUrl, [...waiting, ...due]);
    await stage.startBot();
    await stage.until(() => stage.slack.workspace.messages.filter(isReminder).length === FIRED);
    return this;
  }

  write(text = FOR_THE_MODEL): Message {
    return this.person.write(this.person.dm, text);
  }

  openCard(): Promise<Message> {
    const people = this.colleagues.map(({ id }) => id);
    this.stage.claude.script(proposes({ ...DENTIST, content: this.content, people }));
    return this.stage.cardFor(this.write());
  }

  firedReminder(): Promise<Message> {
    return this.stage.until(() => this.stage.slack.workspace.messages.find((it) => isReminder(it) && !it.editedTs));
  }

  /** How long until the Home tab is drawn again. */
  toHome(act: () => Promise<unknown>): Promise<number> {
    return this.stage.timeToChange(() => this.person.home, act);
  }

  toModal(act: () => Promise<unknown>): Promise<number> {
    return this.stage.timeToChange(() => this.person.modal, act);
  }

  /** How long until the bot has sent a file. */
  toUpload(act: () => Promise<unknown>): Promise<number> {
    const { messages } = this.stage.slack.workspace;
    return this.stage.timeToChange(() => messages.findLast(({ files }) => files.length > 0), act);
  }

  async home() {
    await this.toHome(() => this.person.openTab("home"));
    return this.stage.until(() => this.person.home);
  }

  async submit(entries: Record<string, string>): Promise<void> {
    const errors = await this.person.submit(entries);
    if (errors) throw new Error(`The form was refused: ${JSON.stringify(errors)}`);
  }
}
