import { expect, test } from "vitest";
import { ThreadTranscript } from "../../src/conversation/turn/transcript.ts";
import { TurnRecord } from "../../src/conversation/turn/turn-record.ts";
import { addInbound } from "../../src/queue/inbox.ts";
import { claimJobs, LeaseLost, revokeRunning } from "../../src/queue/jobs.ts";
import { touchThreads } from "../../src/queue/threads.ts";
import { openReplicas, rowsIn } from "./scene.ts";

const threadId = "C1:1.0";
const inbound = { kind: "message", threadId, user: "U1", place: { channel: "C1", threadTs: "1.0" }, text: "", at: 0 };
const picture = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };

async function beginTurn(store, blocks) {
  const { jobs } = await store.transaction(async (tx) => {
    await touchThreads(tx, [{ id: threadId, listeningTo: null }]);
    await addInbound(tx, [inbound]);
    return claimJobs(tx, "inbox", { limit: 1, closed: [], accept: () => true });
  });
  const deps = { workspace: { store }, claude: { fingerprint: "same" }, tools: [] };
  const transcript = await ThreadTranscript.load(deps, new TurnRecord(store, jobs[0], inbound));
  await transcript.begin({ blocks, notices: [] });
  return transcript;
}

test("a turn that has lost its lease deletes no file of the next one", async () => {
  const { one, other } = await openReplicas();
  const stalled = await beginTurn(one, [{ type: "text", text: "Hello" }]);
  await revokeRunning(other.db, "inbox", threadId);
  await beginTurn(other, [picture]);

  await expect(stalled.retract()).rejects.toThrow(LeaseLost);
  expect(await rowsIn(other, "attachments")).toMatchObject([{ data: "AAAA" }]);
});
