import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type App, startApp } from "../src/app/app.ts";
import { type Environment, readConfig } from "../src/app/config.ts";
import { createLog } from "../src/log.ts";
import { controlsOf, labelsOf } from "../src/playground/slack/controls.ts";
import { BOT_USER_ID, type Message } from "../src/playground/slack/model.ts";
import { MINUTE, SECOND } from "../src/plumbing/durations.ts";
import type { Case } from "./cases.ts";
import { type Office, openOffice } from "./office.ts";
import { openRows, type Row } from "./rows.ts";
import { readUsage, type Usage } from "./usage.ts";

/** Longer than the bot's own deadline for a turn. */
const PATIENCE = 5 * MINUTE;

export interface Outcome extends Usage {
  /** For each turn: what the bot said beside any card, and how long it took. */
  turns: { said: string; ms: number }[];
  rows: Row[];
}

/** Plays one case against a bot of its own. Of `environment`, only the model's three settings are used. */
export async function play(example: Case, environment: Environment, template?: string): Promise<Outcome> {
  const { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY, NUDGE_MODEL } = environment;
  // The clock stands still within a turn, so that a slow model gets the same times as a fast one.
  const clock = { time: example.now };
  const now = () => clock.time;
  const folder = await mkdtemp(join(tmpdir(), "nudge-eval-"));
  const file = join(folder, "nudge.db");
  if (template) await copyFile(template, file);
  const office = await openOffice(example, now);
  let app: App | undefined;
  try {
    const config = readConfig({
      ...office.slack.settings(),
      ANTHROPIC_BASE_URL,
      ANTHROPIC_API_KEY,
      NUDGE_MODEL,
      NUDGE_QUICK_PHRASES: "false",
      // Searches are billed apart from tokens, where the cap could not see them.
      NUDGE_WEB_SEARCH: "false",
      DATABASE_URL: `sqlite:${file}`,
      PORT: "0",
    });
    app = await startApp(config, { log: createLog("silent"), now });
    const turns = await converse(example, office, app, clock);
    return { turns, rows: await openRows(app.store.db, office), ...(await readUsage(app.url)) };
  } finally {
    await app?.stop();
    await office.slack.stop();
    await rm(folder, { recursive: true });
  }
}

async function converse({ turns }: Case, office: Office, app: App, clock: { time: number }) {
  const { slack, asker, general, withMentions } = office;
  const { messages } = slack.workspace;
  const { db } = app.store;
  const jobs = db.selectFrom("inbox").select("seq").unionAll(db.selectFrom("outbox").select("seq"));
  // A message is stored before it is acknowledged, so it is always in flight or in a queue.
  const isBusy = async () => slack.delivery.inFlight > 0 || (await jobs.execute()).length > 0;
  const played: Outcome["turns"] = [];
  let thread: Message | undefined;
  for (const { say, confirm } of turns) {
    const started = performance.now();
    const request = asker.mention(thread ?? general, withMentions(say));
    thread ??= request;
    await waitWhile(isBusy);
    played.push({ said: wordsIn(messages.slice(messages.indexOf(request))), ms: performance.now() - started });

    const card = confirm && messages.findLast(awaitsConfirm);
    if (card) {
      await asker.click(card, "Confirm");
      await waitWhile(async () => awaitsConfirm(card) || isBusy());
    }
    clock.time += SECOND;
  }
  return played;
}

const awaitsConfirm = ({ blocks }: Message) =>
  controlsOf(blocks).some(({ element }) => labelsOf(element).includes("Confirm"));

function wordsIn(messages: Message[]): string {
  const blocks = messages.flatMap(({ user, deleted, blocks }) => (user === BOT_USER_ID && !deleted ? blocks : []));
  return blocks.flatMap((block) => (block.type === "markdown" ? block.text : [])).join("\n");
}

async function waitWhile(isWorking: () => Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE;
  while (await isWorking()) {
    if (performance.now() > deadline) throw new Error("The bot never finished its turn.");
    await sleep(5);
  }
}
