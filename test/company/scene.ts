import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { BUILT_NUDGE } from "../support/built.ts";
import { temporaryFolder } from "../support/database.ts";

export async function saved(content) {
  const file = join(await temporaryFolder(), "saved");
  await writeFile(file, content);
  return file;
}

/** Starts a server on loopback for the test, and returns its port. */
export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections?.();
    server.close();
  });
  return server.address().port;
}

/** Runs the built command with only these settings. */
export async function runBuilt(args, settings) {
  const { AWS_EC2_METADATA_DISABLED, METADATA_SERVER_DETECTION } = process.env;
  const cwd = await temporaryFolder();
  const env = { AWS_EC2_METADATA_DISABLED, METADATA_SERVER_DETECTION, HOME: cwd, ...settings };
  return new Promise((done) =>
    execFile(process.execPath, [...BUILT_NUDGE, ...args], { cwd, env }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, output: stdout + stderr }),
    ),
  );
}
