import { type Selectable, sql } from "kysely";
import type { Tx } from "../db/store.ts";
import type { Db, Tables } from "../db/tables.ts";
import { MINUTE, SECOND } from "../plumbing/durations.ts";
import { newId } from "../plumbing/ids.ts";

export const QUEUES = ["inbox", "outbox"] as const;
export type Queue = (typeof QUEUES)[number];

const LEASE = 15 * SECOND;
/** No job waits longer than this, so a longer wait can only mean that the clock was set back. */
export const LONGEST_WAIT = 15 * MINUTE;

/** Lower goes first. Someone is waiting for an `awaited` job, and `background` jobs get only part of a worker. */
export const PRIORITY = { awaited: 0, normal: 1, background: 2 };

export interface NewJob<Payload> {
  /** Jobs in one lane run in order, one at a time. */
  lane: string;
  user: string;
  payload: Payload;
  priority?: number;
  /** What `voidJobs` finds it by. */
  subject?: string;
  /** The channel whose pace it keeps to. */
  pacedBy?: string;
}

export type JobRow = Selectable<Tables[Queue]>;

/** A job in hand. Its payload stays unparsed until it runs, so that an unreadable one fails alone. */
export interface Job extends JobRow {
  queue: Queue;
  token: string;
  claimedAt: number;
}

/** The job was voided, or another worker took it over. Whatever its holder was about to commit must not happen. */
export class LeaseLost extends Error {
  override name = "LeaseLost";
}

export async function addJobs(tx: Tx, queue: Queue, jobs: NewJob<unknown>[]): Promise<void> {
  if (jobs.length === 0) return;
  const rows = jobs.map((job) => ({
    lane: job.lane,
    priority: job.priority ?? PRIORITY.normal,
    user_id: job.user,
    subject: job.subject ?? null,
    paced_by: job.pacedBy ?? null,
    payload: JSON.stringify(job.payload),
    attempts: 0,
    available_at: 0,
    created_at: tx.now,
  }));
  await tx.db.insertInto(queue).values(rows).execute();
  tx.wakes.add(queue);
}

export interface ClaimRequest {
  limit: number;
  /** Channels that take no paced job now. */
  closed: string[] | "all";
  /** How many of them may be background jobs. */
  backgroundLimit?: number;
  accept(row: JobRow): boolean;
}

/** Leases the first job of each free lane. `more` says that another claim may find others. */
export async function claimJobs(
  tx: Tx,
  queue: Queue,
  { limit, backgroundLimit = limit, closed, accept }: ClaimRequest,
) {
  let query = tx.db
    .selectFrom(`${queue} as job`)
    .selectAll("job")
    .where("available_at", "<=", tx.now)
    .where(
      sql<boolean>`not exists (select 1 from ${sql.table(queue)} earlier where earlier.lane = job.lane and earlier.seq < job.seq)`,
    );
  if (backgroundLimit <= 0) query = query.where("priority", "<", PRIORITY.background);
  if (closed === "all") query = query.where("paced_by", "is", null);
  else if (closed.length > 0) query = query.where((eb) => eb("paced_by", "is", null).or("paced_by", "not in", closed));
  const found = await query.orderBy("priority").orderBy("seq").limit(limit).forUpdate().skipLocked().execute();

  const token = newId();
  const beyondLimit = new Set(found.filter(isBackground).slice(backgroundLimit));
  const jobs = found
    .filter((row) => !beyondLimit.has(row) && accept(row))
    .map((row): Job => ({ ...row, queue, token, claimedAt: tx.now, attempts: row.attempts + 1 }));
  if (jobs.length > 0) {
    await tx.db
      .updateTable(queue)
      .set((eb) => ({ token, available_at: tx.now + LEASE, attempts: eb("attempts", "+", 1) }))
      .where("seq", "in", numbersOf(jobs))
      .execute();
  }
  return { jobs, more: jobs.length > 0 && found.length === limit };
}

export const isBackground = ({ priority }: JobRow) => priority >= PRIORITY.background;

const numbersOf = (jobs: Job[]) => jobs.map((job) => job.seq);
const tokensOf = (jobs: Job[]) => [...new Set(jobs.map((job) => job.token))];

