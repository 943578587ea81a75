import { useEffect, useState } from "react";
import { useSession } from "./session.ts";
import { dayAndTime } from "./times.ts";

export function TopBar() {
  const { snapshot, viewer, become, act } = useSession();
  const [realNow, setRealNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setRealNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const { nextDueAt, clockOffset, people, working } = snapshot;

  return (
    <header className="top-bar">
      <h1>
        <img src="/icon.svg" alt="" /> Nudge <span>playground</span>
      </h1>
      <div className="clock">
        <time>{dayAndTime(Math.max(realNow, Date.now()) + clockOffset, viewer.tz)}</time>
        <button
          type="button"
          disabled={nextDueAt === undefined || working.length > 0}
          title={nextDueAt ? `Move the clock to ${dayAndTime(nextDueAt, viewer.tz)}` : "Confirm a reminder first"}
          onClick={() => act({ type: "skip_to_next_reminder" })}
        >
          Skip to next reminder <span aria-hidden>»</span>
        </button>
      </div>
      <fieldset className="people" aria-label="You are">
        <span>You are</span>
        {people.map((person) => (
          <button
            type="button"
            key={person.id}
            title={person.tz}
            aria-pressed={person === viewer}
            onClick={() => become(person)}
          >
            {person.name}
          </button>
        ))}
      </fieldset>
    </header>
  );
}
