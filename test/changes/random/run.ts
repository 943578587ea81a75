// The bot and the model side by side. A step does one thing to both, and then Slack must show what the model expects.
import { expect } from "vitest";
import { Random } from "../../../bench/chaos/random.ts";
import { openOffice } from "../../reminders/scene.ts";
import { controls } from "../../support/reading.ts";
import { onBerlinClock, pingedBy } from "../scene.ts";
import { isUnfinished, Model } from "./model.ts";

/** The bot's clock runs while the model's stands. This much later, all that is due has come and nothing is late. */
const SLACK_MS = 10_000;

export class Run {
  /** What has been done, for the message of a failure. */
  story = [];
  /** Each copy in Slack, with the model's pings that it brought. */
  copies = [];
  #seen = new Set();

  static async open(seed) {
    const run = new Run();
    const world = await openOffice({ logLevel: "error" });
    const oslo = world.slack.addPerson("Oslo", "Europe/Oslo");
    const people = { Berlin: world.berlin, Oslo: oslo, "New York": world.newYork, Taipei: world.taipei };
    const model = new Model(Math.floor(world.now() / 60_000) * 60_000);
    model.group = ["Oslo", "New York"];
    const group = world.slack.addGroup("team", [oslo, world.newYork]);
    return Object.assign(run, { world, people, model, group, random: new Random(String(seed)) });
  }

  note(text) {
    this.story.push(`${onBerlinClock(this.model.now)} ${text}`);
  }

  /** Goes there by way of every time at which the model expects something. */
  async waitUntil(end) {
    while (this.model.now < end) {
      this.model.passTo(Math.min(end, this.model.nextEvent()));
      await this.world.jumpTo(this.model.now + SLACK_MS);
      for (const post of await this.compare()) expect(post.text, this.story.join("\n")).not.toContain("(late)");
    }
  }

  /** Returns the new copies. */
  async compare() {
    const { world, model } = this;
    await world.idle();
    const posts = world.reminders().filter((post) => !this.#seen.has(post));
    const expected = model.takePings();
    const seen = [];
    for (const post of posts) {
      this.#seen.add(post);
      const labels = await this.#labelsOf(post);
      this.copies.push({ post, pings: expected.filter((ping) => labels.includes(labelOf(ping))) });
      seen.push(...labels);
    }
    if (seen.length > 0) this.note(`  → ${seen.join("; ")}`);
    const story = this.story.join("\n");
    expect(seen.sort(), story).toEqual(expected.map(labelOf).sort());

    for (const { post, pings } of this.copies.filter((copy) => copy.pings[0].status)) {
      const what = `${story}\nThe Done button of ${pings.map(labelOf)}`;
      expect(controls(post).includes("Done"), what).toBe(pings.some(({ status }) => isUnfinished(status)));
    }
    expect(world.logs, story).toEqual([]);
    return posts;
  }

  /** Two occurrences of one reminder look alike in Slack, so the database says which a copy belongs to. */
  async #labelsOf(post) {
    const { details, due_at } = await this.world.app.store.db
      .selectFrom("deliveries")
      .innerJoin("occurrences", "occurrences.id", "occurrence_id")
      .select(["deliveries.details", "occurrences.due_at"])
      .where("deliveries.id", "in", Object.values(post.metadata.event_payload))
      .executeTakeFirstOrThrow();
    const [content, name] = /(job\d+)v\d+/.exec(post.text);
    const about =
      JSON.parse(details).kind === "warning" ? `warning of ${name}` : `${content} of ${onBerlinClock(due_at)}`;
    return pingedBy(this.world, post).map((person) => `${person}: ${about}`);
  }
}

export function labelOf({ status, name, reminder }) {
  return status
    ? `${status.name}: ${status.content} of ${onBerlinClock(status.dueAt)}`
    : `${name}: warning of ${reminder.name}`;
}
