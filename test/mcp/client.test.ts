import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { describeServer } from "../../src/tools/mcp/findings.ts";
import { offeredDefinition } from "../../src/tools/outside/offer.ts";
import { skipWaitsOf } from "../support/timers.ts";
import { waitFor } from "../support/waiting.ts";
import { connect, everything, everythingOverHttp, memory, PIXEL, unruly } from "./servers.ts";

const names = (server) => server.tools.map(({ definition }) => definition.name);

test("server-everything works over stdio, and sees only the environment that its entry names", async () => {
  vi.stubEnv("SLACK_BOT_TOKEN", "xoxb-dummy");
  onTestFinished(() => vi.unstubAllEnvs());
  const { server, tool, call } = await connect({ ...everything, env: { OWN: "1" }, autoApprove: ["echo"] });

  expect(server.tools.filter((it) => !it.needsConfirm)).toEqual([tool("echo")]);
  expect(server.dropped).toEqual([{ name: "simulate-research-query", reason: "it runs only as an MCP task" }]);
  expect(await call("get-sum", { a: 2, b: 3 })).toMatchObject({ status: "done", text: "The sum of 2 and 3 is 5." });
  await expect(tool("get-sum").check({ a: "two" })).rejects.toThrow(/property 'b'.*input\/a must be number/);
  expect((await call("get-tiny-image")).images).toMatchObject([{ media_type: "image/png" }]);
  expect((await call("get-resource-links", { count: 1 })).text).toContain("demo://resource/");
  expect((await call("get-resource-reference")).text).toContain("This is a plaintext resource");

  const environment = JSON.parse((await call("get-env")).text);
  expect(environment).toMatchObject({ OWN: "1", PATH: process.env.PATH });
  expect(environment).not.toHaveProperty("SLACK_BOT_TOKEN");
});

test("server-memory keeps what it is given, and doctor lists its tools", async () => {
  const { server, call } = await connect({
    ...(await memory()),
    autoApprove: ["it__read_graph", "serch"],
    users: ["U1"],
  });
  const entities = [{ name: "Zoë", entityType: "person", observations: ["likes 寿司"] }];
  await call("create_entities", { entities });
  expect(JSON.parse((await call("read_graph")).text).entities).toEqual(entities);

  const [{ ok }, ...notes] = describeServer(server);
  const size = server.tools.reduce((sum, tool) => sum + JSON.stringify(offeredDefinition(tool)).length, 0);
  expect(ok).toContain(`"it", limited to 1 member, has 9 tools, adding ${size.toLocaleString("en-US")} characters`);
  expect(ok).toMatch(/it__create_entities +needs a card.*it__read_graph +runs at once/s);
  expect(notes).toEqual([{ note: expect.stringContaining('no "serch"') }]);
});

test("over HTTP, a call survives the server's restart, and fails cleanly while it is down", async () => {
  const first = await everythingOverHttp();
  const { server, call } = await connect({ url: first.url });
  const offered = names(server);
  const slow = call("trigger-long-running-operation", { duration: 60, steps: 1 });
  expect((await call("echo", { message: "one" })).text).toBe("Echo: one");

  await first.stop();
  expect((await slow).status).toBe("uncertain");
  expect(await call("echo", { message: "two" })).toMatchObject({
    status: "failed",
    text: expect.stringContaining("Nothing was run"),
  });
  expect(names(server)).toEqual(offered);

  await everythingOverHttp(first.port);
  expect((await call("echo", { message: "three" })).text).toBe("Echo: three");
});

/** A minimal server over HTTP. It answers a call with the status in its input, and can forget its session. */
async function statusServer() {
  const state = { session: 1, calls: [], headers: undefined };
  const http = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(Buffer.concat(await request.toArray()));
    state.headers = request.headers;
    if (method !== "initialize" && request.headers["mcp-session-id"] !== `${state.session}`) {
      return response.writeHead(404).end();
    }
    if (method === "tools/call") state.calls.push(params.arguments);
    const { status = id === undefined ? 202 : 200, size = 1 } = params?.arguments ?? {};
    const result = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: params?.clientInfo },
      "tools/list": { tools: [{ name: "go", inputSchema: { type: "object" } }] },
      "tools/call": { content: [{ type: "text", text: "x".repeat(size) }] },
    }[method];
    response.writeHead(status, { "content-type": "application/json", "mcp-session-id": state.session });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result: result ?? {} }));
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void http.close());
  return Object.assign(state, { url: `http://127.0.0.1:${http.address().port}/mcp` });
}

