import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inject, onTestFinished } from "vitest";
import { sqliteFile } from "../../src/db/store.ts";
import { createOnServer, usesPostgres } from "./template.ts";

export { usesPostgres };

/** A folder that is removed when the test ends. */
export async function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "nudge-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function temporarySqlite() {
  return `sqlite:${join(await temporaryFolder(), "nudge.db")}`;
}

async function temporaryPostgres(template) {
  const { url, drop } = await createOnServer(template);
  onTestFinished(drop);
  return url;
}

/** The URL of an empty database that lasts for the test: on `TEST_DATABASE_URL`'s server if set, otherwise SQLite. */
export const temporaryDatabase = () => (usesPostgres ? temporaryPostgres() : temporarySqlite());

/** The same, with today's tables and no rows. */
export async function migratedDatabase() {
  if (usesPostgres) return temporaryPostgres(inject("postgresTemplate"));
  const url = await temporarySqlite();
  copyFileSync(inject("sqliteTemplate"), sqliteFile(url));
  return url;
}
