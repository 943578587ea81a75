import type { Asker } from "../../actions/workspace.ts";
import type { WorkingCalendar } from "../../time/working-time.ts";

/** What `time/` needs to read a time as this person means it. */
export function timeContext({ person, at }: Asker, calendar?: WorkingCalendar, zone = person.zone) {
  return { now: at, zone, defaultTime: person.settings.defaultTime, calendar };
}
