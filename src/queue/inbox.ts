import { z } from "zod";
import { callResultSchema } from "../call-result.ts";
import type { Tx } from "../db/store.ts";
import type { Db } from "../db/tables.ts";
import { placeSchema, threadSinceSchema } from "../place.ts";
import { giveWay } from "./giving-way.ts";
import { addJobs, PRIORITY } from "./jobs.ts";

const sharedFileSchema = z.object({
  id: z.string(),
  name: z.string().optional(),
  mimetype: z.string().optional(),
  size: z.number().optional(),
  url: z.string().optional(),
  /** Slack's smaller copy of a picture. */
  thumbnailUrl: z.string().optional(),
  /** Slack's transcript of a clip: all of it, and its first words. */
  captionsUrl: z.string().optional(),
  transcriptOpening: z.string().optional(),
});

export type SharedFile = z.output<typeof sharedFileSchema>;

export const actionResultSchema = callResultSchema.extend({ proposalId: z.string(), subject: z.string() });

export type ActionResult = z.output<typeof actionResultSchema>;

/** Something to answer. It holds all that a turn needs, since Slack won't send it again once it is acked. */
export const inboundSchema = z.object({
  /** A `follow-up` doesn't mention the bot, a `task` is a reminder that runs the model, and a `result` follows a card. */
  kind: z.enum(["message", "follow-up", "edit", "command", "task", "result"]),
  threadId: z.string(),
  user: z.string(),
  place: placeSchema,
  /** In Slack's markup, except a task's, which is plain. */
  text: z.string(),
  /** The moment that "in ten minutes" counts from. */
  at: z.number(),
  ts: z.string().optional(),
  /** It is an edit of a follow-up, so it may be chatter too. */
  isUnmentioned: z.boolean().optional(),
  /** The words of a message that was shared with this one. */
  forwarded: z.string().optional(),
  files: z.array(sharedFileSchema).optional(),
  /** The channel that a command was typed in. */
  typedIn: z.string().optional(),
  /** What came of the actions that a card had executed. */
  results: z.array(actionResultSchema).optional(),
  /** The request that these results belong to also made a private card, so its words go by DM. */
  isSecret: z.boolean().optional(),
  task: z
    .object({
      reminderId: z.string(),
      dueAt: z.number(),
      unlessReplied: threadSinceSchema.optional(),
      note: z.object({ space: z.string(), path: z.string() }).optional(),
      tools: z.array(z.string()).optional(),
      endsItself: z.boolean().optional(),
    })
    .optional(),
});

export type Inbound = z.output<typeof inboundSchema>;

/** What a message is known by, as one that has come and as the subject of its turns. */
export const messageKey = (channel: string, ts: string) => `${channel}:${ts}`;

/** Cancelling a task voids its runs, and deleting a message its turns. What an action did must be told regardless. */
function subjectOf({ task, results, place, ts }: Inbound): string | undefined {
  return task?.reminderId ?? (ts && !results ? messageKey(place.channel, ts) : undefined);
}

/** The caller has touched their threads, which locks them. */
export async function addInbound(tx: Tx, inbounds: Inbound[]): Promise<void> {
  const jobs = inbounds.map((inbound) => ({
    lane: inbound.threadId,
    user: inbound.user,
    subject: subjectOf(inbound),
    payload: inbound,
    // People who are waiting go before scheduled work.
    priority: inbound.kind === "task" ? PRIORITY.background : PRIORITY.normal,
  }));
  await addJobs(tx, "inbox", jobs);
  for (const { kind, threadId } of inbounds) if (kind !== "task") await giveWay(tx.db, "inbox", threadId);
}

/** Notes that a message has come. False if it had come before. */
export async function markReceived({ db, now }: Tx, key: string): Promise<boolean> {
  const { numInsertedOrUpdatedRows } = await db
    .insertInto("received")
    .values({ key, at: now })
    .onConflict((conflict) => conflict.doNothing())
    .executeTakeFirstOrThrow();
  return numInsertedOrUpdatedRows === 1n;
}

export async function wasReceived(db: Db, key: string): Promise<boolean> {
  return Boolean(await db.selectFrom("received").select("key").where("key", "=", key).executeTakeFirst());
}
