import { createContext, useContext } from "react";
import type { Action, ShownMessage, ShownPerson, Snapshot } from "../protocol.ts";

export interface Place {
  channel: string;
  threadTs?: string;
  /** The app's Home tab, beside its DM. */
  home?: boolean;
}

export interface Session {
  snapshot: Snapshot;
  viewer: ShownPerson;
  place: Place;
  go(place: Place): void;
  become(person: ShownPerson): void;
  /** Resolves with whether it worked. A failure is shown as a notice. */
  act(action: Action): Promise<boolean>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = useContext(SessionContext);
  if (!session) throw new Error("useSession needs a SessionContext above it.");
  return session;
}

export function canSee({ channels }: Snapshot, person: ShownPerson, message: ShownMessage): boolean {
  if (message.visibleTo) return message.visibleTo === person.id;
  return channels.some(({ id, members }) => id === message.channel && members.includes(person.id));
}

/** What the viewer sees at a channel's top level, or among a thread's replies. */
export function messagesAt({ snapshot, viewer }: Session, { channel, threadTs }: Place): ShownMessage[] {
  return snapshot.messages.filter(
    (it) => it.channel === channel && it.threadTs === threadTs && canSee(snapshot, viewer, it),
  );
}

export const nameOf = ({ people }: Snapshot, userId: string): string =>
  people.find(({ id }) => id === userId)?.name ?? "Nudge";

export function titleOf({ channels }: Snapshot, channelId: string): string {
  const channel = channels.find(({ id }) => id === channelId);
  return channel?.kind === "channel" ? `#${channel.name}` : "Nudge";
}

export const isReminder = (message: ShownMessage): boolean => message.metadata?.event_type === "nudge_reminder";
