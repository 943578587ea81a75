// The migrations run once for the whole suite, into a database that each test copies.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { backUp } from "../../src/db/backup.ts";
import { openStore } from "../../src/db/store.ts";

const serverUrl = process.env.TEST_DATABASE_URL;

export const usesPostgres = Boolean(serverUrl);

async function onServer(statement) {
  const { Client } = await import("pg");
  const client = new Client({ connectionString: serverUrl });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A new database on `TEST_DATABASE_URL`'s server. */
export async function createOnServer(template = "default") {
  const name = `nudge_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`create database ${name} template ${template}`);
  const url = Object.assign(new URL(serverUrl), { pathname: name }).href;
  return { name, url, drop: () => onServer(`drop database ${name} with (force)`) };
}

export async function postgresTemplate() {
  const database = await createOnServer();
  await (await openStore(database.url, Date.now)).close();
  // A database with a session can't be copied, and PgBouncer keeps its sessions open.
  await onServer(`alter database ${database.name} allow_connections false`);
  await onServer(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${database.name}'`);
  return database;
}

/** Returns the file. */
export async function sqliteTemplate(folder) {
  const [migrated, template] = [join(folder, "migrated.db"), join(folder, "template.db")];
  await (await openStore(`sqlite:${migrated}`, Date.now)).close();
  // A backup is whole in one file.
  await backUp(migrated, template);
  return template;
}
