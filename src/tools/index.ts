import type { Config } from "../config.ts";
import * as builtIn from "./built-in.ts";
import type { NudgeTool } from "./tool.ts";
import { webSearch } from "./web-search.ts";

export function builtInTools(config: Config): NudgeTool[] {
  const search = config.NUDGE_WEB_SEARCH ? [webSearch(config.NUDGE_WEB_SEARCH_DOMAINS)] : [];
  return [...Object.values(builtIn), ...search];
}
