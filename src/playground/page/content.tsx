import type { ReactNode } from "react";
import { Message, type MessageProps } from "slack-blocks-to-jsx";
import { nameOf, titleOf, useSession } from "./session.ts";
import { forLibrary } from "./slack-text.ts";
import { fillDateToken } from "./times.ts";

const PERMALINK = /^http:\/\/127\.0\.0\.1:\d+\/archives\/(\w+)\/p(\d+)(\d{6})(?:\?thread_ts=([\d.]+))?/;

export function Link({ href, className, children }: { href: string; className?: string; children: ReactNode }) {
  const { go } = useSession();
  const [, channel, seconds, micros, threadTs = `${seconds}.${micros}`] = PERMALINK.exec(href) ?? [];
  if (channel) {
    return (
      <button type="button" className={className} onClick={() => go({ channel, threadTs })}>
        {children}
      </button>
    );
  }
  if (!/^(https?|mailto):/i.test(href)) return children;
  return (
    <a href={href} className={className} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function UserMention({ id }: { id: string }) {
  const { snapshot, viewer } = useSession();
  return (
    <span className="mention" data-own={id === viewer.id}>
      @{nameOf(snapshot, id)}
    </span>
  );
}

function ChannelMention({ id }: { id: string }) {
  return <span className="mention">{titleOf(useSession().snapshot, id)}</span>;
}

function DateToken({ timestamp, format }: { timestamp: string; format: string }) {
  const { snapshot, viewer } = useSession();
  return fillDateToken(format, Number(timestamp) * 1000, viewer.tz, Date.now() + snapshot.clockOffset);
}

const withoutLabel = (id: string) => id.replace(/\|.*/, "");

const hooks: MessageProps["hooks"] = {
  user: ({ id }) => <UserMention id={withoutLabel(id)} />,
  channel: ({ id }) => <ChannelMention id={withoutLabel(id)} />,
  date: (token) => <DateToken {...token} />,
  // The library drops the colons of a name that is no emoji, as in 10:30:15.
  emoji: (emoji, parse) => (parse(emoji) === emoji.name ? `:${emoji.name}:` : parse(emoji)),
  link: (link) => <Link {...link} />,
};

/** A block with nothing to operate, drawn by the library. */
export function Content({ block }: { block: object }) {
  const blocks = JSON.parse(JSON.stringify([block]), forLibrary);
  return <Message blocks={blocks} hooks={hooks} name="" logo="" theme="light" withoutWrapper />;
}
