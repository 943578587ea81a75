import { once } from "node:events";
import { createServer } from "node:http";
import { WebClient } from "@slack/web-api";
import { expect, onTestFinished, test } from "vitest";
import { toPostError } from "../../src/slack/api/errors.ts";
import { lightFetch } from "../../src/slack/api/light-fetch.ts";

async function callAnswered(answer, timeout = 10_000) {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const client = new WebClient("xoxb-dummy", {
    slackApiUrl: `http://127.0.0.1:${server.address().port}/`,
    fetch: lightFetch(timeout),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logLevel: "error",
  });
  return { result: await client.auth.test().catch(toPostError), paths };
}

test("an answer is read whole, with its headers, though a character is split between two parts", async () => {
  const bytes = Buffer.from(JSON.stringify({ ok: true, team: "提醒" }));
  const { result } = await callAnswered((response) => {
    response.writeHead(200, { "X-OAuth-Scopes": "chat:write, im:read" });
    response.write(bytes.subarray(0, -4), () => response.end(bytes.subarray(-4)));
  });
  expect(result).toMatchObject({ team: "提醒", response_metadata: { scopes: ["chat:write", "im:read"] } });
});

test.each([
  ["never begins", () => {}],
  ["stops halfway", (response) => response.write('{"ok":')],
])("an answer that %s is given up, as one that may have worked", async (_, answer) => {
  expect((await callAnswered(answer, 50)).result).toMatchObject({ kind: "unknown", code: "no_answer" });
});

test("the token is not sent on after a redirect", async () => {
  const { result, paths } = await callAnswered((response) => response.writeHead(307, { location: "/other" }).end());
  expect(result).toMatchObject({ code: "http_307" });
  expect(paths).toEqual(["/auth.test"]);
});
