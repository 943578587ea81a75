import type { Scope, ThreadSince } from "../store/place.ts";
import type { Store } from "../store/store.ts";
import type { Holidays } from "../time/holidays.ts";
import type { Directory, Person } from "./directory.ts";

export interface Services {
  store: Store;
  directory: Directory;
  holidays: Holidays | undefined;
}

/** Who asks, where and when. It always comes from Slack's event, never from the model. */
export interface Asker {
  person: Person;
  scope: Scope;
  at: number;
  /** Unset for commands, shortcuts and the Home tab, which have no thread to answer in. */
  thread?: ThreadSince;
}

/** Someone acting by themselves, where nobody else sees. */
export function askerAlone(person: Person, at: number): Asker {
  return { person, scope: { user: person.id }, at };
}

/** What `time/` needs to read a time as this person means it. */
export function timeContext({ person, at }: Asker, holidays: Holidays | undefined, zone = person.zone) {
  return { now: at, zone, defaultTime: person.settings.defaultTime, holidays };
}
