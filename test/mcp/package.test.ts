import { execFile } from "node:child_process";
import { cp, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { SlackStandIn } from "../../src/playground/slack/stand-in.ts";
import { readManifest } from "../../src/slack/manifest.ts";
import { runNudge } from "../playground/process.ts";
import { SHORT_LIVED } from "../support/built.ts";
import { calls, resultsIn, ScriptedClaude, says } from "../support/claude.ts";
import { temporaryFolder } from "../support/database.ts";
import { isOpenCard, words } from "../support/reading.ts";
import { waitFor } from "../support/waiting.ts";
import { everything, unruly } from "./servers.ts";

const run = (command, args, cwd) =>
  promisify(execFile)(command, args, { cwd }).catch((error) => expect.fail(error.stdout || error.message));

/** A project that has what `npm pack` packs, and the package's runtime dependencies, and nothing else. */
async function installPacked() {
  const [source, project] = [await temporaryFolder(), await temporaryFolder()];
  // Without its scripts, which would rebuild dist/ under the other tests.
  const { scripts: _, ...manifest } = JSON.parse(await readFile("package.json", "utf8"));
  await writeFile(join(source, "package.json"), JSON.stringify(manifest));
  for (const path of manifest.files) await cp(path, join(source, path), { recursive: true });
  const tarball = (await run("npm", ["pack", "--offline", "--silent"], source)).stdout.trim();

  const installed = join(project, "node_modules/nudge-slack");
  await mkdir(installed, { recursive: true });
  await run("tar", ["-xzf", join(source, tarball), "--strip-components=1"], installed);
  for (const name of Object.keys(manifest.dependencies)) {
    await symlink(resolve("node_modules", name), join(project, "node_modules", name), "junction");
  }
  return { project, installed };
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

test("the packed package types the example, and runs it from outside the install", { timeout: 60_000 }, async () => {
  const { project, installed } = await installPacked();
  const example = await readFile(join(installed, "examples/tickets.mjs"), "utf8");
  expect(await readFile("docs/adding-a-tool.md", "utf8")).toContain(
    example.slice(example.indexOf("export const createTicket")),
  );
  await writeFile(join(project, "tickets.mjs"), example);
  await writeFile(join(project, "typed.mts"), TYPED);
  const tsc = [resolve("node_modules/typescript/bin/tsc"), "--noEmit", "--strict", "--module", "nodenext"];
  const nodeTypes = ["--allowJs", "--typeRoots", resolve("node_modules/@types"), "--types", "node", "--skipLibCheck"];
  await run(process.execPath, [...tsc, "--declaration", "typed.mts"], project);
  await run(process.execPath, [...tsc, ...nodeTypes, "tickets.mjs"], project);

  const slack = await new SlackStandIn({ manifest: readManifest() }).start();
  const claude = await new ScriptedClaude().start();
  const elsewhere = await temporaryFolder();
  await writeFile(join(elsewhere, "tickets.mjs"), example);
  await writeFile(join(elsewhere, ".env"), "NUDGE_TOOLS=tickets.mjs\nTICKETS_FILE=mine.jsonl\n");
  // Holidays need a file of the package that is found only by its path.
  const env = { ...slack.settings(), ...claude.settings(), PORT: "0", NUDGE_HOLIDAYS: "DE" };
  const bot = execFile(process.execPath, [...SHORT_LIVED, join(installed, "dist/main.js"), "serve"], {
    cwd: elsewhere,
    env,
  });
  onTestFinished(async () => {
    bot.kill("SIGKILL");
    await Promise.all([slack.stop(), claude.stop()]);
  });
  await waitFor("the bot", () => slack.delivery.sockets.length > 0);

  const berlin = slack.addPerson("Berlin", "Europe/Berlin");
  claude.script(calls("create_ticket", { title: "Login fails" }), calls("find_tickets"), says("It is filed."));
  berlin.write(berlin.dm, "File a ticket that login fails");
  const card = await waitFor("the card", () => slack.workspace.messages.find(isOpenCard));
  expect(words(card)).toMatch(/File the ticket “Login fails”.*priority: normal/s);
  await berlin.click(card, "Confirm");
  await waitFor("the answer", () => slack.workspace.messages.some((message) => words(message) === "It is filed."));
  const filed = JSON.parse(await readFile(join(elsewhere, "mine.jsonl"), "utf8"));
  expect(resultsIn(claude.lastRequest)[0].json).toEqual([{ ...filed, title: "Login fails", owner: berlin.id }]);
  expect([...slack.api.violations, ...claude.violations]).toEqual([]);
});

async function runWith(files, command, env) {
  const folder = await temporaryFolder();
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
  const nudge = runNudge(folder, [command], env);
  const [code] = await nudge.exited;
  return { code, output: nudge.output };
}

test("doctor lists every source of tools, and fails for a server that can't start", async () => {
  const mcpServers = { it: { ...everything, autoApprove: ["echo"] }, broken: (await unruly("refuse")).entry };
  const env = { NUDGE_MCP_CONFIG: "mcp.json", NUDGE_TOOLS: resolve("examples/tickets.mjs") };
  const { output } = await runWith({ "mcp.json": JSON.stringify({ mcpServers }) }, "doctor", env);
  expect(output).toMatch(/ok +Tools +NUDGE_TOOLS has 2 tools, adding [\d,]+ characters to every request/);
  expect(output).toMatch(/create_ticket +needs a card.*"it" has \d+ tools.*it__echo +runs at once/s);
  expect(output).toMatch(/FAIL +Tools +The server "broken" stopped/);
});

test.each([
  ["NUDGE_MCP_CONFIG", '{"mcpServers": {"wiki": {}}}', 'The server "wiki" needs a "command"'],
  ["NUDGE_TOOLS", 'import "no-such-package";', "Can't load file.mjs"],
])("a bad %s stops start-up, with the cause and no stack", async (setting, content, cause) => {
  const slack = { SLACK_BOT_TOKEN: "xoxb-dummy", SLACK_SIGNING_SECRET: "dummy", SLACK_API_URL: "http://127.0.0.1:1" };
  const { code, output } = await runWith({ "file.mjs": content }, "serve", { ...slack, [setting]: "file.mjs" });
  expect(code).toBe(1);
  expect(output).toContain(`${setting}: ${cause}`);
  expect(output).not.toMatch(/^\s+at /m);
});
