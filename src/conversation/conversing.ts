import type { Claude } from "../agent/claude.ts";
import type { Config } from "../config.ts";
import type { Log } from "../log.ts";
import type { Metrics } from "../metrics.ts";
import type { Services } from "../reminders/services.ts";
import type { NudgeTool } from "../tools/tool.ts";
import type { Chat } from "./chat.ts";

/** What it takes to hold a conversation. */
export interface Conversing {
  config: Config;
  services: Services;
  chat: Chat;
  /** Unset without an API key. */
  claude: Claude | undefined;
  tools: NudgeTool[];
  log: Log;
  metrics: Metrics;
}
