import { useEffect, useState } from "react";
import type { ShownPerson, Snapshot } from "../protocol.ts";
import { Conversation } from "./conversation.tsx";
import { useFollowBot } from "./follow.ts";
import { Modal } from "./modal.tsx";
import { sendAction, useSnapshot } from "./server.ts";
import { type Place, type Session, SessionContext } from "./session.ts";
import { Sidebar } from "./sidebar.tsx";
import { Thread } from "./thread.tsx";
import { TopBar } from "./top-bar.tsx";

const NOTICE_MS = 5000;

export function Playground() {
  const { snapshot, isConnected } = useSnapshot();
  const [firstPerson] = snapshot?.people ?? [];
  return (
    <>
      {snapshot && firstPerson && <Workspace snapshot={snapshot} firstPerson={firstPerson} />}
      {!isConnected && <output className="notice">The playground has stopped. Start it again to carry on.</output>}
    </>
  );
}

function Workspace({ snapshot, firstPerson }: { snapshot: Snapshot; firstPerson: ShownPerson }) {
  const [viewerId, setViewerId] = useState(firstPerson.id);
  const [place, go] = useState<Place>({ channel: snapshot.channels.find(({ kind }) => kind === "channel")?.id ?? "" });
  const [notice, setNotice] = useState<{ text: string }>();
  const viewer = snapshot.people.find(({ id }) => id === viewerId) ?? firstPerson;

  useEffect(() => {
    const timer = notice && setTimeout(() => setNotice(undefined), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);

  useFollowBot(snapshot, viewer, place, ({ channel, threadTs }, reader) => {
    if (reader !== viewer) setNotice({ text: `This reminder is for ${reader.name}, so you are now ${reader.name}.` });
    setViewerId(reader.id);
    go({ channel, threadTs });
  });

  const session: Session = {
    snapshot,
    viewer,
    place,
    go,
    become(person) {
      setViewerId(person.id);
      if (place.channel === viewer.dm) go({ channel: person.dm, home: place.home });
    },
    act: (action) =>
      sendAction(viewer.id, action).then(
        () => true,
        (error: Error) => {
          setNotice({ text: error.message });
          return false;
        },
      ),
  };
  const root = snapshot.messages.find(({ ts }) => ts === place.threadTs);

  return (
    <SessionContext value={session}>
      <div className="workspace">
        <TopBar />
        <Sidebar />
        <Conversation key={`${viewer.id} ${place.channel}`} />
        {root && <Thread key={root.ts} root={root} />}
      </div>
      {viewer.modal && <Modal key={viewer.modal.id} view={viewer.modal} />}
      {notice && <output className="notice">{notice.text}</output>}
    </SessionContext>
  );
}
