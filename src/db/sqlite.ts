import { chmodSync, closeSync, mkdirSync, openSync, realpathSync, statSync } from "node:fs";
import { dirname } from "node:path";
import {
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteStatement,
} from "kysely";
import { LRUCache } from "lru-cache";
import { restIfBusy } from "../plumbing/time-slices.ts";
import { SetupError } from "../setup-error.ts";

/** What `node:sqlite` and libsql have in common. */
interface Connection {
  exec(sql: string): void;
  close(): void;
  prepare(sql: string): {
    columns(): unknown[];
    all(...parameters: unknown[]): unknown[];
    run(...parameters: unknown[]): ReturnType<SqliteStatement["run"]>;
  };
}

interface Driver {
  connect(file: string): Connection;
  /** libsql takes parameters as one array, and `node:sqlite` one by one. */
  bind(parameters: readonly unknown[]): readonly unknown[];
}

async function loadDriver(): Promise<Driver> {
  const builtIn = process.getBuiltinModule("node:sqlite");
  if (builtIn) return { connect: (file) => new builtIn.DatabaseSync(file) as Connection, bind: (values) => values };
  const { default: Libsql } = await import("libsql");
  return { connect: (file) => new Libsql(file) as Connection, bind: (values) => [values] };
}

/** One connection runs one transaction at a time, so the row locks that PostgreSQL needs are simply left out. */
class LockFreeCompiler extends SqliteQueryCompiler {
  protected override visitSelectModifier(): void {}
}

class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

class YieldingDriver extends SqliteDriver {
  /** No statement waits for the event loop, so a long line of them would keep timers and sockets from ever running. */
  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    await restIfBusy();
    return connection;
  }

  /** On a full disk SQLite rolls back by itself. Its complaint about a second rollback would hide the real error. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await super.rollbackTransaction(connection).catch((error: Error) => {
      if (!error.message.includes("no transaction is active")) throw error;
    });
  }
}

function dialectFor(database: SqliteDatabase): Dialect {
  return {
    createDriver: () => new YieldingDriver({ database }),
    createQueryCompiler: () => new LockFreeCompiler(),
    createAdapter: () => new TransactionalAdapter(),
    createIntrospector: (db) => new SqliteIntrospector(db),
  };
}

function withCachedStatements(connection: Connection, { bind }: Driver, close: () => void): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 300,
    maxSize: 500_000,
    sizeCalculation: (_, sql) => sql.length,
    memoMethod(sql) {
      const statement = connection.prepare(sql);
      const all = (parameters: readonly unknown[]) => statement.all(...bind(parameters));
      return {
        reader: statement.columns().length > 0,
        all,
        run: (parameters) => statement.run(...bind(parameters)),
        iterate: (parameters) => all(parameters).values(),
      };
    },
  });
  return { prepare: (sql) => statements.memo(sql), close };
}

/** Closing any handle on a file drops this process's locks on it, so a file that exists is never opened here. */
export function createOwnerOnly(file: string): boolean {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    closeSync(openSync(file, "wx", 0o600));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return false;
    throw error;
  }
}

/** A file that was restored or copied has whatever mode the copy gave it. SQLite gives its side files the same. */
function restrictToOwner(file: string): void {
  const stats = statSync(file);
  if (stats.isFile() && stats.uid === process.getuid?.()) chmodSync(file, stats.mode & 0o700);
}

/** Holds a lock that the system frees even after `kill -9`. It is on a side file, so backups can read the data. */
function lock(driver: Driver, file: string): () => void {
  const lockFile = `${realpathSync(file)}.lock`;
  createOwnerOnly(lockFile);
  const connection = driver.connect(lockFile);
  try {
    connection.exec("pragma busy_timeout = 500; pragma journal_mode = memory; begin exclusive");
  } catch (error) {
    connection.close();
    if (!(error instanceof Error && /locked|busy/i.test(error.message))) throw error;
    throw new SetupError(`Another Nudge is using ${file}. Stop it, or set DATABASE_URL to PostgreSQL to run several.`);
  }
  return () => {
    connection.exec("rollback");
    connection.close();
  };
}

/** Keeps every Nudge off the file without opening it, since it may be damaged. Returns the way to let go. */
export async function lockSqlite(file: string): Promise<() => void> {
  return lock(await loadDriver(), file);
}

/** Opens the file as its only writer, or as a reader beside a running bot. */
export async function sqliteDialect(file: string, access: "write" | "read"): Promise<Dialect> {
  const driver = await loadDriver();
  if (access === "write" && !createOwnerOnly(file)) restrictToOwner(file);
  const unlock = access === "write" ? lock(driver, file) : undefined;
  const connection = driver.connect(file);
  const close = () => {
    connection.close();
    unlock?.();
  };
  try {
    // A wait stops the whole process, so the bot is brief with a backup that keeps it from emptying the log.
    connection.exec(`pragma busy_timeout = ${access === "write" ? 500 : 5000}`);
    if (access === "write") {
      connection.exec("pragma synchronous = full; pragma foreign_keys = on; pragma secure_delete = on");
      // In KiB. The default of 2 MB is less than one batch of a burst touches.
      connection.exec("pragma cache_size = -16384");
    }
  } catch (error) {
    close();
    throw error;
  }
  return dialectFor(withCachedStatements(connection, driver, close));
}
