import { z } from "zod";
import type { Channel, Message, User, View } from "./slack/model.ts";

const entry = z.union([z.string(), z.array(z.string())]);
const entries = z.record(z.string(), entry);
const message = z.object({ channel: z.string(), ts: z.string() });

/** What the page can ask for. */
export const requestSchema = z.object({
  user: z.string(),
  action: z.discriminatedUnion("type", [
    z.object({
      type: z.literal("write"),
      channel: z.string(),
      threadTs: z.string().optional(),
      text: z.string().max(40_000, "Slack allows 40,000 characters in a message."),
      files: z.array(z.object({ name: z.string(), mimetype: z.string(), base64: z.string() })),
    }),
    z.object({
      type: z.literal("use_control"),
      surface: z.union([message, z.enum(["home", "modal"])]),
      blockId: z.string(),
      actionId: z.string(),
      entry: entry.optional(),
      entries,
    }),
    z.object({ type: z.literal("submit_modal"), entries }),
    z.object({ type: z.literal("close_modal") }),
    z.object({ type: z.literal("open_tab"), tab: z.enum(["home", "messages"]) }),
    z.object({ type: z.literal("shortcut"), message }),
    z.object({ type: z.literal("stop"), message }),
    z.object({ type: z.literal("skip_to_next_reminder") }),
  ]),
});

export type Action = z.infer<typeof requestSchema>["action"];

export interface ShownMessage extends Omit<Message, "files" | "pinged"> {
  files: { id: string; name: string; size: number }[];
  pinged: string[];
}

export interface ShownPerson extends User {
  dm: string;
  home?: View;
  modal?: View;
}

interface ShownChannel extends Pick<Channel, "id" | "name" | "kind"> {
  members: string[];
}

/** The whole workspace. One developer plays everybody, so the page picks out what each person would see. */
export interface Snapshot {
  people: ShownPerson[];
  channels: ShownChannel[];
  messages: ShownMessage[];
  /** The keys of the threads in which the bot is working. */
  working: string[];
  clockOffset: number;
  nextDueAt?: number;
  /** Absent without an API key. */
  model?: string;
  createAppLink: string;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
  result?: string;
  isError?: boolean;
}
