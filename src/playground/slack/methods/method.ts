import { z } from "zod";
import { BOT_USER_ID, type Channel } from "../model.ts";
import { check, Refusal } from "../refusal.ts";
import type { Workspace } from "../workspace.ts";

export interface Method {
  scope?: string;
  run(workspace: Workspace, args: unknown): object;
}

export function method<Shape extends z.ZodRawShape>(
  scope: string | undefined,
  shape: Shape,
  run: (workspace: Workspace, args: z.infer<z.ZodObject<Shape>>) => object,
): Method {
  const schema = z.object(shape);
  return { scope, run: (workspace, args) => run(workspace, check(schema, args)) };
}

export const flag = z.stringbool().default(false);
export const optionalText = z.string().optional();

/** A private conversation that the bot isn't in looks the same as one that doesn't exist. */
export function visibleChannel(workspace: Workspace, id: string): Channel {
  const channel = workspace.users.has(id) ? workspace.dmWith(id) : workspace.channels.get(id);
  if (!channel || (channel.kind !== "channel" && !channel.members.has(BOT_USER_ID))) {
    throw new Refusal("channel_not_found");
  }
  return channel;
}

export function joinedChannel(workspace: Workspace, id: string): Channel {
  const channel = visibleChannel(workspace, id);
  if (!channel.members.has(BOT_USER_ID)) throw new Refusal("not_in_channel");
  return channel;
}

export function writableChannel(workspace: Workspace, id: string): Channel {
  const channel = joinedChannel(workspace, id);
  if (channel.archived) throw new Refusal("is_archived");
  if (channel.kind === "im" && [...channel.members].some((member) => workspace.users.get(member)?.deleted)) {
    throw new Refusal("user_disabled");
  }
  return channel;
}
