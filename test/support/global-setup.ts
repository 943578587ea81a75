import { mkdtemp, rm, statfs } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { postgresTemplate, sqliteTemplate, usesPostgres } from "./template.ts";

const RAM_DISK = "/dev/shm";
/** A container's is 64 MB, which the browser and the tests would fill. */
const ROOM = 2 ** 30;

/** Each commit waits for the disk, so files are kept in memory where the system offers that. */
async function scratchParent() {
  const disk = await statfs(RAM_DISK).catch(() => undefined);
  return disk && disk.bavail * disk.bsize > ROOM ? RAM_DISK : tmpdir();
}

export async function setup(project) {
  console.log(
    usesPostgres
      ? "Running on PostgreSQL. Skipped: a full disk and a second process, which are tests of SQLite."
      : "Running on SQLite. Skipped: the tests of replicas and of PostgreSQL. Set TEST_DATABASE_URL to run them.",
  );
  const scratch = await mkdtemp(join(await scratchParent(), "nudge-tests-"));
  project.provide("sqliteTemplate", await sqliteTemplate(scratch));
  const onServer = usesPostgres ? await postgresTemplate() : undefined;
  project.provide("postgresTemplate", onServer?.name);
  process.env.TMPDIR = scratch;
  return async () => {
    await onServer?.drop();
    await rm(scratch, { recursive: true, force: true });
  };
}
