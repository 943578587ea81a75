import { isDeepStrictEqual } from "node:util";
import { audit } from "../../db/audit.ts";
import type { Tx } from "../../db/store.ts";
import { parseStored, unlessDamaged } from "../../db/stored-json.ts";
import { isDm, threadId } from "../../place.ts";
import { addInbound, type Inbound, inboundSchema, markReceived } from "../../queue/inbox.ts";
import { voidJobs } from "../../queue/jobs.ts";
import { touchThreads } from "../../queue/threads.ts";
import { skipAt } from "../../time/recurrence/firings.ts";
import { ZoneClock } from "../../time/zone/zone.ts";
import type { Reminder } from "../rows.ts";
import { repeats } from "../spec.ts";

interface Run {
  reminder: Reminder;
  at: number;
}

const idOf = ({ reminder, at }: Run) => `${reminder.id}-${at}`;

/** Hands scheduled tasks to the inbox, as if their owners had just asked. */
export async function startTasks(tx: Tx, due: Run[]): Promise<void> {
  const runs: Run[] = [];
  for (const run of due) if (await markReceived(tx, idOf(run))) runs.push(run);
  // After an outage, a repeat's newest run stands for those still waiting.
  const repeating = runs.flatMap(({ reminder }) => (repeats(reminder.spec) ? reminder.id : []));
  await voidJobs(tx.db, "inbox", repeating);
  await queueRuns(tx, runs);
}

/** A run can wait a day for Claude, so a change to its task applies to it: it is dropped, or starts again as changed. */
export async function followChange(tx: Tx, before: Reminder, reminder: Reminder): Promise<void> {
  if (!reminder.spec.task) return;
  const row = await tx.db.selectFrom("inbox").select("payload").where("subject", "=", reminder.id).executeTakeFirst();
  const at = row && unlessDamaged(() => parseStored(inboundSchema, row.payload))?.task?.dueAt;
  if (at === undefined) return;
  const run = { reminder, at };
  const isSame = isDeepStrictEqual(inboundOf({ reminder: before, at }, at), inboundOf(run, at));
  if (isSame && !isCalledOff(run)) return;
  const unfinished = await voidJobs(tx.db, "inbox", [reminder.id]);
  if (unfinished.length > 0 && !isCalledOff(run)) await queueRuns(tx, [run]);
}

/** The task is now paused, skips that day, or is a one-off that has been put off. */
function isCalledOff({ reminder, at }: Run): boolean {
  return reminder.spec.schedules.some(({ first, repeat, zone }) =>
    repeat ? repeat.paused || skipAt(repeat, new ZoneClock(zone), at) : first > at,
  );
}

async function queueRuns(tx: Tx, runs: Run[]): Promise<void> {
  const inbounds = runs.map((run) => inboundOf(run, tx.now));
  await touchThreads(
    tx,
    inbounds.map(({ threadId: id, user, place }) => ({ id, listeningTo: isDm(place.channel) ? user : null })),
    "task",
  );
  await addInbound(tx, inbounds);
  await audit(tx, ...runs.map((run) => ({ action: "task started", subject: idOf(run) })));
}

function inboundOf(run: Run, now: number): Inbound {
  const { id, spec } = run.reminder;
  const { owner, note, unlessReplied } = spec;
  const place = (!spec.recipients.some(({ byDm }) => byDm) && spec.place) || { channel: owner.id };
  return {
    kind: "task",
    threadId: threadId(place.channel, place.threadTs ?? idOf(run)),
    user: owner.id,
    place,
    text: spec.content,
    at: now,
    task: { ...spec.task, reminderId: id, dueAt: run.at, note, unlessReplied },
  };
}
