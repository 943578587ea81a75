import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { readConfig } from "../../src/app/config.ts";
import { exchange } from "../conversation/scene.ts";
import { fails, says } from "../support/claude.ts";
import { openWorld } from "../support/world.ts";
import { listen, runBuilt, saved } from "./scene.ts";

const SLACK = { SLACK_BOT_TOKEN: "xoxb-1", SLACK_APP_TOKEN: "xapp-1" };

/** A cloud's front door: it gives out Google's tokens, notes each request, and passes it on to the script. */
async function openCloud(claude) {
  const seen = [];
  const server = createServer(async (request, response) => {
    const send = (body) => response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body));
    const raw = await text(request);
    if (request.url === "/token") return send({ access_token: "google-token", expires_in: 3600 });
    if (/count.tokens/.test(request.url)) return send({ input_tokens: 1 });
    const { anthropic_version, ...body } = JSON.parse(raw);
    seen.push({
      path: request.url,
      headers: request.headers,
      body,
      hash: createHash("sha256").update(raw).digest("hex"),
    });
    const answer = await fetch(`${claude.url}/v1/messages`, {
      method: "POST",
      headers: { "x-api-key": claude.settings().ANTHROPIC_API_KEY },
      body: JSON.stringify({ ...body, model: "claude-sonnet-5-6" }),
    });
    response.writeHead(answer.status, { "content-type": answer.headers.get("content-type") }).end(await answer.text());
  });
  return { seen, url: `http://127.0.0.1:${await listen(server)}` };
}

const bedrock = (url) => ({
  NUDGE_PROVIDER: "bedrock",
  AWS_REGION: "eu-west-1",
  ANTHROPIC_BEDROCK_MANTLE_BASE_URL: url,
});

