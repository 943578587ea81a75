import { quantile } from "simple-statistics";
import { proposes } from "../../test/support/claude.ts";
import { startBaseline } from "../baselines/process.ts";
import { elapsed, ms, number, sample, several } from "../figures.ts";
import { DENTIST, FOR_THE_MODEL, PLAIN_PHRASE } from "../requests.ts";
import type { Measure } from "../run.ts";
import { laterSchedule, plant, reminderFor } from "../seed.ts";
import { withStage } from "../stage.ts";

const MOST_MS = 25;
const OWN_REMINDERS = 100;

export const overhead: Measure = async function* (run) {
  const p95 = async (take: () => Promise<number>) => quantile(await sample(run.size(100, 10), 10, take), 0.95);
  yield* await withStage(run, { pending: run.pending }, async (stage) => {
    const person = stage.addPerson();
    const write = (text: string) => person.write(person.dm, text);
    const list = () => elapsed(() => person.command(person.dm, "/nudge list"));
    const own = several(OWN_REMINDERS, (n) => reminderFor(person.user, { channel: person.dm.id }, laterSchedule(n)));
    await plant(stage.databaseUrl, own);

    const echo = await startBaseline("echo", stage);
    stage.claude.otherwise = proposes(DENTIST);
    const toAnswer = (text: string) => () => elapsed(() => stage.answerTo(write(text)));
    const bare = {
      post: await p95(toAnswer("Hello")),
      model: await p95(toAnswer(FOR_THE_MODEL)),
      ack: await p95(list),
    };
    await echo.stop();

    await stage.startBot();
    const toCard = (text: string) => () => elapsed(() => stage.cardFor(write(text)));
    const confirm = async () => stage.timeClick(person, await stage.cardFor(write(PLAIN_PHRASE)), "Confirm");
    const home = () =>
      stage.timeToChange(
        () => person.home,
        () => person.openTab("home"),
      );
    const row = (what: string, took: number, baseline: number) => ({
      measure: `${what}, p95 with ${number(run.pending)} pending`,
      figure: ms(took),
      baseline: `Bare round trip: ${ms(baseline)}`,
      target: `Under ${MOST_MS} ms more`,
      met: took - baseline < MOST_MS,
    });
    return [
      row("`/nudge list`", await p95(list), bare.ack),
      row("Home tab", await p95(home), bare.post),
      row("Plain phrase to card", await p95(toCard(PLAIN_PHRASE)), bare.post),
      row("Message to card, instant model", await p95(toCard(FOR_THE_MODEL)), bare.model),
      row("Click on Confirm", await p95(confirm), bare.post),
    ];
  });
};
