// Installs Nudge outside the checkout, from `npm pack` and from the last commit by git URL, and runs each copy.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import "../test/support/clean-environment.ts";
import { SlackStandIn } from "../src/playground/slack/stand-in.ts";
import { readManifest } from "../src/slack/manifest.ts";
import { calls, proposes, resultsIn, ScriptedClaude, says } from "../test/support/claude.ts";
import { isOpenCard, isReminder, words } from "../test/support/reading.ts";
import { waitFor } from "../test/support/waiting.ts";

const scratch = mkdtempSync(join(tmpdir(), "nudge-package-"));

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

const exampleIn = (folder) => join(folder, "node_modules/nudge-slack/examples/tickets.mjs");

async function checkServe(folder) {
  const slack = await new SlackStandIn({ manifest: readManifest() }).start();
  const claude = await new ScriptedClaude().start();
  const berlin = slack.addPerson("Berlin", "Europe/Berlin");
  const posted = (what, test) => waitFor(what, () => slack.workspace.messages.find(test));
  // A tools module may lie where it can't find the package by itself.
  const tools = join(scratch, "tickets.mjs");
  cpSync(exampleIn(folder), tools);
  writeFileSync(join(folder, ".env"), `NUDGE_TOOLS=${tools}\nTICKETS_FILE=mine.jsonl\n`);
  // Holidays need a file of the package that is found only by its path.
  const settings = { ...slack.settings(), ...claude.settings(), NUDGE_HOLIDAYS: "DE" };
  try {
    await withNudge(folder, ["serve"], settings, async () => {
      claude.script(proposes({ content: "stretch", when: { add: "PT2S" } }));
      const request = berlin.mention(slack.addChannel("general", [berlin]), "Could you get me to stretch shortly?");
      await berlin.click(await posted("the card", isOpenCard), "Confirm");
      const reminder = await posted("the reminder", isReminder);
      assert.equal(reminder.threadTs, request.ts);
      assert.match(reminder.text, /stretch/);

      claude.script(calls("create_ticket", { title: "Login fails" }), calls("find_tickets"), says("It is filed."));
      berlin.write(berlin.dm, "File a ticket that login fails");
      const card = await posted("the action's card", (it) => isOpenCard(it) && it.channel === berlin.dm.id);
      assert.match(words(card), /File the ticket “Login fails”.*priority: normal/s);
      await berlin.click(card, "Confirm");
      await posted("the answer", (message) => words(message) === "It is filed.");
      const filed = JSON.parse(readFileSync(join(folder, "mine.jsonl"), "utf8"));
      assert.deepEqual(resultsIn(claude.lastRequest)[0].json, [{ ...filed, title: "Login fails", owner: berlin.id }]);
    });
    assert.deepEqual([...slack.api.violations, ...claude.violations], []);
  } finally {
    await Promise.all([slack.stop(), claude.stop()]);
  }
}

const TYPED = `
import { type ToolAsker, defineAction, z } from "nudge-slack";
export const a = defineAction({ name: "a", description: "A.", input: z.object({ n: z.int() }), execute({ n }, { asker, signal }) {
  // @ts-expect-error
  n.toUpperCase();
  return [asker satisfies ToolAsker, signal.aborted];
} });
// @ts-expect-error
defineAction({ name: "a", description: "A.", input: z.object({}) });
`;

/** Checks the package's types against a tool that misuses them, and against its own example. */
function checkTypes(folder) {
  const tsc = (...args) =>
    execFileSync(
      process.execPath,
      [resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", ...args],
      { cwd: folder, stdio: "inherit" },
    );
  writeFileSync(join(folder, "typed.mts"), TYPED);
  tsc("--declaration", "typed.mts");
  cpSync(exampleIn(folder), join(folder, "tickets.mjs"));
  tsc("--allowJs", "--typeRoots", resolve("node_modules/@types"), "--types", "node", "--skipLibCheck", "tickets.mjs");
}

try {
  npm(".", "pack", "--pack-destination", scratch);
  const sources = { tarball: join(scratch, readdirSync(scratch)[0]), git: `git+${pathToFileURL(process.cwd())}` };
  for (const [name, source] of Object.entries(sources)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    npm(folder, "install", "--no-audit", "--no-fund", source);
    await checkPlayground(folder);
    await checkServe(folder);
    checkTypes(folder);
    console.log(
      `Installed from ${name}: the playground runs, serve delivers a reminder and runs a tool, and the types hold.`,
    );
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
