import { readFileSync } from "node:fs";
import { App as Bolt } from "@slack/bolt";
import { CompiledQuery } from "kysely";
import { pino } from "pino";
import { expect, onTestFinished, vi } from "vitest";
import { parse } from "yaml";
import { startApp } from "../../src/app/app.ts";
import { readConfig } from "../../src/app/config.ts";
import { Clock } from "../../src/playground/clock.ts";
import { BOT_USER_ID, rootOf } from "../../src/playground/slack/model.ts";
import { SlackStandIn } from "../../src/playground/slack/stand-in.ts";
import { proposes, ScriptedClaude } from "./claude.ts";
import { migratedDatabase, usesPostgres } from "./database.ts";
import { isOpenCard, isReminder, words } from "./reading.ts";
import { waitFor } from "./waiting.ts";

const MONDAY = "2027-01-04T10:00:00+01:00";
const manifest = parse(readFileSync(new URL("../../manifest.yml", import.meta.url), "utf8"));

/** A job behind another in its lane waits for as long as that one does. */
const busyIn = (queue, index) => `select 1 from ${queue} job
  where (token is not null or available_at <= ${usesPostgres ? `$${index + 1}` : "?"})
  and not exists (select 1 from ${queue} where lane = job.lane and seq < job.seq)`;
/** Plain text, because it is asked after everything that Slack or Claude sees. */
const BUSY_JOB = `${["inbox", "outbox"].map(busyIn).join(" union all ")} limit 1`;

/**
 * The whole bot between two stand-ins, for one test. It is closed, and checked for violations, when the test ends.
 * Options: `at` (the clock), `mode` ("socket" or "http"), `env` (settings), `tools` (extra ones), `logLevel`.
 * Plain phrases are off unless `env` has `NUDGE_QUICK_PHRASES: "true"`, so that every message reaches the script.
 */
export async function openWorld(options = {}) {
  const world = new World(options, await migratedDatabase());
  await Promise.all([world.slack.start(), world.claude.start()]);
  // Listeners go on working after their ack, which nothing outside the process can see.
  const listeners = vi.spyOn(Bolt.prototype, "processEvent");
  world.isListening = () => listeners.mock.settledResults.some(({ type }) => type === "incomplete");
  onTestFinished(async () => {
    await world.stop();
    await Promise.all([world.slack.stop(), world.claude.stop()]);
    listeners.mockRestore();
    expect(world.slack.api.violations, "mistakes that Slack saw").toEqual([]);
    expect(world.claude.violations, "mistakes that Claude saw").toEqual([]);
  });
  await world.start();
  return world;
}

class World {
  clock = new Clock();
  now = this.clock.now;
  slack = new SlackStandIn({ manifest, now: this.now, ackTimeoutMs: 5000 });
  claude = new ScriptedClaude();
  berlin = this.slack.addPerson("Berlin", "Europe/Berlin");
  newYork = this.slack.addPerson("New York", "America/New_York");
  taipei = this.slack.addPerson("Taipei", "Asia/Taipei");
  general = this.slack.addChannel("general", [this.berlin, this.newYork, this.taipei]);
  /** Parsed log lines. */
  logs = [];
  /** The running bots. More than one needs PostgreSQL. */
  apps = [];
  /** How many ticks are under way for a change that made something due at once. */
  #firing = 0;

  constructor({ at = MONDAY, ...options }, databaseUrl) {
    this.options = { mode: "socket", logLevel: "info", ...options };
    this.databaseUrl = databaseUrl;
    this.clock.moveTo(new Date(at).getTime());
  }

  get app() {
    return this.apps[0];
  }

