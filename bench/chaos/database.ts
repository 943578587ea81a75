import { randomUUID } from "node:crypto";
import { join } from "node:path";
import pg from "pg";

async function onServer(serverUrl: string, statement: string): Promise<void> {
  const client = new pg.Client({ connectionString: serverUrl });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A database of the run's own, so that no real reminder can be delivered to the stand-in. */
export async function scratchDatabase(folder: string, serverUrl: string | undefined) {
  if (!serverUrl) return { url: `sqlite:${join(folder, "nudge.db")}`, drop: async () => {} };
  const name = `nudge_chaos_${randomUUID().replaceAll("-", "")}`;
  await onServer(serverUrl, `create database ${name}`);
  return {
    url: Object.assign(new URL(serverUrl), { pathname: name }).href,
    drop: () => onServer(serverUrl, `drop database ${name} with (force)`),
  };
}
