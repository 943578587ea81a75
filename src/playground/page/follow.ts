import { useEffect, useEffectEvent, useRef } from "react";
import type { ShownMessage, ShownPerson, Snapshot } from "../protocol.ts";
import { BOT_USER_ID } from "../slack/model.ts";
import { canSee, isReminder, type Place } from "./session.ts";

const SAME_MOMENT_SECONDS = 3;

/** A skip can make other posts due too, and they must not take the viewer away from the reminder. */
function trailsReminder(post: ShownMessage, { messages }: Snapshot): boolean {
  const latest = messages.findLast((message) => message.user !== BOT_USER_ID || isReminder(message));
  if (!latest || !isReminder(latest) || isReminder(post)) return false;
  return Number(post.ts) - Number(latest.ts) < SAME_MOMENT_SECONDS;
}

/** Takes the viewer to whatever the bot posts, as a click on a notification would, so that nobody has to hunt. */
export function useFollowBot(
  snapshot: Snapshot,
  viewer: ShownPerson,
  place: Place,
  show: (message: ShownMessage, reader: ShownPerson) => void,
): void {
  const latestTs = snapshot.messages.at(-1)?.ts ?? "";
  const seenTs = useRef(latestTs);

  const follow = useEffectEvent((since: string) => {
    const posts = snapshot.messages.filter(
      (message) => message.ts > since && message.user === BOT_USER_ID && !trailsReminder(message, snapshot),
    );
    // Someone on the Home tab is busy there: only a reminder or a file is worth the interruption.
    const worthwhile = place.home ? posts.filter((post) => isReminder(post) || post.files.length > 0) : posts;
    for (const reader of [viewer, ...snapshot.people]) {
      const visible = worthwhile.filter((post) => canSee(snapshot, reader, post));
      const post = visible.findLast(isReminder) ?? (reader === viewer ? visible.at(-1) : undefined);
      if (post) return show(post, reader);
    }
  });

  useEffect(() => {
    follow(seenTs.current);
    seenTs.current = latestTs;
  }, [latestTs]);
}
