import { useSession } from "./session.ts";

export function Sidebar() {
  const { snapshot, viewer, place, go } = useSession();
  const channels = snapshot.channels.filter(({ kind }) => kind === "channel");
  return (
    <nav className="sidebar">
      <h2>Channels</h2>
      {channels.map(({ id, name }) => (
        <button type="button" key={id} aria-current={place.channel === id} onClick={() => go({ channel: id })}>
          <span aria-hidden>#</span> {name}
        </button>
      ))}
      <h2>Apps</h2>
      <button type="button" aria-current={place.channel === viewer.dm} onClick={() => go({ channel: viewer.dm })}>
        <img src="/icon.svg" alt="" /> Nudge
      </button>
      <footer>
        <p>This workspace is a stand-in on your machine. The bot is the real one.</p>
        <a href={snapshot.createAppLink} target="_blank" rel="noreferrer">
          Add to your Slack
        </a>
      </footer>
    </nav>
  );
}
