import Anthropic from "@anthropic-ai/sdk";
import { expect, onTestFinished, test } from "vitest";
import { calls, reply, ScriptedClaude, says, text, webSearch } from "../support/claude.ts";

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const call = { type: "tool_use", id: "toolu_1", name: "clock", input: {} };
const result = { type: "tool_result", tool_use_id: "toolu_1", content: "noon" };
const page = { url: "https://example.com/", title: "Example" };

async function openClaude() {
  const claude = await new ScriptedClaude().start();
  onTestFinished(() => claude.stop());
  const client = new Anthropic({ baseURL: claude.url, apiKey: claude.settings().ANTHROPIC_API_KEY, maxRetries: 0 });
  const ask = (messages, system = "Be brief.") =>
    client.messages.stream({ model: "claude-sonnet-5-6", max_tokens: 100, system, messages }).finalMessage();
  return { claude, ask };
}

test.each([
  ["without tool_result", [user("Hi"), assistant([call]), user("Well?")]],
  ["unexpected tool_use_id", [user([result])]],
  ["must come first", [user("Hi"), assistant([call]), user([text("Here"), result])]],
  ["only tool results", [user("Hi"), assistant([webSearch("news", [])[0]]), user("Well?")]],
  ["lone surrogate", [user("\ud83d")]],
  ["blank", [user(" ")]],
  ["prefill", [user("Hi"), assistant("Well,")]],
])("an invalid history is refused: %s", async (problem, messages) => {
  const { claude, ask } = await openClaude();
  await expect(ask(messages)).rejects.toThrow(problem);
  expect(claude.violations).toHaveLength(1);
});

test("a reply can be echoed back, until what came before its thinking changes", async () => {
  const { claude, ask } = await openClaude();
  claude.script(reply([...webSearch("news", [page]), text("All quiet.", [page])]), calls("clock"));
  const history = [user("News?"), assistant((await ask([user("News?")])).content), user("Time?")];
  expect((await ask(history)).content.at(-1)).toMatchObject({ name: "clock", input: {} });
  await expect(ask(history, "Be long.")).rejects.toThrow("bound to a different conversation");
});

test.each(["cut", "reset", "overloaded"])("a stream can break: %s", async (breaks) => {
  const { claude, ask } = await openClaude();
  claude.script(says("Half an ans", { breaks }));
  await expect(ask([user("Hi")])).rejects.toThrow();
  expect(claude.violations).toEqual([]);
});
