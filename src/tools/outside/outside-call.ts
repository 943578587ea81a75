import { z } from "zod";
import type { ExecutedKind } from "../../actions/action.ts";
import { InputError } from "../../messages/input-error.ts";
import { escapeText } from "../../messages/mrkdwn.ts";
import type { Person } from "../../people/directory.ts";
import { oneLine } from "../../plumbing/text.ts";
import type { ToolAsker } from "../define.ts";
import { refusalOf } from "./access.ts";
import type { OutsideTool, ToolInput } from "./outside-tool.ts";
import type { OutsideTools } from "./outside-tools.ts";

const callSchema = z.object({
  tool: z.string(),
  input: z.record(z.string(), z.unknown()),
  summary: z.string().optional(),
  channel: z.string(),
});

export type OutsideCallKind = ExecutedKind<
  z.output<typeof callSchema>,
  { tool: OutsideTool; input: ToolInput; channel: string }
>;

/** Loaded late, so that a bot with no outside tools never loads YAML. */
const showInput = async ({ input }: { input: ToolInput }) => (await import("./show-input.ts")).showInput(input);

export function askerFor({ id, name, zone }: Person, channel: string): ToolAsker {
  return { id, name, zone, channel };
}

/** A call to an outside tool, as an action that waits for Confirm. */
export function outsideCall(outside: OutsideTools): OutsideCallKind {
  return {
    name: "outside call",
    input: callSchema,
    words: {
      question: "outside.question",
      confirmed: "execution.running",
      creates: { question: "outside.questionMany", confirmed: "outside.confirmedMany", nothing: "outside.nothingRun" },
    },
    async prepare(_workspace, _asker, { tool, input, channel }) {
      return { tool: tool.definition.name, ...(await tool.check(input)), channel };
    },
    async authorize({ directory }, { user }, { tool, channel }) {
      const person = await directory.person(user);
      const access = outside.accessOf(tool);
      if (!person || !access) throw new InputError("outside.gone", { tool });
      const refusal = refusalOf(tool, access, person, channel);
      if (refusal) throw refusal;
    },
    async describe(_workspace, call, { t }) {
      const { tool, summary } = call;
      const lines = summary ? [t("outside.tool", { tool: escapeText(tool) })] : [];
      return { text: summary ?? tool, lines, notes: [], exact: await showInput(call) };
    },
    showInput,
    summarize: ({ tool, input }) => ({ tool, input: oneLine(JSON.stringify(input), 200) }),
    subjectOf: ({ tool }) => tool,
    async execute({ person, signal }, { tool: name, input, channel }) {
      const tool = await outside.find(name, signal);
      if (!tool) return { status: "failed", text: "The tool is not available now. Nothing was run." };
      return tool.call(input, { asker: askerFor(person, channel), signal });
    },
  };
}
