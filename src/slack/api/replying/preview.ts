import { isDeepStrictEqual } from "node:util";
import type { AnyChunk, TaskUpdateChunk } from "@slack/types";
import type { WebClient } from "@slack/web-api";
import type { Preview, Progress } from "../../../conversation/chat.ts";
import { PART, splitAnswer } from "../../../conversation/reply/split.ts";
import type { Directory } from "../../../people/directory.ts";
import { oneLine } from "../../../plumbing/text.ts";
import { defuse, safeAddition } from "../../markup.ts";
import type { Identity } from "../client.ts";
import { toPostError } from "../errors.ts";
import { workspaceOf } from "../organisation.ts";
import { readMessages } from "../reading/messages.ts";
import type { Streams } from "./streams.ts";

/** An answer that is done by then needs no preview. */
const FIRST_AFTER = 300;
const MOST_STEPS = 20;
/** A stream opens with nothing to read, since one whose timestamp never reached the database can't be taken back. */
const BLANK = "\u2060";
export const OPENING: AnyChunk[] = [{ type: "markdown_text", text: BLANK }];

export interface StreamTarget {
  channel: string;
  thread_ts: string;
  recipient_user_id: string;
}

/** Streams an answer into Slack. After any failure it just stops, since the final reply replaces it anyway. */
export class SlackPreview implements Preview {
  #progress: (() => Progress) | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ts: string | undefined;
  #state: "waiting" | "open" | "ended" = "waiting";
  #sentText = "";
  readonly #sentSteps = new Map<string, TaskUpdateChunk>();

  constructor(
    private readonly slack: { client: WebClient; directory: Directory; identity: Identity; streams: Streams },
    private readonly target: StreamTarget,
    private readonly onPosted: (ts: string) => Promise<boolean>,
  ) {}

  show(progress: () => Progress): void {
    if (this.#state === "ended") return;
    this.#progress = progress;
    this.#timer ??= setTimeout(() => this.#flush(), this.#ts ? 0 : FIRST_AFTER);
  }

  end(): void {
    if (this.#state === "open") this.slack.streams.open--;
    this.#state = "ended";
    clearTimeout(this.#timer);
  }

  async #flush(): Promise<void> {
    const progress = this.#progress;
    this.#progress = undefined;
    try {
      const chunks = progress ? await this.#news(progress()) : [];
      if (this.#state === "ended") return;
      if (chunks.length > 0) await this.#send(chunks);
      const isIdle = chunks.length === 0 && !this.#progress;
      this.#timer = isIdle ? undefined : setTimeout(() => this.#flush(), this.slack.streams.interval).unref();
    } catch (error) {
      const { retryAfter } = toPostError(error);
      if (retryAfter) this.slack.streams.pause(retryAfter);
      this.end();
    }
  }

  async #send(chunks: AnyChunk[]): Promise<void> {
    const { client, streams } = this.slack;
    this.#ts ??= await this.#start();
    if (!this.#ts) return this.end();
    const stream = { channel: this.target.channel, ts: this.#ts };
    if (chunks.some(({ type }) => type === "task_update"))
      await streams.saveTasks(stream, [...this.#sentSteps.values()]);
    if (this.#state !== "ended") await client.chat.appendStream({ ...stream, chunks });
  }

  /** Resolves with the stream's timestamp once that is stored. */
  async #start(): Promise<string | undefined> {
    const { client, identity, streams } = this.slack;
    if (!streams.takeStart()) return undefined;
    this.#state = "open";
    streams.open++;
    const recipient_team_id = await workspaceOf(client, identity, this.target.recipient_user_id);
    const ts = await client.chat.startStream({ ...this.target, recipient_team_id, chunks: OPENING }).then(
      (started) => started.ts,
      (error) => (toPostError(error).kind === "unknown" ? this.#findStarted() : Promise.reject(error)),
    );
    return ts && (await this.onPosted(ts)) ? ts : undefined;
  }

  async #findStarted(): Promise<string | undefined> {
    const { client, identity } = this.slack;
    let found: string | undefined;
    for await (const { bot_id, text, ts } of readMessages(client, this.target.channel, this.target.thread_ts)) {
      if (bot_id === identity.botId && text === BLANK) found = ts;
    }
    return found;
  }

  async #news({ text, steps }: Progress): Promise<AnyChunk[]> {
    const chunks: AnyChunk[] = [];
    const [opening = ""] = splitAnswer(text.slice(0, PART));
    const fresh = await safeAddition(this.#sentText, opening, this.slack.directory);
    if (fresh.trim()) {
      this.#sentText += fresh;
      chunks.push({ type: "markdown_text", text: fresh });
    }
    for (const { id, title, details = "", status } of steps.slice(0, MOST_STEPS)) {
      // The end of the text is where it is growing.
      const tail = details.length > 140 ? `…${details.slice(-140).toWellFormed()}` : details;
      const line = defuse(oneLine(tail ? `${oneLine(title, 80)}: ${tail}` : title, 230));
      const task = { type: "task_update", id, title: line, status } as const;
      if (!isDeepStrictEqual(this.#sentSteps.get(id), task)) chunks.push(task);
      this.#sentSteps.set(id, task);
    }
    return chunks;
  }
}
