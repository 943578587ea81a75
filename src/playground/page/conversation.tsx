import { useEffect, useEffectEvent } from "react";
import { Blocks } from "./blocks.tsx";
import { Composer } from "./composer.tsx";
import { MessageRow } from "./message-row.tsx";
import { messagesAt, titleOf, useSession } from "./session.ts";
import { Timeline } from "./timeline.tsx";
import { Welcome } from "./welcome.tsx";

export function Conversation() {
  const session = useSession();
  const { snapshot, viewer, place } = session;
  const { channel } = place;
  const isDm = channel === viewer.dm;
  const title = titleOf(snapshot, channel);
  const messages = messagesAt(session, { channel });

  return (
    <main className="pane">
      <header>
        <h2>{title}</h2>
        {isDm && <AppTabs />}
      </header>
      {place.home ? (
        <div className="home">{viewer.home && <Blocks blocks={viewer.home.blocks} surface="home" />}</div>
      ) : (
        <>
          <Timeline count={messages.length}>
            <Welcome />
            {messages.map((message) => (
              <MessageRow key={message.ts} message={message} showsReplies />
            ))}
          </Timeline>
          <Composer place={{ channel }} label={`Message ${title}`} hint={isDm ? "" : " (mention @Nudge to ask it)"} />
        </>
      )}
    </main>
  );
}

function AppTabs() {
  const { viewer, place, go, act } = useSession();
  const tab = place.home ? "home" : "messages";
  const announce = useEffectEvent((opened: typeof tab) => void act({ type: "open_tab", tab: opened }));
  useEffect(() => announce(tab), [tab]);
  return (
    <div className="tabs" role="tablist">
      <button
        type="button"
        role="tab"
        aria-selected={tab === "home"}
        onClick={() => go({ channel: viewer.dm, home: true })}
      >
        Home
      </button>
      <button type="button" role="tab" aria-selected={tab === "messages"} onClick={() => go({ channel: viewer.dm })}>
        Messages
      </button>
    </div>
  );
}
