import { type Dialect, PostgresDialect } from "kysely";
import pg from "pg";
import { SECOND } from "../durations.ts";

export function postgresDialect(connectionString: string): Dialect {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    keepAlive: true,
    connectionTimeoutMillis: 5 * SECOND,
    query_timeout: 60 * SECOND,
    // A replica that freezes in a transaction must not keep its row locks.
    idle_in_transaction_session_timeout: 15 * SECOND,
  });
  // A lost connection fails its query and is replaced. Unheard, the same error would also end the process.
  const ignore = () => {};
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  return new PostgresDialect({ pool });
}
