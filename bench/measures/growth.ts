import { setTimeout as sleep } from "node:timers/promises";
import type { Person } from "../../src/playground/slack/person.ts";
import { calls, says } from "../../test/support/claude.ts";
import { elapsed, mib, ms, number, sample, several, times } from "../figures.ts";
import { prose } from "../requests.ts";
import type { Measure, Run } from "../run.ts";
import { type Stage, withStage } from "../stage.ts";

type Load = (stage: Stage, person: Person, size: number) => Promise<unknown>;

/** Memory is taken from the system in steps, so a smaller rise says nothing. */
const LEAST_MIB = 4;
const WATCH_EVERY_MS = 20;

const threads: Load = (stage, person, count) =>
  Promise.all(several(count, () => stage.answerTo(person.write(person.dm, "What can you do?"))));

const turns: Load = async (stage, person, count) => {
  const root = person.write(person.dm, "What can you do?");
  await stage.answerTo(root);
  for (let turn = 1; turn < count; turn++) await stage.answerTo(person.write(root, "And what else?"));
};

const file: Load = (stage, person, bytes) => {
  const name = `${stage.slack.workspace.nextId("notes")}.txt`;
  const edit = { command: "insert", path: `/${name}`, insert_line: 0, insert_text: "A title\n" };
  stage.claude.script(calls("str_replace_based_edit_tool", edit));
  const request = person.write(person.dm, "Add a title.", [{ name, content: prose(bytes) }]);
  return stage.answerTo(request, ({ files }) => files.length > 0);
};

const message: Load = (stage, person, characters) => stage.answerTo(person.write(person.dm, prose(characters)));

/** On a bot of its own, warmed up with the smallest such load. */
function costOf(run: Run, load: Load, size: number) {
  return withStage(run, {}, async (stage) => {
    const bot = await stage.startBot();
    const person = stage.addPerson();
    stage.claude.otherwise = says("I set reminders, and keep notes.");
    await sample(0, 10, () => elapsed(() => load(stage, person, 1)));

    const before = (await bot.usage()).rssMiB;
    let peak = before;
    const work = elapsed(() => load(stage, person, size));
    for (let took: number | undefined; ; ) {
      took = await Promise.race([work, sleep(WATCH_EVERY_MS, undefined)]);
      peak = Math.max(peak, (await bot.usage()).rssMiB);
      if (took) return { took, added: peak - before };
    }
  });
}

export const growth: Measure = async function* (run) {
  const loads: [string, Load, number][] = [
    ["threads at once", threads, run.size(200, 20)],
    ["turns in a thread", turns, run.size(500, 20)],
    ["bytes in a file, edited and sent back", file, run.size(1_000_000, 100_000)],
    ["characters in a message", message, run.size(40_000, 4000)],
  ];
  for (const [what, load, size] of loads) {
    const tenth = await costOf(run, load, size / 10);
    const whole = await costOf(run, load, size);
    yield {
      measure: `${number(size)} ${what}`,
      figure: `${ms(whole.took)} (${times(whole.took / tenth.took)}), ${mib(whole.added)} more`,
      baseline: `A tenth: ${ms(tenth.took)}, ${mib(tenth.added)} more`,
      target: "Each within 10×",
      met: whole.took <= 10 * tenth.took && whole.added <= 10 * Math.max(tenth.added, LEAST_MIB),
    };
  }
};