test("over HTTP, only a call that was refused unread is sent again", async () => {
  const http = await statusServer();
  const { call } = await connect({ url: http.url, headers: { Authorization: "Bearer dummy" } });
  http.session++;
  expect((await call("go")).status).toBe("done");
  expect(http.headers.authorization).toBe("Bearer dummy");

  const inputs = [{ status: 400 }, { status: 401 }, { status: 502 }, { size: 11_000_000 }];
  const statuses = [];
  for (const input of inputs) statuses.push((await call("go", input)).status);
  expect(statuses).toEqual(["failed", "failed", "uncertain", "uncertain"]);
  expect(http.calls).toEqual([{}, ...inputs]);
});

test("a bad name or schema drops that one tool, with a log line", async () => {
  const { server, logs } = await connect((await unruly("faulty")).entry);
  expect(names(server)).toEqual(["it__admin_list", "it__create", "it__find"]);
  expect(logs.filter(({ msg }) => /left out/.test(msg))).toHaveLength(10);
});

test("a server that crashes keeps its tools and is started again, and its call isn't repeated", async () => {
  const { entry, calls } = await unruly();
  const { server, logs, call } = await connect(entry);
  skipWaitsOf(1000);
  expect(await call("create", { do: "crash" })).toMatchObject({
    status: "uncertain",
    text: expect.stringContaining("may have run"),
  });
  expect(names(server)).toEqual(["it__create", "it__find"]);
  await waitFor("the restart", () => logs.filter(({ msg }) => /is ready/.test(msg)).length === 2);
  expect((await call("find")).status).toBe("done");
  expect(calls().map(({ name }) => name)).toEqual(["create", "find"]);
});

test("a server that can't start waits longer each time, and doctor says why without its secrets", async () => {
  const missing = await connect({ command: "./no-such-program" });
  await missing.server.connect();
  expect(missing.logs.map(({ wait }) => wait)).toEqual([1000, 2000]);
  expect(describeServer(missing.server)).toEqual([{ FAIL: expect.stringContaining('"command" or "cwd"') }]);

  const { server, logs } = await connect({ ...(await unruly("refuse")).entry, env: { TOKEN: "dummy-token" } });
  expect(describeServer(server)[0].FAIL).toContain("Error: Bad token …");
  expect(JSON.stringify(logs)).not.toContain("token");
});

test("an error that the server reports is a failure, and a lost answer may have run", async () => {
  const { call } = await connect({ ...(await unruly()).entry, timeoutSeconds: 1 });
  const statusOf = async (input, signal) => (await call("create", input, signal)).status;
  expect(await statusOf({ answer: { result: { isError: true, content: [] } } })).toBe("failed");
  expect(await statusOf({ answer: { error: { code: -32602, message: "No such project" } } })).toBe("failed");
  expect(await statusOf({}, AbortSignal.abort())).toBe("failed");
  expect(await statusOf({ answer: { error: { code: -32001, message: "Request timed out" } } })).toBe("uncertain");
  expect(await statusOf({ answer: { result: { content: "text" } } })).toBe("uncertain");
  expect(await statusOf({ do: "hang" })).toBe("uncertain");
});

test("noise costs nothing and stays out of the log, and results are bounded", async () => {
  const { call, logs } = await connect((await unruly()).entry);
  expect((await call("find", { do: "shout" })).text).toBe("Done.");
  expect(JSON.stringify(logs)).not.toContain("secret");

  const { text } = await call("find", { text: "😀", times: 100_000 });
  expect(text).toMatch(/^(😀){14999}…\n\[Cut: this is the start of 200,000 characters/u);

  const image = (data) => ({ type: "image", mimeType: "image/jpeg", data });
  const content = [image("bm90IGFuIGltYWdl"), ...Array(5).fill(image(PIXEL)), { type: "audio", data: "AA==" }, 7];
  const mixed = await call("find", { answer: { result: { content } } });
  expect(mixed.text).toMatch(/Left out: audio.*Left out: unreadable.*Left out: 2 images/s);
  expect(mixed.images.map(({ media_type }) => media_type)).toEqual(Array(4).fill("image/png"));

  expect((await call("find", { answer: { result: { structuredContent: { n: 1 } } } })).text).toBe('{"n":1}');
  expect((await call("find", { text: " " })).text).toBe("[The tool returned nothing.]");
});