  /** Starts a bot, or one more. */
  async start(env = {}) {
    const { mode, tools, logLevel } = this.options;
    const config = readConfig({
      ...this.slack.settings(mode),
      ...this.claude.settings(),
      DATABASE_URL: this.databaseUrl,
      PORT: "0",
      NUDGE_QUICK_PHRASES: "false",
      ...this.options.env,
      ...env,
    });
    const log = pino({ level: logLevel }, { write: (line) => this.logs.push(JSON.parse(line)) });
    const app = await startApp(config, { log, now: this.now, tools });
    this.apps.push(app);
    // Until it has fired, no job shows that the bot is busy.
    app.store.on("scheduler", () => {
      this.#firing++;
      void app.tick().finally(() => this.#firing--);
    });
    if (mode === "http") this.slack.delivery.requestUrls.push(`${app.url}/slack/events`);
    return app;
  }

  async stop() {
    this.slack.delivery.requestUrls = [];
    await Promise.all(this.apps.splice(0).map((app) => app.stop()));
    await this.until("the sockets to close", () => this.slack.delivery.sockets.length === 0);
  }

  /** Stops the bot and starts it again: at another time, and with other settings, if given. */
  async restart({ at, env } = {}) {
    await this.stop();
    if (at) this.clock.moveTo(new Date(at).getTime());
    await this.start(env);
  }

  until(what, probe) {
    const describe = () => `${what}.\n${this.transcript()}`;
    return waitFor(describe, probe, [this.slack.workspace, this.claude]);
  }

  /** Waits until the bot has nothing left to do at this time. A held reply or call keeps it busy. */
  async idle() {
    const { delivery, api } = this.slack;
    const isQuiet = () => delivery.inFlight === 0 && this.#firing === 0 && !this.isListening();
    await this.until("the bot to be idle", async () => {
      const calls = api.calls.length;
      if (!isQuiet()) return false;
      const now = this.now();
      const { rows } = await this.app.store.db.executeQuery(CompiledQuery.raw(BUSY_JOB, [now, now]));
      return rows.length === 0 && isQuiet() && api.calls.length === calls;
    });
  }

  /** Moves the clock and ticks, without waiting for the bot before or after. */
  async jumpTo(time) {
    this.clock.moveTo(new Date(time).getTime());
    await Promise.all(this.apps.map((app) => app.tick()));
  }

  /** Lets the bot finish, moves the clock, and lets it do what has become due. */
  async travelTo(time) {
    await this.idle();
    await this.jumpTo(time);
    await this.idle();
  }

  travelBy({ days = 0, hours = 0, minutes = 0, seconds = 0 }) {
    return this.travelTo(this.now() + (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000);
  }

  /** What the bot has posted and not deleted: everywhere, in a channel, or in a message's thread. */
  posts(place) {
    return this.#fromBot(place).filter((message) => !message.visibleTo);
  }

  reminders(place) {
    return this.posts(place).filter(isReminder);
  }

  /** What the bot has shown to this person alone. */
  ephemerals(person) {
    return this.#fromBot().filter((message) => message.visibleTo === person.id);
  }

  /** Waits for the bot to finish, and returns the latest card that can be confirmed. */
  async card(place) {
    await this.idle();
    const card = this.#fromBot(place).findLast(isOpenCard);
    if (!card) throw new Error(`No open card.\n${this.transcript()}`);
    return card;
  }

  /** Waits for the bot to finish, and returns the words of its latest post there. */
  async answer(place) {
    await this.idle();
    const post = this.posts(place).at(-1);
    if (!post) throw new Error(`No answer.\n${this.transcript()}`);
    return words(post);
  }

  /** Clicks, and waits for the bot to finish. */
  async click(person, surface, label, near) {
    await person.click(surface, label, near);
    await this.idle();
  }

  /** Asks for a reminder that the script turns into this `set_reminder` input. */
  async propose(input, { by = this.berlin, place = this.general } = {}) {
    this.claude.script(proposes(input));
    const request = by.mention(place, "Please set a reminder.");
    return { request, card: await this.card(input.private ? undefined : request) };
  }

  /** The same, confirmed. */
  async schedule(input, { by = this.berlin, place = this.general } = {}) {
    const proposed = await this.propose(input, { by, place });
    await this.click(by, proposed.card, "Confirm");
    return proposed;
  }

  /** The calls that the bot made to a Slack method. */
  calls(method) {
    return this.slack.api.calls.filter((call) => call.method === method);
  }

  transcript() {
    const { messages, users } = this.slack.workspace;
    return [
      ...messages.slice(-10).map((it) => `${users.get(it.user)?.name} in ${it.channel}: ${words(it).slice(0, 300)}`),
      ...this.slack.api.violations,
      ...this.claude.violations,
      ...this.logs
        .filter(({ level }) => level >= 40)
        .slice(-5)
        .map((line) => JSON.stringify(line)),
    ].join("\n");
  }

  #fromBot(place) {
    const { workspace } = this.slack;
    const messages = place?.ts ? workspace.timeline(place.channel, rootOf(place)) : workspace.messages;
    return messages.filter((it) => it.user === BOT_USER_ID && !it.deleted && (!place?.id || it.channel === place.id));
  }
}
