import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

const serverUrl = process.env.TEST_DATABASE_URL;

export const usesPostgres = Boolean(serverUrl);

/** A folder that is removed when the test ends. */
export async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "nudge-test-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function temporarySqlite() {
  return `sqlite:${join(await temporaryFolder(), "nudge.db")}`;
}

async function onServer(statement) {
  const { Client } = await import("pg");
  const client = new Client({ connectionString: serverUrl });
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** The URL of an empty database that lasts for the test: on `TEST_DATABASE_URL`'s server if set, otherwise SQLite. */
export async function temporaryDatabase() {
  if (!serverUrl) return temporarySqlite();
  const name = `nudge_test_${randomUUID().replaceAll("-", "")}`;
  await onServer(`create database ${name}`);
  onTestFinished(() => onServer(`drop database ${name} with (force)`));
  return Object.assign(new URL(serverUrl), { pathname: name }).href;
}
