import { DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from "kysely";
import { SetupError } from "../../setup-error.ts";
import type { Db } from "../tables.ts";
import { createTables } from "./001-tables.ts";
import { convertToActions } from "./002-actions/index.ts";
import { indexForRetention } from "./003-retention.ts";
import { splitHistory } from "./004-history.ts";
import { addUsageTables } from "./005-usage.ts";

export type Engine = "sqlite" | "postgres";

/** A released migration never changes. Add the next one at the end. */
export function migrationsFor(engine: Engine): Record<string, Migration> {
  return {
    "001-tables": { up: (db) => createTables(db, engine) },
    "002-actions": { up: (db) => convertToActions(db, engine) },
    "003-retention": { up: indexForRetention },
    "004-history": { up: splitHistory },
    "005-usage": { up: (db) => addUsageTables(db, engine) },
  };
}

async function appliedMigrations(db: Db): Promise<string[]> {
  const applied = sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)} order by name`;
  // A new database has no such table, and the migrator reports any other trouble.
  const { rows } = await applied.execute(db).catch(() => ({ rows: [] }));
  return rows.map(({ name }) => name);
}

/** Brings the schema up to date in one transaction, under a lock that replicas share. */
export async function migrate(db: Db, engine: Engine): Promise<void> {
  const migrations = migrationsFor(engine);
  // The migrator reads every column of every table, twice, before it finds that it has nothing to do.
  if ((await appliedMigrations(db)).join() === Object.keys(migrations).join()) return;
  const provider = { getMigrations: async () => migrations };
  const { error } = await new Migrator({ db, provider }).migrateToLatest();
  if (!error) return;
  if ((await appliedMigrations(db)).every((name) => name in migrations)) throw error;
  throw new SetupError("The database at DATABASE_URL is from a newer release of Nudge. Upgrade Nudge to open it.");
}
