import type { TaskUpdateChunk } from "@slack/types";
import type { WebClient } from "@slack/web-api";
import type { Keyv } from "keyv";
import type { MessageRef } from "../../../outbox/poster.ts";
import { MINUTE } from "../../../plumbing/durations.ts";
import { unlessRefused } from "../errors.ts";

/** Slack allows about 100 appends and 20 streams a minute, for the whole workspace. */
const APPEND_EVERY = 650;
const STARTS_PER_MINUTE = 18;
/** Slack ends a stream by itself after about five. */
const LONGEST_LIFE = 6 * MINUTE;

const keyOf = ({ channel, ts }: MessageRef) => `stream:${channel}:${ts}`;

/** This process's share of the workspace's limits on streams, and the tasks that any process's streams show. */
export class Streams {
  open = 0;
  #starts: number[] = [];
  #pausedUntil = 0;

  constructor(
    private readonly client: WebClient,
    private readonly keyv: Keyv,
  ) {}

  takeStart(): boolean {
    const now = performance.now();
    this.#starts = this.#starts.filter((at) => at > now - MINUTE);
    if (now < this.#pausedUntil || this.#starts.length >= STARTS_PER_MINUTE) return false;
    this.#starts.push(now);
    return true;
  }

  get interval(): number {
    return Math.max(APPEND_EVERY * this.open, this.#pausedUntil - performance.now());
  }

  pause(ms: number): void {
    this.#pausedUntil = performance.now() + ms;
  }

  /** Another replica may be the one to stop the stream, or this one after a crash. */
  async saveTasks(stream: MessageRef, tasks: TaskUpdateChunk[]): Promise<void> {
    await this.keyv.set(keyOf(stream), tasks, LONGEST_LIFE);
  }

  /** Slack draws a stream that stops with a task in progress as an error. One that has stopped already is left alone. */
  async stop({ channel, ts }: MessageRef): Promise<void> {
    const tasks = (await this.keyv.get<TaskUpdateChunk[]>(keyOf({ channel, ts }))) ?? [];
    const chunks = tasks.map((task) =>
      task.status === "in_progress" ? { ...task, status: "complete" as const } : task,
    );
    await unlessRefused(this.client.chat.stopStream({ channel, ts, ...(chunks.length > 0 && { chunks }) }));
  }
}
