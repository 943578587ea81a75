import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { readEntry } from "../../src/tools/mcp/entry.ts";
import { McpServer } from "../../src/tools/mcp/server.ts";
import { SHORT_LIVED } from "../support/built.ts";
import { temporaryFolder } from "../support/database.ts";

const published = (name) => resolve(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
const node = (...args) => ({ command: process.execPath, args });

export const everything = node(...SHORT_LIVED, published("everything"), "stdio");

export async function memory() {
  return {
    ...node(...SHORT_LIVED, published("memory")),
    env: { MEMORY_FILE_PATH: join(await temporaryFolder(), "memory.jsonl") },
  };
}

/** An entry for unruly-server.js, and the calls that it has had. */
export async function unruly(...flags) {
  const file = join(await temporaryFolder(), "calls");
  const lines = () => (existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : []);
  return {
    entry: node(join(import.meta.dirname, "unruly-server.js"), file, ...flags),
    calls: () => lines().map((line) => JSON.parse(line)),
  };
}

/** server-everything over HTTP, on a free port unless given one. */
export async function everythingOverHttp(port = 0) {
  const args = ["--import", new URL("on-loopback.js", import.meta.url).href, published("everything"), "streamableHttp"];
  const child = spawn(process.execPath, [...SHORT_LIVED, ...args], {
    env: { PORT: `${port}` },
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  const exited = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && exited;
  onTestFinished(stop);
  const [address] = await once(child, "message");
  return { url: `http://127.0.0.1:${address.port}/mcp`, port: address.port, stop };
}

export async function configFile(content) {
  const file = join(await temporaryFolder(), "mcp.json");
  await writeFile(file, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return file;
}

/** One server named "it", started by Nudge's client without the rest of the bot. */
export async function connect(entry) {
  const logs = [];
  const server = new McpServer(readEntry("it", entry, {}), pino({}, { write: (line) => logs.push(JSON.parse(line)) }));
  onTestFinished(() => server.stop());
  await server.connect();
  const tool = (name) => server.tools.find(({ definition }) => definition.name === `it__${name}`);
  const call = (name, input = {}, signal = new AbortController().signal) => tool(name).call(input, { signal });
  return { server, logs, tool, call };
}

/** A PNG, in base64. */
export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
