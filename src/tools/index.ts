import type { Log } from "../log.ts";
import type { Inbound } from "../queue/inbox.ts";
import * as builtIn from "./built-in.ts";
import { endTask } from "./end-task.ts";
import { offer } from "./outside/offer.ts";
import { type OutsideCallKind, outsideCall } from "./outside/outside-call.ts";
import type { OutsideTool } from "./outside/outside-tool.ts";
import {
  type OutsideOptions,
  type OutsideSettings,
  type OutsideTools,
  openOutsideTools,
} from "./outside/outside-tools.ts";
import { type BuiltInDefinition, builtInTool, type NudgeTool } from "./tool.ts";
import { webSearch } from "./web-search.ts";

export interface ToolSettings extends OutsideSettings {
  NUDGE_WEB_SEARCH: boolean;
  NUDGE_WEB_SEARCH_DOMAINS?: string[];
}

const DEFINITIONS: (BuiltInDefinition | NudgeTool)[] = Object.values(builtIn);
const TOOLS = DEFINITIONS.map((tool) => ("defines" in tool ? builtInTool(tool) : tool));

/** With no outside tool for a task to name, the field for that would only make the prompt longer. */
const SET_WITHOUT_TOOLS = builtInTool({
  ...builtIn.setReminder,
  input: builtIn.setReminder.input.omit({ tools: true }),
});

export function builtInTools(config: ToolSettings, hasApprovedTools = false): NudgeTool[] {
  const own = hasApprovedTools
    ? TOOLS
    : TOOLS.map((tool) => (tool.name === SET_WITHOUT_TOOLS.name ? SET_WITHOUT_TOOLS : tool));
  return [...own, ...(config.NUDGE_WEB_SEARCH ? [webSearch(config.NUDGE_WEB_SEARCH_DOMAINS)] : [])];
}

/** Everything that the model may call. */
export class Toolset {
  /** The kind of action that puts an outside tool's call on a card. */
  readonly kind: OutsideCallKind;

  static async open(config: ToolSettings, options: Omit<OutsideOptions, "builtInNames">): Promise<Toolset> {
    const builtInNames = [...Object.values(builtIn), endTask, webSearch(undefined)].map(({ name }) => name);
    const outside = await openOutsideTools(config, { ...options, builtInNames });
    return new Toolset(builtInTools(config, outside.hasApproved), outside, options.log);
  }

  private constructor(
    private readonly builtIn: NudgeTool[],
    readonly outside: OutsideTools,
    private readonly log: Log,
  ) {
    this.kind = outsideCall(outside);
  }

  /** The tools for one turn. They stay the same through it, even if a server joins meanwhile. */
  async forTurn(
    task?: Inbound["task"],
    signal = new AbortController().signal,
  ): Promise<{ tools: NudgeTool[]; outsideTools: OutsideTool[] }> {
    await this.outside.ready();
    // Nobody waits for a task, and one that is due at start-up would otherwise run without a slow server's tools.
    await Promise.all((task?.tools ?? []).map((name) => this.outside.find(name, signal)));
    const outsideTools = this.outside.all;
    const offered = outsideTools.map((tool) => offer(tool, this.kind, this.log));
    return { tools: [...this.builtIn, ...offered, ...(task?.endsItself ? [endTask] : [])], outsideTools };
  }
}
