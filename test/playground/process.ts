import { spawn } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";
import { BUILT_NUDGE } from "../support/built.ts";
import { temporaryFolder } from "../support/database.ts";
import { waitFor } from "../support/waiting.ts";

/** Runs the built command in a folder, with no setting but a port and those given. `atEnd` is told how to stop it. */
export function runNudge(folder, args = [], env = {}, atEnd = onTestFinished) {
  const child = spawn(process.execPath, [...BUILT_NUDGE, ...args], { cwd: folder, env: { PORT: "0", ...env } });
  const run = { output: "", exited: once(child, "close"), stop: () => child.kill() && run.exited };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      run.output += chunk;
    });
  }
  atEnd(run.stop);
  return run;
}

export async function runPlayground({ folder, args, env, atEnd } = {}) {
  const run = runNudge(folder ?? (await temporaryFolder()), args, env, atEnd);
  const [url] = await waitFor(
    () => `the playground's address in: ${run.output}`,
    () => /http:\/\/127\.0\.0\.1:\d+/.exec(run.output),
  );
  return Object.assign(run, { url });
}
