import { z } from "zod";
import type { CallResult } from "../call-result.ts";
import type { Tx } from "../db/store.ts";
import { DamagedRow, parseStored } from "../db/stored-json.ts";
import type { Log } from "../log.ts";
import { InputError } from "../messages/input-error.ts";
import type { Message } from "../messages/message.ts";
import type { Metrics } from "../metrics.ts";
import { tell } from "../outbox/posts.ts";
import { scopeIn } from "../place.ts";
import { type ActionResult, actionResultSchema, addInbound } from "../queue/inbox.ts";
import { completeJob, deferJob, type Job, saveProgress } from "../queue/jobs.ts";
import { touchThreads } from "../queue/threads.ts";
import { type CardKinds, isExecuted } from "./action.ts";
import { actionOf, type Card, findCard, lockCard, type Proposal, recentCards } from "./card-queries.ts";
import { decide, saveCard } from "./cards.ts";
import { asRefusal } from "./perform.ts";
import type { Workspace } from "./workspace.ts";

const payloadSchema = z.object({ cardId: z.string(), proposalIds: z.array(z.string()) });
const progressSchema = z.array(actionResultSchema);

const INTERRUPTED: CallResult = {
  status: "uncertain",
  text: "Nudge was interrupted during the call. It may have run.",
};

type Outcome = CallResult & { reason?: Message };

/**
 * Executes a card's confirmed actions, at most once each, and hands their results to a new turn.
 * `running` is committed before each call, so a worker that finds it there knows that the call may have been made.
 */
export class Executor {
  constructor(
    private readonly workspace: Workspace,
    private readonly kinds: CardKinds,
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  async run(job: Job, signal: AbortSignal): Promise<void> {
    try {
      await this.#executeAll(job, signal);
    } catch (error) {
      if (!(error instanceof DamagedRow)) throw error;
      // If the card has been erased, so has the job, and this throws `LeaseLost`.
      await this.workspace.store.transaction(async (tx) => {
        await completeJob(tx.db, job);
        await tell(tx, job.user_id, { key: "execution.damaged" });
      });
      this.log.error({ err: error, job: job.seq }, "unreadable action");
    }
  }

  async #executeAll(job: Job, signal: AbortSignal): Promise<void> {
    const { store } = this.workspace;
    const { cardId, proposalIds } = parseStored(payloadSchema, job.payload);
    const results = parseStored(progressSchema, job.progress ?? "[]");
    const card = await findCard(store.db, cardId);
    const proposals = card?.proposals.filter(({ id }) => proposalIds.includes(id)) ?? [];
    if (!card || results.length >= proposals.length) return completeJob(store.db, job);

    for (const proposal of proposals.slice(results.length)) {
      // At shutdown, what has not begun waits for the next start.
      const outcome = signal.aborted ? undefined : await this.#execute(job, card, proposal, results, signal);
      if (!outcome) return deferJob(store.db, job, store.now());
      const { reason, ...result } = outcome;
      if (result.status !== "done") this.metrics.failures.inc({ source: "action", kind: result.status });
      this.log.info({ proposal: proposal.id, subject: proposal.subject, status: result.status }, "action ended");
      results.push({ ...result, proposalId: proposal.id, subject: proposal.subject ?? proposal.kind });

      await this.#write(card, proposal, result.status, reason, async (tx, current) => {
        await saveCard(tx, current);
        if (results.length < proposals.length) return saveProgress(tx.db, job, results);
        await completeJob(tx.db, job);
        await startTurn(tx, current, results);
      });
    }
  }

  /** Undefined if the job was stopped before the call. */
  async #execute(
    job: Job,
    card: Card,
    proposal: Proposal,
    results: ActionResult[],
    signal: AbortSignal,
  ): Promise<Outcome | undefined> {
    if (proposal.state === "running") return INTERRUPTED;
    const { kind, input } = actionOf(this.kinds, proposal);
    if (!isExecuted(kind)) throw new DamagedRow("not an action that is executed");

    // The job may have waited through an outage, or a change of settings.
    const person = await this.workspace.directory.person(card.asker);
    const refusal = await kind.authorize(this.workspace, scopeIn(card.space, card.asker), input).catch(asRefusal);
    if (refusal || !person) {
      const { message, reason } = refusal ?? new InputError("card.notYours");
      return { status: "failed", text: `Nothing was run. ${message}`, reason };
    }
    if (signal.aborted) return undefined;
    await this.#write(card, proposal, "running", undefined, (tx) => saveProgress(tx.db, job, results));
    return kind.execute({ person, signal }, input);
  }

  /** Moves a proposal on. `alongside` must check the job's lease, so that a worker that has lost it writes nothing. */
  #write(
    card: Card,
    proposal: Proposal,
    state: Proposal["state"],
    reason: Message | undefined,
    alongside: (tx: Tx, current: Card) => Promise<void>,
  ): Promise<void> {
    return this.workspace.store.transaction(async (tx) => {
      const current = await lockCard(tx, card.id);
      if (!current) throw new DamagedRow("the card is gone");
      await decide(tx, current, { ...proposal }, state, reason);
      await alongside(tx, current);
    });
  }
}

/** The model carries on where the card was, with the asker's authority. */
async function startTurn(tx: Tx, card: Card, results: ActionResult[]): Promise<void> {
  const { thread_id: threadId, request_ts: ts, asker: user, place } = card;
  if (threadId === null) return;
  await touchThreads(tx, [{ id: threadId, listeningTo: user }]);
  const others = await recentCards(tx.db, threadId);
  const isSecret = others.some((other) => other.request_ts === ts && other.space !== card.space);
  await addInbound(tx, [
    { kind: "result", threadId, user, place, text: "", at: tx.now, ts: ts ?? undefined, results, isSecret },
  ]);
}
