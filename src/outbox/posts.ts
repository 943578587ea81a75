import { z } from "zod";
import type { Tx } from "../db/store.ts";
import { type Message, messageSchema } from "../messages/message.ts";
import { placeSchema, threadId } from "../place.ts";
import { newId } from "../plumbing/ids.ts";
import { addJobs, type NewJob, PRIORITY } from "../queue/jobs.ts";

/** More posts than this in one go are news for a crowd, and not the answer to one person. */
const MOST_AWAITED = 10;

const buttonSchema = z.object({ label: messageSchema, action: z.string(), value: z.unknown() });

const contentSchema = z.discriminatedUnion("type", [
  /** Drawn from its source's rows when it is sent, so that it can never show a stale state. */
  z.object({ type: z.literal("stored"), source: z.string() }),
  /** The model's words, between any that code adds. */
  z.object({
    type: z.literal("reply"),
    opening: messageSchema.optional(),
    markdown: z.string(),
    closing: z.array(messageSchema).optional(),
  }),
  z.object({
    type: z.literal("notice"),
    message: messageSchema,
    ping: z.boolean().optional(),
    button: buttonSchema.optional(),
    /** From then on it is no longer true, and isn't sent. */
    until: z.number().optional(),
  }),
]);

const address = z.object({
  /** Posts with one id are versions of one message. */
  id: z.string(),
  place: placeSchema,
  /** Who gets it by DM if the place is gone. */
  user: z.string(),
  redirected: z.boolean().optional(),
});

/** Something to do in Slack. */
export const postSchema = z.discriminatedUnion("kind", [
  address.extend({
    kind: z.literal("send"),
    content: contentSchema,
    /** The streamed preview that it replaces. */
    previewTs: z.string().optional(),
    /** Set for a scheduled post. It keeps its channel's pace, and is never given up while it has a reader. */
    dueAt: z.number().optional(),
  }),
  address.extend({ kind: z.literal("redraw"), content: contentSchema, clickUrl: z.string().optional() }),
  address.extend({ kind: z.literal("upload"), name: z.string(), text: z.string() }),
  address.extend({ kind: z.literal("retract"), ts: z.string() }),
]);

export type Post = z.output<typeof postSchema>;
export type MessagePost = Extract<Post, { kind: "send" | "redraw" }>;
export type Content = MessagePost["content"];

type WithoutId<Each> = Each extends Post ? Omit<Each, "id"> : never;

/** `after` is the id of a message that this one speaks of, and so must not overtake. */
export type NewPost = WithoutId<Post> & { id?: string; after?: string };

export function stored(source: string): Content {
  return { type: "stored", source };
}

export function dueAtOf(post: NewPost): number | undefined {
  return post.kind === "send" ? post.dueAt : undefined;
}

/** A card or an answer goes before a burst of reminders, and they go before what nobody expects. */
function priorityOf(post: NewPost, together: number): number {
  if (dueAtOf(post) !== undefined) return PRIORITY.normal;
  const answersClick = post.kind === "redraw" && post.clickUrl !== undefined;
  return answersClick || together <= MOST_AWAITED ? PRIORITY.awaited : PRIORITY.background;
}

export function addPosts(tx: Tx, posts: NewPost[]): Promise<void> {
  const jobs = posts.map(({ after, ...post }): NewJob<Post> => {
    const { channel, threadTs = "" } = post.place;
    const job = {
      // Talk in a thread keeps its order. A message with an id of its own waits only for its earlier versions.
      lane: after ?? post.id ?? threadId(channel, threadTs),
      user: post.user,
      priority: priorityOf(post, posts.length),
      payload: { ...post, id: post.id ?? newId() },
    };
    if (post.kind !== "send" || post.dueAt === undefined || post.content.type !== "stored") return job;
    return { ...job, subject: post.content.source, pacedBy: channel };
  });
  return addJobs(tx, "outbox", jobs);
}

/** Sends people a line by DM. */
export function tell(tx: Tx, users: string | string[], message: Message, until?: number): Promise<void> {
  const content = { type: "notice", message, until } as const;
  return addPosts(
    tx,
    [users].flat().map((user) => ({ kind: "send", content, user, place: { channel: user } })),
  );
}
