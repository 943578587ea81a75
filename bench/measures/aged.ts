import { setTimeout as sleep } from "node:timers/promises";
import { median, quantile } from "simple-statistics";
import type { Person } from "../../src/playground/slack/person.ts";
import { SECOND } from "../../src/plumbing/durations.ts";
import { isReminder } from "../../test/support/reading.ts";
import { age } from "../aged/age.ts";
import { fire } from "../due.ts";
import { ms, number, several } from "../figures.ts";
import { ENGINES, type Measure } from "../run.ts";
import { laterSchedule, plant, reminderFor } from "../seed.ts";
import { type Stage, withStage } from "../stage.ts";
import { latenessOf, takingTurns } from "./lateness.ts";

const MOST_P99_MS = 100;
const REMINDERS = 10_000;
const OWN_REMINDERS = 100;
const PDF = { name: "report.pdf", mimetype: "application/pdf", content: Buffer.alloc(10_000_000, "%PDF-1.7 ") };
const PRUNING_BOT = new URL("../aged/pruning-bot.ts", import.meta.url);
/** About as long as one person's work takes, so that any stall in it meets many reminders and two runs agree. */
const MS_EACH = 1830;

/** Has a PDF read, exports their calendar, and erases their data. Resolves with how long erasing took. */
async function leave(stage: Stage, person: Person): Promise<number> {
  const onHome = (act: () => Promise<unknown>) => stage.timeToChange(() => person.home, act);
  const click = async (label: string) => person.click(await stage.until(() => person.home), label);
  await stage.answerTo(person.write(person.dm, "What is this?", [PDF]));
  await onHome(() => person.openTab("home"));
  await onHome(() => click("Export calendar"));
  await stage.until(() =>
    stage.slack.workspace.timeline(person.dm.id).some(({ files }) => files[0]?.name.endsWith(".ics")),
  );
  return onHome(() => click("Erase my data"));
}

async function underLoad(stage: Stage, seconds: number) {
  const people = several(Math.ceil((seconds * SECOND) / MS_EACH), () => stage.addPerson());
  const own = ({ user, dm }: Person) =>
    several(OWN_REMINDERS, (n) => reminderFor(user, { channel: dm.id }, laterSchedule(n)));
  await plant(stage.databaseUrl, people.flatMap(own));
  stage.botOptions = { entry: PRUNING_BOT, settings: await (await stage.startBaseline("reader")).ask({}) };

  async function work(): Promise<number[]> {
    await stage.until(() => stage.slack.workspace.messages.some(isReminder));
    await sleep(2 * SECOND);
    const took: number[] = [];
    // The pause is not a whole number of seconds, so the work meets the reminders at another point each time.
    for (const person of people) took.push((await Promise.all([leave(stage, person), sleep(MS_EACH)]))[0]);
    return took;
  }
  const [arrivals, erasing] = await Promise.all([fire(stage, takingTurns(seconds, [undefined])), work()]);
  return { late: latenessOf(arrivals), erasing };
}

export const aged: Measure = async function* (run) {
  const each = run.size(100, 5);
  for (const engine of run.engines) {
    const { late, erasing } = await withStage(run, { engine, pending: REMINDERS }, async (stage) => {
      await age(stage.databaseUrl, each);
      return underLoad(stage, run.size(60, 5));
    });
    const setting = `${number(REMINDERS * each)} past deliveries, on ${ENGINES[engine]}`;
    yield {
      measure: `Lateness, p99 during pruning, erasing, exports and PDFs, with ${setting}`,
      figure: `${ms(quantile(late, 0.99))} (median ${ms(median(late))})`,
      target: `Under ${ms(MOST_P99_MS)}`,
      met: quantile(late, 0.99) < MOST_P99_MS,
    };
    yield { measure: `Erasing someone with ${OWN_REMINDERS} reminders, among ${setting}`, figure: ms(median(erasing)) };
  }
};
