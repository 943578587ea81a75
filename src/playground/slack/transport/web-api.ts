import type { IncomingMessage, ServerResponse } from "node:http";
import { type Call, type Fault, Faults } from "../faults.ts";
import { agentMethods } from "../methods/agent.ts";
import { chatMethods } from "../methods/chat.ts";
import { conversationMethods } from "../methods/conversations.ts";
import { existingFile, fileMethods } from "../methods/files.ts";
import { identityMethods } from "../methods/identity.ts";
import type { Method } from "../methods/method.ts";
import { streamMethods } from "../methods/streams.ts";
import { usergroupMethods } from "../methods/usergroups.ts";
import { viewMethods } from "../methods/views.ts";
import { APP_TOKEN, BOT_TOKEN } from "../model.ts";
import { Refusal, Violation } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";
import type { Responses } from "./responses.ts";

const METHODS = new Map<string, Method>(
  [
    agentMethods,
    chatMethods,
    conversationMethods,
    fileMethods,
    identityMethods,
    streamMethods,
    usergroupMethods,
    viewMethods,
  ].flatMap(Object.entries),
);
const JSON_FIELDS = new Set(["blocks", "chunks", "files", "metadata", "prompts", "view"]);

interface Answer {
  status?: number;
  type?: string;
  body: string | Uint8Array;
}

const json = (body: object, status?: number): Answer => ({ status, body: JSON.stringify(body) });

async function readArgs(request: IncomingMessage): Promise<Call["args"]> {
  const type = request.headers["content-type"] ?? "";
  const body = Buffer.concat(await request.toArray());
  if (type.includes("json")) return JSON.parse(body.toString());
  if (type.includes("multipart")) {
    const file = (await new Response(body, { headers: { "content-type": type } }).formData()).get("body");
    return { content: await new Response(file).arrayBuffer() };
  }
  const fields = [...new URLSearchParams(body.toString())];
  return Object.fromEntries(fields.map(([name, value]) => [name, JSON_FIELDS.has(name) ? JSON.parse(value) : value]));
}

/** Every HTTP request that an app makes to Slack. */
export class WebApi {
  readonly calls: Call[] = [];
  /** The app's own mistakes, such as blocks over a limit. */
  readonly violations: string[] = [];
  readonly faults = new Faults();
  readonly scopes: Set<string>;
  readonly #workspace: Workspace;
  readonly #responses: Responses;

  constructor(workspace: Workspace, responses: Responses, scopes: string[]) {
    this.#workspace = workspace;
    this.#responses = responses;
    this.scopes = new Set(scopes);
  }

  async handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, area = "", name = ""] = (request.url ?? "").split(/[/?]/);
    const method = area === "api" ? name : area.replace("files", "download");
    const call: Call = { method, args: await readArgs(request), at: this.#workspace.now() };
    const token = request.headers.authorization?.replace("Bearer ", "") ?? call.args.token;
    const run = () => this.#answer(call, () => this.#route(area, name, call.args, token), area === "api");
    this.calls.push(call);

    const fault: Fault = this.faults.for(call) ?? {};
    const early = fault.afterEffect ? run() : undefined;
    const fails = Boolean(fault.connection ?? fault.status ?? fault.error ?? fault.retryAfter);
    if (fails) call.error = fault.error ?? "fault";
    if (fault.until || fault.connection) this.#workspace.emit("change");
    await fault.until;
    if (fault.connection === "reset") request.socket.destroy();
    if (fault.connection) return;

    const failure = () =>
      fault.retryAfter
        ? json({ ok: false, error: "ratelimited" }, 429)
        : json({ ok: false, error: fault.error ?? "fatal_error" }, fault.status);
    const answer = fails ? failure() : (early ?? run());
    response.writeHead(answer.status ?? 200, {
      "content-type": answer.type ?? "application/json",
      "x-oauth-scopes": [...this.scopes].join(","),
      ...(fault.location ? { location: fault.location } : {}),
      ...(fault.retryAfter ? { "retry-after": `${fault.retryAfter}` } : {}),
    });
    response.end(answer.body);
    this.#workspace.emit("change");
  }

  #answer(call: Call, route: () => Answer, isApi: boolean): Answer {
    try {
      return route();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Violation) this.violations.push(`${call.method}: ${error.code}: ${error.message}`);
      call.error = error.code;
      return json({ ok: false, error: error.code }, isApi ? 200 : 404);
    }
  }

  #route(area: string, name: string, args: Call["args"], token: unknown): Answer {
    switch (area) {
      case "api":
        return json({ ok: true, ...this.#invoke(name, args, token) });
      case "response_url":
        this.#responses.receive(name, args);
        return json({ ok: true });
      case "upload":
        if (!(args.content instanceof ArrayBuffer)) throw new Violation("no_file_data");
        existingFile(this.#workspace, name).content = new Uint8Array(args.content);
        return { type: "text/plain", body: "OK" };
      case "files": {
        // Without access Slack answers 200, with its sign-in page.
        if (token !== BOT_TOKEN || !this.scopes.has("files:read"))
          return { type: "text/html", body: "<h1>Sign in</h1>" };
        const file = existingFile(this.#workspace, name);
        return { type: file.mimetype, body: file.content };
      }
      default:
        throw new Refusal("not_found");
    }
  }

  #invoke(name: string, args: Call["args"], token: unknown): object {
    const method = METHODS.get(name);
    if (!method) throw new Violation("unknown_method");
    if (!token) throw new Violation("not_authed");
    if (token !== BOT_TOKEN && token !== APP_TOKEN) throw new Refusal("invalid_auth");
    if ((token === APP_TOKEN) !== (name === "apps.connections.open")) throw new Violation("not_allowed_token_type");
    if (method.scope && !this.scopes.has(method.scope)) throw new Violation("missing_scope", method.scope);
    return method.run(this.#workspace, args);
  }
}
