import type { z } from "zod";
import type { Action, CardAction } from "../actions/action.ts";
import type { Asker, Workspace } from "../actions/workspace.ts";
import { customTool, type Tool } from "../agent/tool.ts";
import type { Translator } from "../messages/translator.ts";
import type { Place } from "../place.ts";
import type { Inbound } from "../queue/inbox.ts";
import { asAction, asTool, type Defined, type Described } from "./define.ts";
import type { OutsideTool } from "./outside/outside-tool.ts";

export interface ToolContext {
  workspace: Workspace;
  asker: Asker;
  /** Puts words into the asker's language. */
  t: Translator;
  /** Where the answer goes. */
  place: Place;
  /** Set while a scheduled task runs: what its card allowed it. */
  task?: Inbound["task"];
  outsideTools?: OutsideTool[];
}

/** What a tool wants done. It happens in the transaction that stores the call, so history and effects always agree. */
export type Effect =
  /** Puts actions on this response's card, in the place of the open proposal that it `replaces`. */
  | { proposes: CardAction[]; replaces?: string }
  /** Applies an action at once. The model is told what that returns. */
  | { applies: Action; editedNote?: string };

export type NudgeTool = Tool<ToolContext, Effect>;

interface BuiltIn<Input extends z.ZodObject> extends Described<Input>, Pick<NudgeTool, "step"> {}

interface BuiltInTool<Input extends z.ZodObject = z.ZodObject> extends BuiltIn<Input> {
  run(input: z.output<Input>, context: ToolContext): Promise<unknown>;
}

/** Its change is to the database, so in place of `describe` and `execute` it names actions that have their own. */
interface BuiltInAction<Input extends z.ZodObject = z.ZodObject> extends BuiltIn<Input> {
  propose(input: z.output<Input>, context: ToolContext): Promise<CardAction | CardAction[]>;
}

export type BuiltInDefinition = Defined<"tool", BuiltInTool> | Defined<"action", BuiltInAction>;

// The package's two functions, typed for the context that Nudge's own tools get.
export const defineTool: <Input extends z.ZodObject>(spec: BuiltInTool<Input>) => Defined<"tool", BuiltInTool<Input>> =
  asTool;
export const defineAction: <Input extends z.ZodObject>(
  spec: BuiltInAction<Input>,
) => Defined<"action", BuiltInAction<Input>> = asAction;

export function builtInTool(spec: BuiltInDefinition): NudgeTool {
  return customTool<z.ZodObject, ToolContext, Effect>({
    ...spec,
    proposes: spec.defines === "action",
    async run(input, context) {
      if (spec.defines === "tool") return { result: await spec.run(input, context) };
      const { last_step, replaces } = input as { last_step?: boolean; replaces?: string };
      return { effect: { proposes: [await spec.propose(input, context)].flat(), replaces }, final: last_step };
    },
  });
}
