import { EventEmitter } from "node:events";
import { Kysely, sql } from "kysely";
import { SetupError } from "../setup-error.ts";
import { type Engine, migrate } from "./migrations/migrate.ts";
import { tlsFix } from "./postgres/tls.ts";
import { sqliteDialect } from "./sqlite.ts";
import type { Db } from "./tables.ts";

export type Clock = () => number;

/** Who has new work once a transaction commits. */
export type Wake = "inbox" | "outbox" | "scheduler";

/** One transaction. Use only this handle inside it: a Keyv call would wait for ever on SQLite's one connection. */
export interface Tx {
  db: Db;
  /** The time that all its rows are stamped with. */
  now: number;
  /** For the rare transaction that must wait. */
  clock: Clock;
  wakes: Set<Wake>;
}

/** Takes up new work inside the transaction that made it. True if it need not be woken afterwards. */
type Joiner = (tx: Tx, committed: Promise<unknown>) => Promise<boolean>;

const DEADLOCK = "40P01";
const MAX_TRIES = 3;

export class Store extends EventEmitter<Record<Wake, []>> {
  readonly joiners = new Map<Wake, Joiner>();

  constructor(
    readonly db: Db,
    readonly engine: Engine,
    readonly now: Clock,
  ) {
    super();
  }

  /** `work` may run again: when PostgreSQL finds a deadlock it undoes one side, which then succeeds by starting over. */
  async transaction<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.#attempt(work);
      } catch (error) {
        if ((error as NodeJS.ErrnoException | undefined)?.code !== DEADLOCK || tries === MAX_TRIES) throw error;
      }
    }
  }

  async #attempt<Result>(work: (tx: Tx) => Promise<Result>): Promise<Result> {
    const wakes = new Set<Wake>();
    const committed: Promise<Result> = this.db.transaction().execute(async (db) => {
      const tx = { db, now: this.now(), clock: this.now, wakes };
      const result = await work(tx);
      for (const wake of wakes) {
        if (await this.joiners.get(wake)?.({ ...tx, now: this.now() }, committed)) wakes.delete(wake);
      }
      return result;
    });
    const result = await committed;
    for (const wake of wakes) this.emit(wake);
    return result;
  }

  close(): Promise<void> {
    return this.db.destroy();
  }
}

/** The file that a `sqlite:` URL names, or undefined for PostgreSQL. */
export function sqliteFile(url: string): string | undefined {
  return /^sqlite:(?:\/\/)?(.+)/.exec(url)?.[1];
}

/** Connects without changing the schema. */
export async function connect(url: string, access: "write" | "read"): Promise<Db> {
  const file = sqliteFile(url);
  const dialect = file
    ? await sqliteDialect(file, access)
    : (await import("./postgres/dialect.ts")).postgresDialect(url);
  return new Kysely({ dialect });
}

export async function openStore(url: string, now: Clock): Promise<Store> {
  const engine = sqliteFile(url) ? "sqlite" : "postgres";
  let db: Db | undefined;
  try {
    db = await connect(url, "write");
    await migrate(db, engine);
    // This rewrites the file's header, so it waits until the file is known to be ours.
    if (engine === "sqlite") await sql`pragma journal_mode = wal`.execute(db);
    return new Store(db, engine, now);
  } catch (error) {
    await db?.destroy();
    if (error instanceof SetupError) throw error;
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(`Can't open the database (${message || code}). ${tlsFix(code) ?? "Check DATABASE_URL."}`);
  }
}
