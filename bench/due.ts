import { SECOND } from "../src/durations.ts";
import type { Call } from "../src/playground/slack/faults.ts";
import type { Channel } from "../src/playground/slack/model.ts";
import type { Person } from "../src/playground/slack/person.ts";
import { isReminder } from "../test/support/reading.ts";
import { startBaseline } from "./baselines/process.ts";
import { onceAt, plant, reminderFor } from "./seed.ts";
import type { Stage } from "./stage.ts";

/** A reminder to come, so many seconds after the first. By default it has a person and a DM of its own. */
export interface Due {
  second?: number;
  person?: Person;
  channel?: Channel;
}

export interface Arrival {
  second: number;
  lateMs: number;
  args: Call["args"];
}

const PLANTING_MS_EACH = 0.3;

function firstDueAt({ run }: Stage, count: number): number {
  return Math.ceil((Date.now() + run.leadMs + count * PLANTING_MS_EACH) / SECOND) * SECOND;
}

/** Plants the reminders, starts the bot, and says how late each came to Slack's door. */
export async function fire(stage: Stage, dues: Due[]): Promise<Arrival[]> {
  const requests = dues.map(({ second = 0, person = stage.addPerson(), channel = person.dm }) => {
    return { second, person, ...person.write(channel, "The request.") };
  });
  const first = firstDueAt(stage, dues.length);
  const reminders = requests.map(({ second, person, channel, ts }) =>
    reminderFor(person.user, { channel, threadTs: ts }, onceAt(first + second * SECOND)),
  );
  await plant(stage.databaseUrl, reminders);
  await stage.startBot();
  return arrivals(stage, first, new Map(requests.map(({ ts, second }) => [ts, second])));
}

/** Has a baseline send the very posts that the bot sent, on the same timetable. */
export async function replay(stage: Stage, baseline: "bare-client" | "graphile", sent: Arrival[]): Promise<Arrival[]> {
  await stage.bot?.stop();
  const child = await startBaseline(baseline, stage);
  try {
    const first = firstDueAt(stage, 0);
    await child.ask(sent.map(({ second, args }) => ({ at: first + second * SECOND, args })));
    return await arrivals(stage, first, new Map(sent.map(({ args, second }) => [args.thread_ts, second])));
  } finally {
    await child.stop();
  }
}

/** `seconds` says when each thread's reminder is due. */
async function arrivals(stage: Stage, first: number, seconds: Map<unknown, number>): Promise<Arrival[]> {
  if (Date.now() > first) throw new Error("The reminders were due before their sender was ready. Raise --lead.");
  const { api, workspace } = stage.slack;
  const from = api.calls.length;
  const arrived = new Set<unknown>();
  workspace.on("posted", (message) => isReminder(message) && arrived.add(message.threadTs));
  await stage.until(() => arrived.size === seconds.size);
  return api.calls.slice(from).flatMap(({ method, args, at, error }) => {
    const second = method === "chat.postMessage" && !error ? seconds.get(args.thread_ts) : undefined;
    return second === undefined ? [] : { second, args, lateMs: at - first - second * SECOND };
  });
}

export const latest = (arrivals: Arrival[]) => Math.max(...arrivals.map(({ lateMs }) => lateMs));
