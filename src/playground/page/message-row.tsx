import type { ShownMessage } from "../protocol.ts";
import { BOT_USER_ID } from "../slack/model.ts";
import { Blocks } from "./blocks.tsx";
import { Content } from "./content.tsx";
import { isReminder, messagesAt, nameOf, useSession } from "./session.ts";
import { asRichText } from "./slack-text.ts";
import { dayAndTime } from "./times.ts";

export function MessageRow({ message, showsReplies = false }: { message: ShownMessage; showsReplies?: boolean }) {
  const session = useSession();
  const { snapshot, viewer, go, act } = session;
  const { channel, ts, user, visibleTo } = message;
  const name = nameOf(snapshot, user);
  const isBot = user === BOT_USER_ID;
  const replies = showsReplies ? messagesAt(session, { channel, threadTs: ts }).length : 0;
  const openThread = () => go({ channel, threadTs: ts });

  return (
    <article className="message" data-reminder={isReminder(message)} data-ephemeral={Boolean(visibleTo)}>
      {isBot ? (
        <img className="avatar" src="/icon.svg" alt="" />
      ) : (
        <span className="avatar" data-person={snapshot.people.findIndex(({ id }) => id === user)} aria-hidden>
          {name.replace(/[^A-Z]/g, "")}
        </span>
      )}
      <div className="message-body">
        <header>
          <b>{name}</b>
          {isBot && <span className="badge">APP</span>}
          <time>{dayAndTime(Number(ts) * 1000, viewer.tz)}</time>
          {visibleTo && <span>Only visible to you</span>}
        </header>
        <Body message={message} />
        {replies > 0 && (
          <button type="button" className="replies" onClick={openThread}>
            {replies === 1 ? "1 reply" : `${replies} replies`}
          </button>
        )}
      </div>
      {!visibleTo && (
        <div className="message-tools">
          {showsReplies && (
            <button type="button" onClick={openThread}>
              Reply in thread
            </button>
          )}
          <button type="button" onClick={() => act({ type: "shortcut", message: { channel, ts } })}>
            Remind me about this
          </button>
        </div>
      )}
    </article>
  );
}

function Body({ message: { channel, ts, user, text, blocks, tasks, files } }: { message: ShownMessage }) {
  const textBlock = user === BOT_USER_ID ? { type: "section", text: { type: "mrkdwn", text } } : asRichText(text);
  return (
    <>
      {tasks?.map(({ id, title, status, details, output }) => (
        <p key={id} className="task" data-status={status}>
          {title} <span>{output ?? details}</span>
        </p>
      ))}
      {blocks.length > 0 ? <Blocks blocks={blocks} surface={{ channel, ts }} /> : text && <Content block={textBlock} />}
      {files.map(({ id, name, size }) => (
        <a key={id} className="file" href={`/api/file?id=${id}`} download={name}>
          <b>{name}</b> {Math.ceil(size / 1000)} kB
        </a>
      ))}
    </>
  );
}
