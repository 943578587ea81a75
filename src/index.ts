export { z } from "zod";
export type { ActionSpec, CallContext, Defined, ToolAsker, ToolSpec } from "./tools/define.ts";
export { defineAction, defineTool } from "./tools/define.ts";
