import { z } from "zod";
import { threadKey } from "../model.ts";
import type { Workspace } from "../workspace.ts";
import { joinedChannel, method } from "./method.ts";

const thread = { channel_id: z.string(), thread_ts: z.string() };

function setStatus(workspace: Workspace, args: { channel_id: string; thread_ts: string }, status: string) {
  workspace.statuses.set(threadKey(joinedChannel(workspace, args.channel_id).id, args.thread_ts), status);
  return {};
}

export const agentMethods = {
  "agents.sessions.setStatus": method(
    "assistant:write",
    {
      ...thread,
      status: z.enum(["processing", "active", "suspended", "closed"]),
      title: z.string().max(200).optional(),
    },
    (workspace, args) => setStatus(workspace, args, args.status),
  ),

  "assistant.threads.setStatus": method("chat:write", { ...thread, status: z.string() }, (workspace, args) =>
    setStatus(workspace, args, args.status ? "processing" : "active"),
  ),

  "assistant.threads.setSuggestedPrompts": method(
    "assistant:write",
    { channel_id: z.string(), prompts: z.array(z.object({ title: z.string(), message: z.string() })).max(4) },
    (workspace, args) => {
      workspace.prompts.set(joinedChannel(workspace, args.channel_id).id, args.prompts);
      return {};
    },
  ),
};
