// Posts from memory, with no database and nothing to draw.
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { client, serve, type TimedPost } from "./child.ts";

/** As many as the bot's outbox has in flight. */
const AT_ONCE = 100;

async function postAll(posts: TimedPost[]): Promise<void> {
  await sleep(Math.min(...posts.map(({ at }) => at)) - Date.now());
  await pLimit(AT_ONCE).map(posts, ({ args }) => client.chat.postMessage(args));
}

await client.auth.test();
serve((posts: TimedPost[]) => void postAll(posts));
