import { setTimeout as sleep } from "node:timers/promises";
import { mean } from "simple-statistics";
import { SECOND } from "../../src/plumbing/durations.ts";
import { isReminder } from "../../test/support/reading.ts";
import { fire, latest, replay } from "../due.ts";
import { elapsed, ms, number, several, times } from "../figures.ts";
import { PLAIN_PHRASE } from "../requests.ts";
import { ENGINES, type Measure } from "../run.ts";
import { type Stage, withStage } from "../stage.ts";

const LEAST_SHARE = 0.85;
const MOST_CARD_MS = 1000;
const BETWEEN_CARDS = 2 * SECOND;
const CLIENTS = { stock: "Slack's client as it ships", bare: "The bot's own client" };

type Client = keyof typeof CLIENTS;

/** The bot, and then each bare client. Meanwhile someone asks the bot for a card now and then. */
async function round(stage: Stage, count: number) {
  const stockClient = await stage.startBaseline("stock-client");
  const bareClient = await stage.startBaseline("bare-client");
  const person = stage.addPerson();
  const cards: number[] = [];
  let isOver = false;
  async function askForCards(): Promise<void> {
    await stage.until(() => stage.slack.workspace.messages.slice(-1).some(isReminder));
    for (; !isOver; await sleep(BETWEEN_CARDS)) {
      cards.push(await elapsed(() => stage.cardFor(person.write(person.dm, PLAIN_PHRASE))));
    }
  }
  const firing = fire(
    stage,
    several(count, () => ({})),
  ).finally(() => {
    isOver = true;
  });
  const [sent] = await Promise.all([firing, askForCards()]);
  const cpuMs = (await stage.bot?.usage())?.cpuMs ?? 0;
  const stock = latest(await replay(stage, stockClient, sent));
  return { ours: latest(sent), stock, bare: latest(await replay(stage, bareClient, sent)), cards, cpuMs };
}

export const burst: Measure = async function* (run) {
  const count = run.size(10_000, 500);
  for (const engine of run.engines) {
    const rounds: Awaited<ReturnType<typeof round>>[] = [];
    while (rounds.length < run.size(2, 1))
      rounds.push(await withStage(run, { engine }, (stage) => round(stage, count)));
    const rateOf = (sender: "ours" | Client) => (count * SECOND) / mean(rounds.map((one) => one[sender]));
    for (const client of ["stock", "bare"] as const) {
      const share = rateOf("ours") / rateOf(client);
      const each = rounds.map((one) => times(one[client] / one.ours)).join(" and ");
      yield {
        measure: `${number(count)} due in one second, on ${ENGINES[engine]}`,
        figure: `${number(rateOf("ours"))} a second, ${times(share)} (${each}), ${ms(mean(rounds.map(({ cpuMs }) => cpuMs)))} of CPU`,
        baseline: `${CLIENTS[client]}: ${number(rateOf(client))} a second`,
        target: times(LEAST_SHARE),
        met: share >= LEAST_SHARE,
      };
    }
    const cards = rounds.flatMap((one) => one.cards);
    yield {
      measure: `The slowest of ${cards.length} cards meanwhile, on ${ENGINES[engine]}`,
      figure: ms(Math.max(...cards)),
      target: `Under ${ms(MOST_CARD_MS)}`,
      met: Math.max(...cards) < MOST_CARD_MS,
    };
  }
};
