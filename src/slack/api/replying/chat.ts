import type { WebClient } from "@slack/web-api";
import type { Chat, EarlierMessage, Preview, Unread } from "../../../conversation/chat.ts";
import { type Directory, translatorOf } from "../../../people/directory.ts";
import { isDm, type Place } from "../../../place.ts";
import { shorten } from "../../../plumbing/text.ts";
import type { SharedFile } from "../../../queue/inbox.ts";
import { unescapeText, withNames } from "../../markup.ts";
import type { Identity, SlackSettings } from "../client.ts";
import { unlessRefused } from "../errors.ts";
import { download } from "../reading/downloads.ts";
import { readMessages, type SlackMessage } from "../reading/messages.ts";
import { toSharedFile } from "../reading/shared-files.ts";
import { wordsOf } from "../reading/words.ts";
import { respond } from "../response-url.ts";
import { SlackPreview } from "./preview.ts";
import { Status } from "./status.ts";
import type { Streams } from "./streams.ts";

const LATEST_MESSAGES = 40;
const LATEST_IN_DM = 200;
const MESSAGE_LENGTH = { first: 6000, other: 1000 };

/** Names a message's files, with the ids that open them. */
function fileLines({ files = [] }: SlackMessage): string {
  return files.map(({ id, name }) => `\n[file ${shorten(name ?? "", 150)}, id ${id}]`).join("");
}

export class SlackChat implements Chat {
  readonly status: Status;
  readonly #ownMention: RegExp;

  constructor(
    private readonly config: SlackSettings,
    private readonly client: WebClient,
    private readonly identity: Identity,
    private readonly directory: Directory,
    private readonly streams: Streams,
  ) {
    this.status = new Status(client, identity, directory);
    this.#ownMention = new RegExp(`<@${identity.botUserId}(?:\\|[^<>]*)?>[,:]? ?`, "g");
  }

  async readable(text: string): Promise<string> {
    return unescapeText(await withNames(text.replace(this.#ownMention, ""), this.directory)).trim();
  }

  async earlierMessages({ channel, threadTs }: Place, unread: Unread): Promise<EarlierMessage[]> {
    const { after, before, withOwn, only } = unread;
    const kept: SlackMessage[] = [];
    let leftOut = 0;
    let isWhole = true;
    try {
      const range = { oldest: after || undefined, latest: before };
      for await (const message of readMessages(this.client, channel, threadTs, range)) {
        const isOwn = message.bot_id === this.identity.botId;
        const text = wordsOf(message);
        if (message.ts <= after || (before && message.ts >= before) || !(text || message.files?.length)) continue;
        if (isOwn ? !withOwn : only && !(await only(message))) continue;
        if (kept.push({ ...message, text }) > LATEST_MESSAGES + 1) leftOut += kept.splice(1, 1).length;
      }
    } catch {
      // The request can still be answered, as long as the model knows what it hasn't seen.
      isWhole = false;
    }
    const messages = await Promise.all(
      kept.map(async ({ text = "", ...message }, index) => ({
        author: await this.#authorOf(message),
        text: await this.readable(
          shorten(text, index === 0 ? MESSAGE_LENGTH.first : MESSAGE_LENGTH.other) + fileLines(message),
        ),
      })),
    );
    if (leftOut > 0) messages.splice(1, 0, { author: "Note", text: `${leftOut} messages are left out here.` });
    return isWhole ? messages : [...messages, { author: "Note", text: "Slack wouldn't show the rest of the thread." }];
  }

  async #authorOf({ user, bot_id }: SlackMessage): Promise<string> {
    if (bot_id === this.identity.botId) return "You";
    return user && !bot_id ? withNames(`<@${user}>`, this.directory) : "An app";
  }

  async findFiles({ channel, threadTs }: Place, ids: string[]): Promise<SharedFile[]> {
    const found = new Map<string, SharedFile>();
    const search = async (thread: string | undefined, most: number) => {
      let read = 0;
      for await (const { files = [] } of readMessages(this.client, channel, thread)) {
        for (const file of files.map(toSharedFile)) if (ids.includes(file.id)) found.set(file.id, file);
        if (found.size === ids.length || ++read >= most) return;
      }
    };
    if (threadTs) await unlessRefused(search(threadTs, Infinity));
    if (threadTs && isDm(channel) && found.size < ids.length) await unlessRefused(search(undefined, LATEST_IN_DM));
    return [...found.values()];
  }

  /** In a channel shared with another organisation, the event gives only a file's id. */
  async describeFile(file: SharedFile): Promise<SharedFile> {
    const found = file.url ? undefined : (await unlessRefused(this.client.files.info({ file: file.id })))?.file;
    return found ? toSharedFile(found) : file;
  }

  download(file: SharedFile, maxBytes: number, signal: AbortSignal): Promise<Buffer | undefined> {
    return download(this.config, file, maxBytes, signal);
  }

  showWorking({ channel, threadTs, responseUrl }: Place, user: string): () => void {
    if (responseUrl) {
      translatorOf(this.directory, user)
        .then((t) => respond(responseUrl, { text: t("turn.working") }, false))
        .catch(() => {});
    }
    if (!threadTs) return () => {};
    this.status.set(channel, threadTs, user);
    return () => this.status.set(channel, threadTs);
  }

  openPreview({ channel, threadTs }: Place, user: string, onPosted: (ts: string) => Promise<boolean>): Preview {
    if (!threadTs) return { show() {}, end() {} };
    const { client, directory, identity } = this;
    const target = { channel, thread_ts: threadTs, recipient_user_id: user };
    return new SlackPreview({ client, directory, identity, streams: this.streams }, target, onPosted);
  }
}
