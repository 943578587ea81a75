import type { ContentBlockParam, MessageParam } from "@anthropic-ai/sdk/resources/messages";

export function blocksOf({ content }: MessageParam): ContentBlockParam[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : (content as ContentBlockParam[]);
}

/** While a server call has no result, the API accepts nothing after it but tool results. */
export function hasOpenServerCall(messages: MessageParam[]): boolean {
  const open = new Set<string>();
  for (const block of messages.flatMap(blocksOf)) {
    if (block.type === "server_tool_use") open.add(block.id);
    else if ("tool_use_id" in block) open.delete(block.tool_use_id);
  }
  return open.size > 0;
}

export function isThinking({ type }: ContentBlockParam): boolean {
  return type === "thinking" || type === "redacted_thinking";
}

/** Thinking is bound to the prompt and tools that it was made with. Without any, a history is valid behind others. */
export function withoutThinking(messages: MessageParam[]): MessageParam[] {
  return messages.map((message) =>
    message.role === "assistant" ? { ...message, content: blocksOf(message).filter((it) => !isThinking(it)) } : message,
  );
}

/** The ids of the calls whose results are not errors. */
export function acceptedCalls(blocks: ContentBlockParam[]): string[] {
  return blocks.flatMap((block) => (block.type === "tool_result" && !block.is_error ? block.tool_use_id : []));
}
