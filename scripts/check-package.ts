// Installs Nudge outside the checkout, from `npm pack` and from the last commit by git URL, and runs each copy.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import "../test/support/clean-environment.ts";
import { SlackStandIn } from "../src/playground/slack/stand-in.ts";
import { readManifest } from "../src/slack/manifest.ts";
import { proposes, ScriptedClaude } from "../test/support/claude.ts";
import { isOpenCard, isReminder } from "../test/support/reading.ts";
import { waitFor } from "../test/support/waiting.ts";

const npm = (cwd, ...args) =>
  execFileSync("npm", [...args, "--loglevel=error"], { cwd, stdio: ["ignore", "ignore", 2] });

/** Runs `npx nudge`, hands `use` its address once it listens, and stops it. */
async function withNudge(cwd, args, settings, use) {
  const env = { ...process.env, PORT: "0", ...settings };
  // `--no` keeps npx from fetching some other package of that name. npx passes no signal on, so its group gets it.
  const child = spawn("npx", ["--no", "--", "nudge", ...args], {
    cwd,
    env,
    detached: true,
    stdio: ["ignore", "pipe", 2],
  });
  const closed = once(child, "close");
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  try {
    const [url] = await waitFor("Nudge to listen", () => /http:\/\/127\.0\.0\.1:\d+/.exec(output));
    await use(url);
  } finally {
    if (child.exitCode === null) process.kill(-child.pid, "SIGTERM");
    await closed;
  }
}

async function checkPlayground(folder) {
  await withNudge(folder, [], {}, async (url) => {
    for (const path of ["/", "/main.js", "/main.css", "/icon.svg", "/healthz"]) {
      const response = await fetch(url + path);
      assert.equal(response.status, 200, `${path}: ${await response.text()}`);
    }
  });
}

async function checkMainJob(folder) {
  const slack = await new SlackStandIn({ manifest: readManifest() }).start();
  const claude = await new ScriptedClaude().start();
  const berlin = slack.addPerson("Berlin", "Europe/Berlin");
  const posted = (what, test) => waitFor(what, () => slack.workspace.messages.find(test));
  const settings = { ...slack.settings(), ...claude.settings() };
  try {
    await withNudge(folder, ["serve"], settings, async () => {
      claude.script(proposes({ content: "stretch", when: { add: "PT2S" } }));
      const request = berlin.mention(slack.addChannel("general", [berlin]), "Could you get me to stretch shortly?");
      await berlin.click(await posted("the card", isOpenCard), "Confirm");
      const reminder = await posted("the reminder", isReminder);
      assert.equal(reminder.threadTs, request.ts);
      assert.match(reminder.text, /stretch/);
    });
    assert.deepEqual([...slack.api.violations, ...claude.violations], []);
  } finally {
    await Promise.all([slack.stop(), claude.stop()]);
  }
}

const scratch = mkdtempSync(join(tmpdir(), "nudge-package-"));
try {
  npm(".", "pack", "--pack-destination", scratch);
  const sources = { tarball: join(scratch, readdirSync(scratch)[0]), git: `git+${pathToFileURL(process.cwd())}` };
  for (const [name, source] of Object.entries(sources)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    npm(folder, "install", "--no-audit", "--no-fund", source);
    await checkPlayground(folder);
    await checkMainJob(folder);
    console.log(`Installed from ${name}: the playground runs, and serve delivers a reminder.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