const SET_UPS = {
  "Anthropic, with a workspace": {
    settings: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_WORKSPACE_ID: "wrkspc_1" }),
    request: { headers: { "anthropic-workspace-id": "wrkspc_1" } },
  },
  "Bedrock, with an API key": {
    settings: (url) => ({ ...bedrock(url), AWS_BEARER_TOKEN_BEDROCK: "dummy" }),
    request: { headers: { authorization: "Bearer dummy" }, body: { model: "anthropic.claude-sonnet-5-6" } },
  },
  "Bedrock, with access keys": {
    settings: (url) => ({ ...bedrock(url), AWS_ACCESS_KEY_ID: "DUMMY", AWS_SECRET_ACCESS_KEY: "dummy" }),
    request: { headers: { authorization: expect.stringMatching(/Credential=DUMMY\/\d+\/eu-west-1\//) } },
  },
  "Vertex AI": {
    settings: async (url) => ({
      NUDGE_PROVIDER: "vertex",
      CLOUD_ML_REGION: "global",
      ANTHROPIC_VERTEX_PROJECT_ID: "acme",
      ANTHROPIC_VERTEX_BASE_URL: url,
      // The one kind of credentials that names its own sign-in address.
      GOOGLE_APPLICATION_CREDENTIALS: await saved(
        JSON.stringify({
          type: "external_account",
          audience: "dummy",
          subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
          token_url: `${url}/token`,
          credential_source: { file: await saved("dummy") },
        }),
      ),
    }),
    request: {
      path: "/projects/acme/locations/global/publishers/anthropic/models/claude-sonnet-5-6:streamRawPredict",
      headers: { authorization: "Bearer google-token" },
    },
  },
  Foundry: {
    settings: (url) => ({
      NUDGE_PROVIDER: "Foundry",
      ANTHROPIC_FOUNDRY_BASE_URL: url,
      ANTHROPIC_FOUNDRY_API_KEY: "dummy",
      NUDGE_MODEL: "our-deployment",
    }),
    request: { headers: { "x-api-key": "dummy" }, body: { model: "our-deployment" } },
  },
};

test.each(Object.keys(SET_UPS))("a reminder is set, and a large file sent whole, through %s", async (name) => {
  const world = await openWorld();
  const { url, seen } = await openCloud(world.claude);
  await world.restart({ env: await SET_UPS[name].settings(url) });
  await world.schedule({ content: "stretch", when: { add: "PT5M" } });

  expect(seen).toMatchObject([SET_UPS[name].request]);
  expect(seen[0].body.tools.some((tool) => tool.name === "web_search")).toBe(!name.startsWith("Bedrock"));
  expect(JSON.stringify(seen[0].headers).includes("sk-ant")).toBe(name.startsWith("Anthropic"));

  const content = Buffer.alloc(450_000, "%PDF-1.7 ");
  await exchange(world, "Was steht hier über 日本?", [says("A report.")], {
    files: [{ name: "report.pdf", mimetype: "application/pdf", content }],
  });
  const { body, headers, hash } = seen[1];
  expect(body.messages.at(-1).content.find(({ source }) => source).source.data).toBe(content.toString("base64"));
  expect(headers["x-amz-content-sha256"]).toBe(name.endsWith("access keys") ? hash : undefined);
});

test.each(["Bedrock, with access keys", "Vertex AI"])("the built doctor signs in to %s", async (name) => {
  const { url } = await openCloud();
  const { output } = await runBuilt(["doctor"], await SET_UPS[name].settings(url));
  expect(output).toMatch(/^ok +Model .* takes the credentials/m);
});

test.each([
  [{ NUDGE_PROVIDER: "azure" }, /^NUDGE_PROVIDER must be anthropic, bedrock, vertex or foundry\.$/],
  [{ NUDGE_PROVIDER: "bedrock" }, /^AWS_REGION is not set, and Amazon Bedrock needs it\.$/],
  [{ NUDGE_PROVIDER: "bedrock", AWS_DEFAULT_REGION: "eu-west-1", AWS_ACCESS_KEY_ID: "A" }, /^AWS_SECRET_ACCESS_KEY is/],
  [{ NUDGE_PROVIDER: "vertex" }, /^CLOUD_ML_REGION .*\nANTHROPIC_VERTEX_PROJECT_ID /],
  [{ NUDGE_PROVIDER: "foundry", ANTHROPIC_FOUNDRY_API_KEY: "key" }, /^ANTHROPIC_FOUNDRY_RESOURCE is not set/],
])("%j is refused by name", (settings, problem) => {
  expect(() => readConfig({ ...SLACK, ...settings })).toThrow(problem);
});

test("another provider's settings are not read, however wrong", () => {
  const config = readConfig({ ...SLACK, GOOGLE_APPLICATION_CREDENTIALS: "absent.json", AWS_REGION: "not a region" });
  expect(config).not.toHaveProperty("AWS_REGION");
});

function refusal(status, message, error_code) {
  const { failure } = fails(status, message);
  return { failure: { ...failure, error: { ...failure.error, details: error_code && { error_code } } } };
}

test("a fault of the account is never blamed on the person, and the log has its code and fix", async () => {
  const world = await openWorld();
  for (const [status, message, code, fix] of [
    [400, "anthropic-workspace-id is required", undefined, /ANTHROPIC_WORKSPACE_ID/],
    [400, "No.", "inference_geo_required", /inference_geo_required.*region/],
    [400, "No.", "cmek_key_disabled", /encryption key/],
    [400, "No.", "organization_on_hold", /administrator/],
    [429, "No.", "enforced_spend_limit_reached", /raise the limit/],
    [400, "The provided model identifier is invalid.", undefined, /NUDGE_MODEL/],
  ]) {
    world.claude.script(refusal(status, message, code));
    expect(await world.answer(world.berlin.mention(world.general, "Hello"))).toContain("whoever runs Nudge");
    expect(world.logs.findLast((line) => line.fix).fix).toMatch(fix);
    expect(world.logs.findLast((line) => line.msg === "model call failed").code).toBe(code);
  }
});

test("a fault that the API says will pass is tried again", async () => {
  const world = await openWorld();
  world.claude.script(refusal(400, "Not yet.", "cmek_key_unreachable"), says("Hello."));
  expect(await world.answer(world.berlin.mention(world.general, "Hello"))).toBe("Hello.");
});

test("an image that Bedrock would refuse is left out, and its limit is named", async () => {
  const world = await openWorld();
  const { url, seen } = await openCloud(world.claude);
  await world.restart({ env: SET_UPS["Bedrock, with an API key"].settings(url) });
  const photo = { name: "photo.png", mimetype: "image/png", content: new Uint8Array(4 * 1024 * 1024) };
  world.claude.script(says("I can't see it."));
  expect(await world.answer(world.berlin.write(world.berlin.dm, "What is this?", [photo]))).toContain("3.75 MB");
  expect(JSON.stringify(seen[0].body.messages)).not.toContain("base64");
});