/** Every statement that waits for several jobs locks them in this order, so that no two can deadlock. */
const lockedInOrder = (db: Db, queue: Queue) => db.selectFrom(queue).select("seq").orderBy("seq").forUpdate();
const stillHeld = (db: Db, queue: Queue, jobs: Job[]) =>
  lockedInOrder(db, queue).where("seq", "in", numbersOf(jobs)).where("token", "in", tokensOf(jobs));

/** Extends the leases that still hold, and returns their numbers. */
export async function renewJobs({ db, now }: Tx, queue: Queue, jobs: Job[]): Promise<Set<number>> {
  const rows = await db
    .updateTable(queue)
    .set({ available_at: now + LEASE })
    .where("seq", "in", stillHeld(db, queue, jobs))
    .returning("seq")
    .execute();
  return new Set(rows.map((row) => row.seq));
}

/** Changes a job in hand, or throws `LeaseLost`. This is the check that every commit for a job goes through. */
async function updateHeld(db: Db, job: Job, values: Partial<Omit<JobRow, "seq">>): Promise<void> {
  const { numUpdatedRows } = await db
    .updateTable(job.queue)
    .set(values)
    .where("seq", "=", job.seq)
    .where("token", "=", job.token)
    .executeTakeFirstOrThrow();
  if (numUpdatedRows === 0n) throw new LeaseLost();
}

/** Extends one lease, or throws `LeaseLost`. */
export function renewJob(db: Db, job: Job, now: number): Promise<void> {
  return updateHeld(db, job, { available_at: now + LEASE });
}

export function saveProgress(db: Db, job: Job, progress: object): Promise<void> {
  return updateHeld(db, job, { progress: JSON.stringify(progress) });
}

/** Gives the job back, to be taken again from `until`. */
export function deferJob(
  db: Db,
  job: Job,
  until: number,
  changes: Partial<Pick<JobRow, "progress" | "payload" | "attempts" | "paced_by">> = {},
): Promise<void> {
  return updateHeld(db, job, { ...changes, token: null, available_at: until });
}

/** Removes finished jobs, and returns the numbers of those that were still in hand. */
export async function completeJobs(db: Db, queue: Queue, jobs: Job[]): Promise<Set<number>> {
  const rows = await db
    .deleteFrom(queue)
    .where("seq", "in", stillHeld(db, queue, jobs))
    .returning("seq")
    .execute();
  return new Set(rows.map((row) => row.seq));
}

export async function completeJob(db: Db, job: Job): Promise<void> {
  if ((await completeJobs(db, job.queue, [job])).size === 0) throw new LeaseLost();
}

/** Removes the jobs about these subjects, even those in hand, and returns how far each had got. */
export async function voidJobs(db: Db, queue: Queue, subjects: string[]): Promise<Pick<JobRow, "progress">[]> {
  if (subjects.length === 0) return [];
  return db
    .deleteFrom(queue)
    .where("seq", "in", lockedInOrder(db, queue).where("subject", "in", subjects))
    .returning("progress")
    .execute();
}

/** Takes away the job that is running in this lane, if any. */
export function revokeRunning(db: Db, queue: Queue, lane: string): Promise<JobRow | undefined> {
  return db.deleteFrom(queue).where("lane", "=", lane).where("token", "is not", null).returningAll().executeTakeFirst();
}

/** For a process that knows it is alone: whoever held these leases is gone. */
export async function expireLeases(db: Db, queue: Queue): Promise<void> {
  await db.updateTable(queue).set({ available_at: 0 }).where("token", "is not", null).execute();
}

/** Frees the jobs whose waits or leases were set by a clock that has since gone back. */
export async function rewindJobs({ db, now }: Tx, queue: Queue): Promise<void> {
  await db
    .updateTable(queue)
    .set({ available_at: 0 })
    .where((eb) =>
      eb("available_at", ">", now + LONGEST_WAIT).or(
        eb("available_at", ">", now + MINUTE).and("token", "is not", null),
      ),
    )
    .execute();
}

/** How many jobs are unfinished, and when the oldest was made. */
export function measureQueue(db: Db, queue: Queue): Promise<{ depth: number; oldest: number | null }> {
  return db
    .selectFrom(queue)
    .select((eb) => [eb.fn.countAll<number>().as("depth"), eb.fn.min<number | null>("created_at").as("oldest")])
    .executeTakeFirstOrThrow();
}
