import type { Config } from "../config.ts";
import { addDurationToDatetime } from "./add-duration-to-datetime.ts";
import { cancelReminder } from "./cancel-reminder.ts";
import { getCurrentDatetime } from "./get-current-datetime.ts";
import { listReminders } from "./list-reminders.ts";
import { setReminder } from "./set-reminder.ts";
import { textEditor } from "./text-editor.ts";
import type { NudgeTool } from "./tool.ts";
import { updateReminder } from "./update-reminder.ts";
import { webSearch } from "./web-search.ts";

export function builtInTools(config: Config): NudgeTool[] {
  return [
    getCurrentDatetime,
    addDurationToDatetime,
    setReminder,
    listReminders,
    updateReminder,
    cancelReminder,
    textEditor,
    ...(config.NUDGE_WEB_SEARCH ? [webSearch(config.NUDGE_WEB_SEARCH_DOMAINS)] : []),
  ];
}
