import { setImmediate as nextLoop } from "node:timers/promises";
import { audit } from "../db/audit.ts";
import type { Store, Tx } from "../db/store.ts";
import { isDm, threadId } from "../place.ts";
import { inBatches } from "../plumbing/in-batches.ts";
import { completeJobs, type Job } from "../queue/jobs.ts";
import { touchThreads } from "../queue/threads.ts";
import type { Sent } from "./attempt.ts";
import { saveMessages } from "./messages.ts";
import { dueAtOf, type Post } from "./posts.ts";

interface Finished {
  job: Job;
  post: Post;
  sent: Sent | undefined;
}

/** Returns the function that records a finished post. Posts that finish together share one commit. */
export function createRecorder(store: Store): (finished: Finished) => Promise<unknown> {
  return inBatches((batch: Finished[]) => store.transaction((tx) => record(tx, batch)).then(() => []), nextLoop);
}

/** A message that reached Slack is recorded even if its job has lost its lease, so that its buttons work. */
async function record(tx: Tx, batch: Finished[]): Promise<void> {
  const made = batch.flatMap(({ post, sent }) =>
    sent && "content" in post && post.content.type === "stored" ? [{ post, sent }] : [],
  );
  await completeJobs(
    tx.db,
    "outbox",
    batch.map(({ job }) => job),
  );
  await saveMessages(
    tx.db,
    made.map(({ post, sent: { channel, ts, threadTs = ts } }) => ({
      id: post.id,
      channel,
      ts,
      thread_ts: threadTs,
      redirected: Number(post.redirected ?? false),
      posted_at: tx.now,
    })),
  );
  const scheduled = batch.filter(({ post }) => dueAtOf(post) !== undefined);
  await audit(tx, ...scheduled.map(({ post, sent }) => ({ action: sent ? "delivered" : "skipped", subject: post.id })));
  await touchThreads(
    tx,
    made.flatMap(({ sent: { channel, ts, threadTs = ts, addressee } }) =>
      addressee === undefined || isDm(channel)
        ? []
        : { id: threadId(channel, threadTs), listeningTo: addressee, heardTs: ts },
    ),
  );
}
