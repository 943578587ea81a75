// A timer that posts from memory, with no database and nothing to draw.
import { setTimeout as sleep } from "node:timers/promises";
import type { WebClient } from "@slack/web-api";
import pLimit from "p-limit";
import { groupBy } from "../../src/plumbing/lists.ts";
import { serve, type TimedPost } from "./child.ts";

/** As many as the bot's outbox has in flight. */
const AT_ONCE = 100;

async function postAll(client: WebClient, posts: TimedPost[]): Promise<void> {
  for (const [at, together] of groupBy(posts, (post) => post.at)) {
    while (Date.now() < at) await sleep(at - Date.now());
    await pLimit(AT_ONCE).map(together, ({ args }) => client.chat.postMessage(args));
  }
}

export async function serveTimer(client: WebClient): Promise<void> {
  await client.auth.test();
  serve((posts: TimedPost[]) => void postAll(client, posts));
}
