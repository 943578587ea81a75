import { randomUUID } from "node:crypto";
import { seal } from "./rules.ts";

/**
 * A scripted reply is `{ content, ...options }`, with these options:
 * - `stop`: the stop reason. By default `tool_use` if there is a call, otherwise `end_turn`.
 * - `breaks`: `"cut"` (closes cleanly), `"reset"`, `"overloaded"` (an error event) or `"stall"`, after the last delta.
 * - `until`: a promise that holds the whole reply back. `finishAfter`: one that holds it after the last delta.
 * - `latencyMs`, `usage`, and `thinks: false` to leave out the empty thinking block that opens every reply.
 */
export const reply = (content, options = {}) => ({ content, ...options });

const newId = (prefix) => `${prefix}_${randomUUID().replaceAll("-", "")}`;

/** `sources` are the pages that it cites, each `{ url, title }`. */
export const text = (words, sources = []) => ({
  type: "text",
  text: words,
  citations: sources.length === 0 ? null : sources.map(citation),
});

const citation = ({ url, title = null }) => ({
  type: "web_search_result_location",
  url,
  title,
  cited_text: "An excerpt.",
  encrypted_index: seal(url),
});

/** A string as `input` is streamed as it is, so it can be broken or cut-off JSON. */
export const toolUse = (name, input = {}) => ({ type: "tool_use", name, input, caller: { type: "direct" } });

/** The call and its result, as two blocks to place in one reply or in two. `found` is pages, or an error code. */
export function webSearch(query, found) {
  const id = newId("srvtoolu");
  const caller = { type: "direct" };
  const result = (page) => ({ type: "web_search_result", page_age: null, ...page, encrypted_content: seal(page.url) });
  const content = Array.isArray(found)
    ? found.map(result)
    : { type: "web_search_tool_result_error", error_code: found };
  return [
    { type: "server_tool_use", id, name: "web_search", input: { query }, caller },
    { type: "web_search_tool_result", tool_use_id: id, content, caller },
  ];
}

export const says = (words, options = {}) => reply([text(words)], options);
export const calls = (name, input = {}, options = {}) => reply([toolUse(name, input)], options);

/** One reply that proposes these reminders and ends the turn. */
export const proposes = (...inputs) =>
  reply(inputs.map((input) => toolUse("set_reminder", { last_step: true, ...input })));

const ERROR_TYPES = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

/** An HTTP error. Its default header keeps the SDK's own retries from sleeping. */
export const fails = (status, message = "Scripted failure", headers = { "retry-after-ms": "1" }) => ({
  failure: { status, headers, error: { type: ERROR_TYPES[status] ?? "api_error", message } },
});

/** The blocks as they are sent: calls get their ids, and thinking its signature. */
export function finished({ content, thinks = true }, binding) {
  const opening = thinks && content.length > 0 ? [{ type: "thinking", thinking: "" }] : [];
  return [...opening, ...content].map((part) => {
    const block = { ...part };
    if (block.type === "tool_use") block.id ??= newId("toolu");
    if (block.type === "thinking") block.signature = binding.sign(block.thinking);
    binding.follow("assistant", block);
    return block;
  });
}
