import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { temporaryFolder } from "../support/database.ts";
import { waitFor } from "../support/waiting.ts";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));

export const chromiumPath = process.env.CHROMIUM_PATH ?? onPath.find(existsSync);

export const launchBrowser = () => chromium.launch({ executablePath: chromiumPath });

/** Runs the built command in a folder, with no setting but a port and those given. */
export function runNudge(folder, args = [], env = {}) {
  const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, env: { PORT: "0", ...env } });
  const run = { output: "", exited: once(child, "close"), stop: () => child.kill() && run.exited };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      run.output += chunk;
    });
  }
  onTestFinished(run.stop);
  return run;
}

export async function runPlayground({ folder, args, env } = {}) {
  const run = runNudge(folder ?? (await temporaryFolder()), args, env);
  const [url] = await waitFor(
    () => `the playground's address in: ${run.output}`,
    () => /http:\/\/127\.0\.0\.1:\d+/.exec(run.output),
  );
  return Object.assign(run, { url });
}

/** Opens the page, and fails the test if it throws or asks another host for anything. */
export async function openPage(browser, url, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  page.setDefaultTimeout(15_000);
  await page.goto(url);
  return page;
}
