import { setImmediate as nextLoop } from "node:timers/promises";
import { expect, test } from "vitest";
import { Budget } from "../../src/conversation/limits/budget.ts";
import { addSpending } from "../../src/conversation/limits/daily.ts";
import { estimateCost } from "../../src/conversation/limits/estimate.ts";
import { createLog } from "../../src/log.ts";
import { createMetrics } from "../../src/metrics.ts";
import { addJobs, claimJobs, PRIORITY } from "../../src/queue/jobs.ts";
import { openReplicas } from "../store/scene.ts";
import { gate } from "../support/claude.ts";

const LIMITS = { NUDGE_DAILY_TOKENS: 5_000_000, NUDGE_DAILY_SHARE: 25, NUDGE_MODEL_CONCURRENCY: 32 };
const never = () => new AbortController().signal;
const people = (count) => Array.from({ length: count }, (_, index) => `U${index}`);
const costing = (input) => ({ input, output: 0, cache_read: 0, cache_write: 0, searches: 0 });

/** Turns in hand, one for each of `users`, of which the first `tasks` are scheduled. Each of two replicas has a budget. */
async function openBudgets(users, tasks = 0) {
  const { one, other, clock } = await openReplicas();
  const budgets = [one, other].map((store) => new Budget(store, LIMITS, createMetrics(), createLog("silent")));
  const turns = users.map((user, index) => {
    const priority = index < tasks ? PRIORITY.background : PRIORITY.normal;
    return { lane: `thread ${index}`, user, payload: {}, priority };
  });
  await one.transaction((tx) => addJobs(tx, "inbox", turns));
  const claim = (limit) => one.transaction((tx) => claimJobs(tx, "inbox", { limit, closed: [], accept: () => true }));
  return { budgets, clock, claim, store: one, jobs: (await claim(users.length)).jobs };
}

/** A call ends only once the budget lets no other start, and the cheapest first. Says what was spent, and why it stopped. */
async function burst({ budgets, jobs, store }, costOf, messages = []) {
  const running = [];
  const seen = { spent: 0, mostAtOnce: 0, refusals: new Set() };
  let left = jobs.length;
  for (const [index, job] of jobs.entries()) {
    const call = async (report) => {
      const cost = costOf(index);
      await new Promise((end) => running.push({ cost, end }));
      seen.spent += cost;
      report(costing(cost));
    };
    budgets[index % 2]
      .spend(job, estimateCost(messages), never(), call)
      .catch(({ code }) => seen.refusals.add(code))
      .finally(() => left--);
  }
  while (left > 0) {
    const before = running.length;
    await store.transaction((tx) => addSpending(tx.db, "nobody", tx.now, 0)).then(() => nextLoop());
    seen.mostAtOnce = Math.max(seen.mostAtOnce, running.length);
    if (running.length === before)
      running
        .sort((a, b) => b.cost - a.cost)
        .pop()
        ?.end();
  }
  return { ...seen, refusals: [...seen.refusals] };
}

function expectUsedUp({ spent, refusals }, limit = LIMITS.NUDGE_DAILY_TOKENS, refusal = "turn.budgetSpent") {
  expect(refusals).toEqual([refusal]);
  expect(spent).toBeGreaterThanOrEqual(limit);
  expect(spent).toBeLessThanOrEqual(limit * 1.1);
}

test("350 turns at once on two replicas use the budget up, and stay within a tenth of it", async () => {
  expectUsedUp(await burst(await openBudgets(people(350)), () => 140_000));
});

test("a burst that proves cheap runs more calls at once than it began with", async () => {
  expect((await burst(await openBudgets(people(70)), () => 1000)).mostAtOnce).toBeGreaterThan(10);
});

test("costly calls with small requests stay within it too, straight after cheap ones", async () => {
  const scene = await openBudgets(people(40));
  for (const job of scene.jobs)
    await scene.budgets[job.seq % 2].spend(job, 1, never(), async (report) => report(costing(1)));
  expectUsedUp(await burst(scene, () => 499_000));
});

test("so do costly calls among cheap ones, which end first", async () => {
  expectUsedUp(await burst(await openBudgets(people(100)), (index) => (index % 4 < 2 ? 1000 : 200_000)));
});

test("so do PDFs that fill the model's window", async () => {
  const source = { type: "base64", media_type: "application/pdf", data: "A".repeat(1_000_000) };
  const messages = [{ role: "user", content: [{ type: "document", source }] }];
  expectUsedUp(await burst(await openBudgets(people(20)), () => 1_000_000, messages));
});

test("one person's burst stops at their share", async () => {
  expectUsedUp(await burst(await openBudgets(Array(30).fill("U1")), () => 140_000), 1_250_000, "turn.shareSpent");
});

test.each([
  ["many people's", people(17)],
  ["their own", Array(17).fill("U1")],
])("a person doesn't wait for %s scheduled tasks", async (_, users) => {
  const { budgets, jobs } = await openBudgets(users, 16);
  const [message, ...tasks] = jobs;
  const held = gate();
  const running = tasks.map((job) => budgets[0].spend(job, 1, never(), () => held.opened));
  await nextLoop();
  expect(await budgets[0].spend(message, 1, never(), async () => "ran")).toBe("ran");
  held.open();
  await Promise.all(running);
});

test("someone who must wait holds up nobody else, and a crashed replica's holds end with its leases", async () => {
  const { budgets, clock, claim, jobs } = await openBudgets(["U1", "U1", "U2"]);
  const [crashed, alive] = budgets;
  await new Promise((started) => crashed.spend(jobs[0], 2_000_000, never(), () => new Promise(() => started())));
  const stopping = new AbortController();
  const waiting = alive.spend(jobs[1], 1, stopping.signal, async () => "ran").catch(() => "waited");
  expect(await alive.spend(jobs[2], 1, never(), async () => "ran")).toBe("ran");
  stopping.abort();
  expect(await waiting).toBe("waited");

  clock.now += 60_000;
  const [, takenOver] = (await claim(2)).jobs;
  expect(await alive.spend(takenOver, 1, never(), async () => "ran")).toBe("ran");
});
