import { median } from "simple-statistics";
import { calls, proposes } from "../../test/support/claude.ts";
import { elapsed, ms, sample, times } from "../figures.ts";
import { DENTIST, FOR_THE_MODEL, PLAIN_PHRASE } from "../requests.ts";
import type { Measure } from "../run.ts";
import { withStage } from "../stage.ts";

const MODEL_MS = 800;
const CHAIN = [
  calls("get_current_datetime"),
  calls("add_duration_to_datetime", { datetime: "2027-01-07T09:00:00", duration: 7, unit: "days" }),
  proposes(DENTIST),
];

export const card: Measure = async function* (run) {
  const { chain, single, plain } = await withStage(run, {}, async (stage) => {
    await stage.startBot();
    const person = stage.addPerson();
    const channel = stage.slack.addChannel("general", [person]);
    const ask = (text: string, replies: object[], latencyMs: number) => () => {
      stage.claude.script(...replies.map((reply) => ({ ...reply, latencyMs })));
      return elapsed(() => stage.cardFor(person.mention(channel, text)));
    };
    await sample(0, run.size(10, 1), ask(FOR_THE_MODEL, CHAIN, 0));
    return {
      chain: median(await sample(run.size(3, 1), 0, ask(FOR_THE_MODEL, CHAIN, MODEL_MS))),
      single: median(await sample(run.size(7, 1), 0, ask(FOR_THE_MODEL, [proposes(DENTIST)], MODEL_MS))),
      plain: median(await sample(run.size(31, 5), 3, ask(PLAIN_PHRASE, [], 0))),
    };
  });
  const row = (what: string, took: number, faster: number) => ({
    measure: `Message to card, ${what}`,
    figure: `${ms(took)}, ${times(chain / took)} faster`,
    baseline: `Three calls: ${ms(chain)}`,
    target: `${faster}× faster`,
    met: chain / took >= faster,
  });
  yield row(`one call of ${MODEL_MS} ms`, single, 2.9);
  yield row("plain phrase", plain, 100);
};
