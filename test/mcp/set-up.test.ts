import { readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runNudge } from "../playground/process.ts";
import { temporaryFolder } from "../support/database.ts";
import { everything, unruly } from "./servers.ts";

test("the guide shows the example as it is", async () => {
  const example = await readFile("examples/tickets.mjs", "utf8");
  const action = example.slice(example.indexOf("export const createTicket"));
  expect(await readFile("docs/adding-a-tool.md", "utf8")).toContain(action);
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
