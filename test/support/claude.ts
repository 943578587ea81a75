import { EventEmitter, once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Binding, blocksOf } from "./claude/binding.ts";
import { eventsOf, sse } from "./claude/events.ts";
import { fails, finished } from "./claude/replies.ts";
import { problemsOf } from "./claude/rules.ts";

export { calls, fails, proposes, reply, says, text, toolUse, webSearch } from "./claude/replies.ts";

const API_KEY = "sk-ant-scripted";

/** Something to hold a reply or a Slack call on: pass `opened` as `until`, and call `open()` later. */
export function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** The tool results that a request ends with, each with its content parsed if it is JSON. */
export function resultsIn(request) {
  const results = blocksOf(request.messages.at(-1).content).filter((block) => block.type === "tool_result");
  return results.map((result) => {
    const content = blocksOf(result.content)
      .map((block) => block.text)
      .join("");
    return {
      isError: result.is_error ?? false,
      content,
      json: /^[[{]/.test(content) ? JSON.parse(content) : undefined,
    };
  });
}

function send(response, status, body, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

const refuse = (response, { failure }) =>
  send(response, failure.status, { type: "error", error: failure.error }, failure.headers);

/** A Messages API on loopback for the real SDK. It answers from a script, and refuses what the real one would. */
export class ScriptedClaude extends EventEmitter {
  url = "";
  requests = [];
  /** Invalid requests, and requests that the script had no reply for. */
  violations = [];
  /** Replies still to give. */
  pending = [];
  /** A reply, or a function from a request to one, for when the script has run out. */
  otherwise = undefined;
  /** How many requests the client hung up on. */
  abandoned = 0;
  #server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    this.#handle(request, response).catch((error) => {
      if (request.complete) this.violations.push(`The script threw: ${error.stack}`);
      refuse(response, fails(400));
    });
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  async stop() {
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }

  settings() {
    return { ANTHROPIC_BASE_URL: this.url, ANTHROPIC_API_KEY: API_KEY };
  }

  /** Queues replies, one for each request. Each may be a function of the request. */
  script(...replies) {
    this.pending.push(...replies);
  }

  get lastRequest() {
    return this.requests.at(-1);
  }

  async #handle(request, response) {
    const key = request.headers["x-api-key"] ?? request.headers.authorization?.replace("Bearer ", "");
    if (key !== API_KEY) return refuse(response, fails(401, "invalid x-api-key"));
    const path = new URL(request.url, this.url).pathname;
    if (path.startsWith("/v1/models/claude-")) {
      const id = path.split("/").at(-1);
      return send(response, 200, { type: "model", id, display_name: id, lifecycle: "active", capabilities: null });
    }
    if (path !== "/v1/messages") return refuse(response, fails(404, `Not found: ${path}`));

    const body = await json(request);
    const binding = new Binding(body);
    const [problem] = problemsOf(body, binding);
    const step = problem ? undefined : (this.pending.shift() ?? this.otherwise);
    this.requests.push(body);
    if (!step) this.violations.push(problem ?? `No scripted reply for ${JSON.stringify(body.messages.at(-1))}`);
    response.on("close", () => {
      if (!response.writableEnded) this.abandoned++;
      this.emit("change");
    });
    this.emit("change");
    if (!step) return refuse(response, fails(400, problem));

    const reply = typeof step === "function" ? await step(body) : step;
    await reply.until;
    if (reply.latencyMs) await sleep(reply.latencyMs);
    if (reply.failure) return refuse(response, reply);
    const message = messageOf(body, reply, finished(reply, binding));
    return body.stream ? stream(response, message, reply) : send(response, 200, message);
  }
}

function messageOf(request, reply, content) {
  const tokens = (value) => Math.ceil(JSON.stringify(value).length / 4);
  const stop_reason = reply.stop ?? (content.some((block) => block.type === "tool_use") ? "tool_use" : "end_turn");
  return {
    id: "msg_scripted",
    type: "message",
    role: "assistant",
    model: request.model,
    content,
    stop_reason,
    stop_sequence: null,
    stop_details: stop_reason === "refusal" ? { type: "refusal", category: null, explanation: null } : null,
    usage: {
      input_tokens: tokens(request),
      output_tokens: tokens(content),
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 0,
      ...reply.usage,
    },
  };
}

async function stream(response, message, { breaks, finishAfter }) {
  const { body, ending } = eventsOf(message);
  response.writeHead(200, { "content-type": "text/event-stream" });
  await new Promise((flushed) => response.write(sse(body), flushed));
  await finishAfter;
  if (!breaks) response.end(sse(ending));
  else if (breaks === "overloaded") response.end(sse([{ type: "error", error: fails(529).failure.error }]));
  else if (breaks === "cut") response.end();
  else if (breaks === "reset") response.destroy();
}
