const pieces = (whole) => whole.match(/[\s\S]{1,24}/gu) ?? [];

function opened(block) {
  switch (block.type) {
    case "text":
      return [
        { type: "text", text: "", citations: block.citations && [] },
        ...(block.citations ?? []).map((citation) => ({ type: "citations_delta", citation })),
        ...pieces(block.text).map((text) => ({ type: "text_delta", text })),
      ];
    case "thinking":
      return [
        { type: "thinking", thinking: "", signature: "" },
        ...pieces(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking })),
        { type: "signature_delta", signature: block.signature },
      ];
    case "tool_use":
    case "server_tool_use": {
      // An empty input streams as no JSON at all.
      const json = typeof block.input === "string" ? block.input : JSON.stringify(block.input).replace(/^{}$/, "");
      const deltas = ["", ...pieces(json)].map((partial_json) => ({ type: "input_json_delta", partial_json }));
      return [{ ...block, input: {} }, ...deltas];
    }
    default:
      return [block];
  }
}

/** A message as stream events, in two parts: up to its last delta, and the rest. */
export function eventsOf(message) {
  const { content, stop_reason, stop_details, usage } = message;
  const start = {
    ...message,
    content: [],
    stop_reason: null,
    stop_details: null,
    usage: { ...usage, output_tokens: 1 },
  };
  const body = [{ type: "message_start", message: start }, { type: "ping" }];
  for (const [index, block] of content.entries()) {
    const [content_block, ...deltas] = opened(block);
    body.push({ type: "content_block_start", index, content_block });
    for (const delta of deltas) body.push({ type: "content_block_delta", index, delta });
    body.push({ type: "content_block_stop", index });
  }
  const lastStop = content.length > 0 ? [body.pop()] : [];
  const isCutCall = stop_reason === "max_tokens" && content.at(-1)?.type === "tool_use";
  const ending = [
    ...(isCutCall ? [] : lastStop),
    { type: "message_delta", delta: { stop_reason, stop_details, stop_sequence: null }, usage },
    { type: "message_stop" },
  ];
  return { body, ending };
}

export const sse = (events) => events.map((it) => `event: ${it.type}\ndata: ${JSON.stringify(it)}\n\n`).join("");
