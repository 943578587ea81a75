import type { Asker } from "../../actions/workspace.ts";
import type { WorkingCalendar } from "../../time/working-time.ts";
import { ZoneClock } from "../../time/zone/zone.ts";

/** What `time/` needs to read a time as this person means it. */
export function timeContext({ person, at }: Asker, calendar?: WorkingCalendar, zone = person.zone) {
  const askerDay = person.zone && zone !== person.zone ? new ZoneClock(person.zone).day(at) : undefined;
  return { now: at, zone, askerDay, defaultTime: person.settings.defaultTime, calendar };
}
