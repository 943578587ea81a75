import type { Step } from "../agent/tool.ts";
import type { Place } from "../place.ts";
import type { SharedFile } from "../queue/inbox.ts";

export interface EarlierMessage {
  author: string;
  text: string;
}

/** The part of a thread between two timestamps. */
export interface Unread {
  after: string;
  before?: string;
  /** Picks among people's messages. Without it, all are read. */
  only?(message: { ts: string; user?: string }): Promise<boolean>;
  /** Includes the bot's own posts, for a model that has no history of them. */
  withOwn: boolean;
}

/** How far an answer has got. `text` only ever grows. */
export interface Progress {
  text: string;
  steps: (Step & { id: string; status: "in_progress" | "complete" | "error" })[];
}

/** A best-effort look at an answer while it is written. It never throws, and nothing waits for it. */
export interface Preview {
  /** `progress` is called only when Slack's limits allow another update. */
  show(progress: () => Progress): void;
  end(): void;
}

/** What a turn needs from Slack, besides the outbox. */
export interface Chat {
  /** A message as the model should read it: unescaped, with names beside ids, and without the bot's own mention. */
  readable(text: string): Promise<string>;
  /** Of many messages, only the first and the latest. */
  earlierMessages(place: Place, range: Unread): Promise<EarlierMessage[]>;
  /** Those of the files that were shared in this thread, or lately in this DM. */
  findFiles(place: Place, ids: string[]): Promise<SharedFile[]>;
  /** Fills in what Slack left out of the event. */
  describeFile(file: SharedFile): Promise<SharedFile>;
  /** Undefined if the file is larger than `maxBytes`. */
  download(file: SharedFile, maxBytes: number, signal: AbortSignal): Promise<Buffer | undefined>;
  /** Shows that the bot is working, until the returned function is called. */
  showWorking(place: Place, user: string): () => void;
  /** Nothing is shown until `onPosted` resolves with true. */
  openPreview(place: Place, user: string, onPosted: (ts: string) => Promise<boolean>): Preview;
}
