import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import type { ContentBlockParam } from "@anthropic-ai/sdk/resources/messages";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MB } from "../../agent/providers/provider.ts";
import type { Store, Tx } from "../../db/store.ts";
import { IMAGE_TYPES, type ImageType, inspectImage } from "../../images.ts";
import { InputError } from "../../messages/input-error.ts";
import type { Message } from "../../messages/message.ts";
import { english } from "../../messages/translator.ts";
import { MAX_NOTE_BYTES, notePath, writeNote } from "../../notes/files.ts";
import { findNote } from "../../notes/queries.ts";
import { decodeText, shorten } from "../../plumbing/text.ts";
import type { SharedFile } from "../../queue/inbox.ts";
import type { Chat } from "../chat.ts";
import { tagged } from "./tags.ts";

const MAX_PDF_BYTES = 10 * MB;
/** Encoded, this leaves room for the rest of a request within the API's 32 MB. */
const MAX_BYTES_TOGETHER = 20 * MB;
const MAX_TRANSCRIPT = 20_000;

/** Content for the model, and what the person must be told was left out of it. */
export interface Attached {
  blocks: ContentBlockParam[];
  notices: Message[];
}

export interface FileReader {
  chat: Chat;
  store: Store;
  /** Whose notes a text file joins. */
  space: string;
  maxImageBytes: number;
  signal: AbortSignal;
  /** The API has refused these files, so no image or PDF is sent. */
  withoutMedia?: boolean;
}

/** The most that reading these files will hold in memory. */
export function bytesToRead(files: SharedFile[]): number {
  return files.reduce((sum, { size = MAX_PDF_BYTES }) => sum + Math.min(size, MAX_PDF_BYTES), 0);
}

/** A file's name goes into Markdown, where it must not become a link. */
const nameOf = (name: string) => shorten(name, 150).toWellFormed().replaceAll("](", "] (");

/** Turns files into content for the model. One that can't be read is left out, and costs nothing else. */
export async function readAttachments(reader: FileReader, files: SharedFile[]): Promise<Attached> {
  const attached: Attached = { blocks: [], notices: [] };
  const room = { bytes: MAX_BYTES_TOGETHER };
  for (const mentioned of files) {
    const file = await reader.chat.describeFile(mentioned);
    const name = nameOf(file.name ?? file.id);
    const label = (text: string) => tagged("attachment", text, ` name=${JSON.stringify(name)} id="${file.id}"`);
    try {
      const content = await readFile(reader, { ...file, name }, room);
      attached.blocks.push(...(typeof content === "string" ? [label(content)] : [label("It follows."), content]));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      attached.notices.push({ key: "attachment.leftOut", values: { name, reason: error.reason } });
      attached.blocks.push(label(`Left out, and code tells them so. ${english.say(error.reason)}`));
    }
  }
  return attached;
}

export function droppedFiles(blocks: ContentBlockParam[]): Message[] {
  const names = new Set(blocks.flatMap((block) => (block.type === "document" && block.title ? block.title : [])));
  return [...names].map((name) => ({ key: "attachment.dropped", values: { name } }));
}

type NamedFile = SharedFile & { name: string };

async function readFile(
  reader: FileReader,
  file: NamedFile,
  room: { bytes: number },
): Promise<string | ContentBlockParam> {
  const { mimetype = "" } = file;
  if (/^(audio|video)\//.test(mimetype)) return readTranscript(reader, file);
  const isPdf = mimetype === "application/pdf";
  if (!isPdf && (!mimetype.startsWith("image/") || mimetype === "image/svg+xml")) return readText(reader, file);
  if (reader.withoutMedia) throw new InputError("attachment.rejected");

  const { source, type } = isPdf ? { source: file, type: undefined } : imageToSend(file, reader.maxImageBytes);
  const most = isPdf ? MAX_PDF_BYTES : reader.maxImageBytes;
  const bytes = await fetchUpTo(reader, source, Math.min(most, room.bytes));
  if (!bytes && (source.size ?? 0) <= most && room.bytes < most) throw new InputError("attachment.tooMuch");
  if (!bytes) throw new InputError("attachment.tooLarge", { megabytes: most / MB });
  room.bytes -= bytes.length;
  const data = bytes.toString("base64");
  return type
    ? { type: "image", source: { type: "base64", media_type: inspectImage(bytes)?.type ?? type, data } }
    : { type: "document", title: file.name, source: { type: "base64", media_type: "application/pdf", data } };
}

/** The picture itself, or else Slack's smaller copy, whose format Slack doesn't state. */
function imageToSend(file: SharedFile, maxBytes: number): { source: SharedFile; type: ImageType } {
  const type = Object.values(IMAGE_TYPES).find((known) => known === file.mimetype);
  if (type && ((file.size ?? 0) <= maxBytes || !file.thumbnailUrl)) return { source: file, type };
  if (!file.thumbnailUrl) throw new InputError("attachment.unknownKind");
  return { source: { id: file.id, url: file.thumbnailUrl }, type: type ?? "image/jpeg" };
}

async function fetchUpTo({ chat, signal }: FileReader, file: SharedFile, maxBytes: number) {
  return (file.size ?? 0) > maxBytes ? undefined : chat.download(file, maxBytes, signal);
}

async function readTranscript(reader: FileReader, { id, captionsUrl, transcriptOpening }: SharedFile): Promise<string> {
  const captions = captionsUrl
    ? await fetchUpTo(reader, { id, url: captionsUrl }, MB).catch((error) =>
        error instanceof InputError ? undefined : Promise.reject(error),
      )
    : undefined;
  const lines = captions ? decodeText(captions).split(/\r?\n/) : [];
  const spoken = lines.filter((line) => line && line !== "WEBVTT" && !line.includes("-->")).join("\n");
  if (spoken) return `Slack's transcript:\n${shorten(spoken, MAX_TRANSCRIPT)}`;
  if (transcriptOpening) return `Slack's transcript, perhaps only its start:\n${transcriptOpening}`;
  throw new InputError("attachment.noTranscript");
}

/** Text becomes a note, which the model opens with its editor. */
async function readText(reader: FileReader, file: NamedFile): Promise<string> {
  const saysText = file.mimetype?.startsWith("text/");
  const bytes = await fetchUpTo(reader, file, MAX_NOTE_BYTES);
  if (!bytes && saysText) throw new InputError("attachment.tooLarge", { megabytes: MAX_NOTE_BYTES / MB });
  if (!bytes) throw new InputError("attachment.unknownKind");
  const [content, bom] = [decodeText(bytes), getBOMEncoding(bytes)];
  // Guessing another encoding could garble the file that we send back.
  if (content.includes("\0") || !(bom?.startsWith("utf-16") || isUtf8(bytes))) {
    throw new InputError(saysText ? "attachment.notText" : "attachment.unknownKind");
  }
  const path = await reader.store.transaction((tx) => saveAsNote(tx, reader.space, file.name, content, bom !== null));
  return `Saved as ${path} (${bytes.length} bytes).`;
}

async function saveAsNote(tx: Tx, space: string, name: string, content: string, hasBom: boolean): Promise<string> {
  const { name: stem, ext } = posix.parse(notePath(name));
  // A different file of the same name is kept, not overwritten.
  for (let copy = 1; ; copy++) {
    const path = `/${stem}${copy > 1 ? `-${copy}` : ""}${ext}`;
    const existing = await findNote(tx.db, space, path);
    if (existing && existing.content !== content) continue;
    await writeNote(tx, space, path, {
      content,
      shared: 1,
      bom: Number(hasBom),
      last_edit: existing?.last_edit ?? null,
    });
    return path;
  }
}
