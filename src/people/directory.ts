import { z } from "zod";
import { CATALOGUES, inLanguage } from "../messages/catalogues.ts";
import { InputError } from "../messages/input-error.ts";
import { type Style, styleSchema, type Translator, translatorFor } from "../messages/translator.ts";
import type { ThreadSince } from "../place.ts";
import type { Settings } from "./settings.ts";

/** A person as they are stored with a reminder, so that drawing or firing it needs no look-up. */
export const namedSchema = z.object({
  id: z.string(),
  name: z.string(),
  zone: z.string().optional(),
  style: styleSchema,
});

export type Named = z.output<typeof namedSchema>;

export interface Person extends Named {
  /** Their Slack locale. `style` also follows their settings. */
  locale: string;
  standing: "member" | "deactivated" | "bot" | "outsider";
  isGuest: boolean;
  isAdmin: boolean;
  settings: Settings;
}

export interface Channel {
  name: string;
  isPrivate: boolean;
  archived: boolean;
  botIsMember: boolean;
}

export interface Group {
  id: string;
  handle: string;
  members: string[];
}

/** Who and what is in the workspace. It calls Slack and Keyv, so it is never used inside a transaction. */
export interface Directory {
  person(id: string): Promise<Person | undefined>;
  /** A user group as it is now. Undefined if it has been deleted or disabled. */
  group(id: string): Promise<Group | undefined>;
  /** The same, in one call. A group that is gone has no members. */
  groupMembers(id: string): Promise<string[]>;
  channel(id: string): Promise<Channel | undefined>;
  /** Slack is asked once for each channel, and then the answer is remembered. */
  isPrivate(channel: string): Promise<boolean>;
  members(channel: string): Promise<Set<string>>;
  /** For what is read often: a yes may be a few seconds old. Undefined if Slack won't say. */
  hasMember(channel: string, user: string): Promise<boolean | undefined>;
  /** Whether one of `thread.from`, or else anyone but `asker`, has written there. Undefined if Slack won't say. */
  hasReply(thread: ThreadSince, asker: string): Promise<boolean | undefined>;
  /** Turns mentions into plain names, and links into plain URLs. */
  plainText(text: string): Promise<string>;
}

export function styleOf(locale: string, { clock, language }: Settings): Style {
  return { locale: language && CATALOGUES.has(language) ? inLanguage(locale, language) : locale, clock };
}

/** English if Slack can't say who they are, since words in the wrong language are better than none. */
export async function translatorOf(directory: Pick<Directory, "person">, user: string): Promise<Translator> {
  const person = await directory.person(user).catch(() => undefined);
  return translatorFor(person?.style ?? { locale: "en-US" });
}

export function named({ id, name, zone, style }: Named): Named {
  return { id, name, zone, style };
}

export function zoneOf({ name, zone }: Named): string {
  if (!zone) throw new InputError("person.noZone", { name });
  return zone;
}
