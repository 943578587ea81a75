import type { ShownMessage } from "../protocol.ts";
import { threadKey } from "../slack/model.ts";
import { Composer } from "./composer.tsx";
import { MessageRow } from "./message-row.tsx";
import { messagesAt, titleOf, useSession } from "./session.ts";
import { Timeline } from "./timeline.tsx";
import { ToolCalls } from "./tool-calls.tsx";

export function Thread({ root }: { root: ShownMessage }) {
  const session = useSession();
  const { snapshot, go, act } = session;
  const { channel, ts } = root;
  const replies = messagesAt(session, { channel, threadTs: ts });
  const key = threadKey(channel, ts);
  const isWorking = snapshot.working.includes(key);

  return (
    <aside className="pane thread" aria-label="Thread">
      <header>
        <h2>
          Thread <span>{titleOf(snapshot, channel)}</span>
        </h2>
        <button type="button" className="icon-button" aria-label="Close thread" onClick={() => go({ channel })}>
          ×
        </button>
      </header>
      <Timeline count={replies.length}>
        <MessageRow message={root} />
        {replies.length > 0 && <p className="rule">{replies.length === 1 ? "1 reply" : `${replies.length} replies`}</p>}
        {replies.map((message) => (
          <MessageRow key={message.ts} message={message} />
        ))}
        {snapshot.model && <ToolCalls threadId={key} revision={`${replies.length} ${isWorking}`} />}
      </Timeline>
      {isWorking && (
        <p className="working">
          <span className="pulse" /> Nudge is working…
          <button type="button" className="button" onClick={() => act({ type: "stop", message: { channel, ts } })}>
            Stop
          </button>
        </p>
      )}
      <Composer place={{ channel, threadTs: ts }} label="Reply" hint="…" />
    </aside>
  );
}
