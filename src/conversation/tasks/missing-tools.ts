import { tell } from "../../outbox/posts.ts";
import { oneLine } from "../../plumbing/text.ts";
import { markReceived } from "../../queue/inbox.ts";
import { usableInTask } from "../../tools/outside/task-tools.ts";
import type { ToolContext } from "../../tools/tool.ts";

/** A task that lacks a tool may stay silent, which its owner would take for "no news". It may also not need the tool. */
export async function tellOfMissingTools(context: ToolContext, text: string): Promise<void> {
  const { workspace, asker, place, task } = context;
  if (!task?.tools) return;
  const usable = usableInTask(context, place.channel);
  const tools = task.tools.filter((name) => !usable.includes(name)).join(", ");
  if (!tools) return;
  await workspace.store.transaction(async (tx) => {
    // The mark lasts a few days, so an hourly task doesn't say this every hour.
    if (!(await markReceived(tx, `lacks:${task.reminderId}:${tools}`))) return;
    await tell(tx, asker.person.id, { key: "task.lacksTools", values: { tools, task: oneLine(text, 200) } });
  });
}
