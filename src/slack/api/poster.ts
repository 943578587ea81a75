import type { MessageMetadata } from "@slack/types";
import type { WebClient } from "@slack/web-api";
import { fit } from "../../messages/mrkdwn.ts";
import {
  type Drawing,
  type MessageRef,
  type MessageView,
  PostError,
  type Posted,
  type Poster,
} from "../../outbox/poster.ts";
import { dueAtOf, type MessagePost } from "../../outbox/posts.ts";
import { instantOf, type Place } from "../../place.ts";
import { DAY, MINUTE } from "../../plumbing/durations.ts";
import type { Identity } from "./client.ts";
import { isTokenError, toPostError, unlessRefused } from "./errors.ts";
import { readMessages, type SlackMessage } from "./reading/messages.ts";
import type { Streams } from "./replying/streams.ts";
import { respond } from "./response-url.ts";

const BAD_LAYOUT = ["invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long", "msg_too_long"];
/** How far our clock may be ahead of Slack's when we look for a post. */
const CLOCK_SLACK = { thread: DAY, channel: 10 * MINUTE };
const ALWAYS_SEARCHED = 200;
/** `chat.update` refuses a text of over 4,000 bytes, and an ellipsis takes three. */
const REWRITE_BYTES = 3997;

/** The client walks through every argument for a line of its debug log. It sends blocks as JSON, and passes JSON as it is. */
const asSent = (blocks: MessageView["blocks"]) => JSON.stringify(blocks) as unknown as MessageView["blocks"];

export class SlackPoster implements Poster {
  /** Whether Slack took the token the last time that it answered. */
  tokenWorks = true;

  constructor(
    private readonly client: WebClient,
    private readonly identity: Identity,
    private readonly streams: Streams,
  ) {}

  async post(post: MessagePost, { text, blocks, plain = text }: Drawing): Promise<Posted> {
    const {
      id,
      place: { channel, threadTs },
    } = post;
    const metadata: MessageMetadata =
      dueAtOf(post) !== undefined
        ? { event_type: "nudge_reminder", event_payload: { delivery_id: id } }
        : { event_type: "nudge_message", event_payload: { message_id: id } };
    const send = (view: MessageView) =>
      this.#call(
        this.client.chat.postMessage({
          ...view,
          channel,
          thread_ts: threadTs,
          metadata,
          unfurl_links: false,
          unfurl_media: false,
        }),
      );
    // Better plain than lost, should Slack ever refuse a layout.
    const result = await send({ text, blocks: asSent(blocks) }).catch((error: PostError) =>
      BAD_LAYOUT.includes(error.code) ? send({ text: plain }) : Promise.reject(error),
    );
    if (!result.ts) throw new PostError("unknown", "no_timestamp");
    return { channel: result.channel ?? channel, ts: result.ts, threadTs: result.message?.thread_ts };
  }

  async find(place: Place, id: string, since: number): Promise<Posted | undefined> {
    const channel = await unlessRefused(this.#channelId(place.channel));
    if (!channel) return undefined;
    const isOurs = ({ bot_id, metadata }: SlackMessage) =>
      bot_id === this.identity.botId && Object.values(metadata?.event_payload ?? {}).includes(id);
    const search = async (threadTs?: string): Promise<Posted | undefined> => {
      const range = threadTs ? { oldest: String(Math.floor((since - CLOCK_SLACK.thread) / 1000)) } : {};
      let read = 0;
      for await (const message of readMessages(this.client, channel, threadTs, range)) {
        if (isOurs(message)) return { channel, ts: message.ts, threadTs };
        if (!threadTs && ++read >= ALWAYS_SEARCHED && instantOf(message.ts) < since - CLOCK_SLACK.channel) break;
      }
      return undefined;
    };
    // A reply to a deleted thread lands in the channel, so both are searched.
    return (place.threadTs && (await unlessRefused(search(place.threadTs)))) || unlessRefused(search());
  }

  async rewrite({ channel, ts }: MessageRef, { text, blocks = [] }: MessageView): Promise<void> {
    const { read: fitting } = new TextEncoder().encodeInto(text, new Uint8Array(REWRITE_BYTES));
    await this.#call(this.client.chat.update({ channel, ts, text: fit(text, fitting), blocks }));
  }

  endPreview(message: MessageRef): Promise<void> {
    return this.streams.stop(message);
  }

  async remove({ channel, ts }: MessageRef): Promise<void> {
    await this.#call(this.client.chat.delete({ channel, ts }));
  }

  async respond(url: string, { text, blocks }: MessageView, replace: boolean): Promise<void> {
    await respond(url, { text, blocks }, replace);
  }

  async upload({ channel, threadTs }: Place, filename: string, text: string): Promise<void> {
    const file = { channel_id: await this.#call(this.#channelId(channel)), filename, file: Buffer.from(text) };
    await this.#call(this.client.filesUploadV2(threadTs ? { ...file, thread_ts: threadTs } : file));
  }

  /** Posting takes a user id for a DM. Reading and uploading need the DM's own id. */
  async #channelId(channel: string): Promise<string> {
    if (!/^[UW]/.test(channel)) return channel;
    return (await this.client.conversations.open({ users: channel })).channel?.id ?? channel;
  }

  async #call<Result>(call: Promise<Result>): Promise<Result> {
    try {
      const result = await call;
      this.tokenWorks = true;
      return result;
    } catch (error) {
      const failure = toPostError(error);
      if (isTokenError(failure)) this.tokenWorks = false;
      throw failure;
    }
  }
}
