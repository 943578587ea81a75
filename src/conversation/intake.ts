import type { Store, Tx } from "../db/store.ts";
import { addPosts } from "../outbox/posts.ts";
import { instantOf, isDm, threadId } from "../place.ts";
import { DAY } from "../plumbing/durations.ts";
import { addInbound, markReceived, messageKey, type SharedFile, wasReceived } from "../queue/inbox.ts";
import { revokeRunning, voidJobs } from "../queue/jobs.ts";
import { findThread, touchThreads, updateThread } from "../queue/threads.ts";
import { forgetAfterDeletion } from "./history/forgetting.ts";
import { saying } from "./reply/sentences.ts";
import { closedByReply } from "./turn/done-reply.ts";
import { progressOf } from "./turn/turn-record.ts";

/** A message that a person wrote somewhere the bot can hear. */
export interface Heard {
  channel: string;
  ts: string;
  threadTs?: string;
  user: string;
  text: string;
  forwarded?: string;
  files?: SharedFile[];
  mentionsBot: boolean;
  mentionsOthers: boolean;
  /** Set when this is a new version of the message. */
  editedTs?: string;
}

/** Decides whether a message is ours, and stores it if so. Slack is acked only after this. */
export async function hear(store: Store, heard: Heard): Promise<void> {
  const { channel, ts, threadTs = ts, user, editedTs } = heard;
  const isAddressed = heard.mentionsBot || isDm(channel);
  if (!isAddressed && !heard.threadTs) return;
  if (editedTs && instantOf(editedTs) - instantOf(ts) > DAY) return;
  const id = threadId(channel, threadTs);
  const key = messageKey(channel, ts);
  const { text, forwarded, files } = heard;
  const place = { channel, threadTs };

  await store.transaction(async (tx) => {
    const isCorrection = editedTs !== undefined && (await wasReceived(tx.db, key));
    const isDone = !isAddressed && !editedTs && Boolean(await closedByReply(tx.db, { text, user, place }));
    if (!isCorrection && !isAddressed && !isDone && (editedTs || !(await isFollowUp(tx, id, key, heard)))) return;
    if (!(await markReceived(tx, editedTs ? `${key}:${editedTs}` : key))) return;
    // An edit that adds the mention is the request itself, and the next one corrects it.
    if (editedTs && !isCorrection) await markReceived(tx, key);

    // An edit or a "done" does not change whose unmentioned replies count.
    if (isCorrection || isDone) await updateThread(tx.db, id, { active_at: tx.now });
    else await touchThreads(tx, [{ id, listeningTo: user, heardTs: threadTs === ts ? undefined : threadTs }]);
    const kind = isCorrection ? "edit" : isAddressed ? "message" : "follow-up";
    const isUnmentioned = (isCorrection && !isAddressed) || undefined;
    const at = instantOf(editedTs ?? ts);
    await addInbound(tx, [{ kind, threadId: id, user, place, text, forwarded, files, ts, at, isUnmentioned }]);
  });
}

/** Of a message that is not for us, only its timestamp is kept. */
async function isFollowUp({ db }: Tx, id: string, key: string, { user, ts, mentionsOthers }: Heard): Promise<boolean> {
  const thread = await findThread(db, id);
  if (!thread) return false;
  const isRedelivered = ts <= thread.heard_ts || (await wasReceived(db, key));
  if (isRedelivered) return false;
  const isSameVoice = thread.listening_to === user;
  if (isSameVoice && !mentionsOthers) return true;
  await updateThread(db, id, { heard_ts: ts, listening_to: isSameVoice ? user : null });
  return false;
}

/** Another app's reply is never answered, but the next mention in its thread must read it. */
export async function hearApp({ db }: Store, channel: string, threadTs: string, ts: string): Promise<void> {
  const thread = db.updateTable("threads").where("id", "=", threadId(channel, threadTs));
  await thread.where("heard_ts", "<", ts).set({ heard_ts: ts }).execute();
}

/** What someone has deleted must not be had from the model, or be answered. */
export function hearDeletion(store: Store, { channel, ts, threadTs = ts, user }: Heard): Promise<void> {
  return store.transaction(async (tx) => {
    const key = messageKey(channel, ts);
    // After an outage, Slack may deliver the message after its deletion.
    await markReceived(tx, key);
    await forgetAfterDeletion(tx.db, threadId(channel, threadTs));
    for (const job of await voidJobs(tx.db, "inbox", [key])) {
      const { previewTs } = progressOf(job);
      if (previewTs) await addPosts(tx, [{ kind: "retract", ts: previewTs, place: { channel, threadTs }, user }]);
      tx.wakes.add("inbox");
    }
  });
}

/** Stores a slash command. A person's commands form one private conversation. */
export function hearCommand(
  store: Store,
  command: { user: string; channel: string; text: string; responseUrl: string },
) {
  const { user, channel, text, responseUrl } = command;
  const id = threadId(user, "commands");
  return store.transaction(async (tx) => {
    await touchThreads(tx, [{ id, listeningTo: null }]);
    const typedIn = isDm(channel) ? undefined : channel;
    const place = { channel: user, responseUrl };
    await addInbound(tx, [{ kind: "command", threadId: id, user, place, text, typedIn, at: tx.now }]);
  });
}

/**
 * Takes the lease from a thread's running turn, so that on any replica it can commit nothing more.
 * What it has shown stays. Resolves with the timestamp of that stream, if it has one.
 */
export function stopTurn(store: Store, channel: string, threadTs: string): Promise<string | undefined> {
  return store.transaction(async (tx) => {
    const job = await revokeRunning(tx.db, "inbox", threadId(channel, threadTs));
    if (!job) return undefined;
    const content = { type: "reply", ...saying("turn.stopped") } as const;
    await addPosts(tx, [{ kind: "send", content, place: { channel, threadTs }, user: job.user_id }]);
    tx.wakes.add("inbox");
    return progressOf(job).previewTs;
  });
}
