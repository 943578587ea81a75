import type { ReminderSpec } from "../../reminders/spec.ts";
import { ToolError } from "../../tool-error.ts";
import type { ToolContext } from "../tool.ts";
import { refusalOf } from "./access.ts";

/** Their names must all fit on the card. */
const MOST_CHARACTERS = 1500;

interface Wanted {
  options?: string[];
  tools?: string[];
  channel?: string;
  private?: boolean;
}

/** What a new task may do unwatched. Its card shows this, and nothing is added to it later. */
export function taskFrom(wanted: Wanted, context: ToolContext): ReminderSpec["task"] {
  const endsItself = wanted.options?.includes("ends_itself") || undefined;
  if (wanted.options?.includes("task")) return { tools: chooseTools(wanted, context), endsItself };
  if (endsItself || wanted.tools?.length) throw new ToolError("`tools` and ends_itself need the option task.");
  return undefined;
}

/** The outside tools that need no card, and that a task's owner may use in this channel. */
export function usableInTask({ outsideTools = [], asker }: ToolContext, channel: string): string[] {
  return outsideTools.flatMap(({ definition: { name }, access, needsConfirm }) =>
    needsConfirm || refusalOf(name, access, asker.person, channel) ? [] : name,
  );
}

/** Those that it names, or else all that it could use where it will run. */
function chooseTools(wanted: Wanted, context: ToolContext) {
  const { outsideTools, asker, place } = context;
  const usable = usableInTask(context, wanted.private ? asker.person.id : (wanted.channel ?? place.channel));
  if (wanted.tools?.some((name) => !usable.includes(name))) {
    throw new ToolError(
      `\`tools\` may name only these: ${usable.join(", ") || "none"}. Built-in tools need no naming.`,
    );
  }
  const chosen = usable.filter((name) => wanted.tools?.includes(name) ?? true);
  if (chosen.join(", ").length > MOST_CHARACTERS) {
    throw new ToolError("A card can't list so many tools. Name the few that the task needs in `tools`.");
  }
  return outsideTools?.some(({ needsConfirm }) => !needsConfirm) ? chosen : undefined;
}
