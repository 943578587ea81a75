type Zone = string | undefined;

const format = (time: number, timeZone: Zone, options: Intl.DateTimeFormatOptions) =>
  new Date(time).toLocaleString("en-US", { timeZone, ...options });

const timeOfDay = (time: number, zone: Zone): string => format(time, zone, { timeStyle: "short" });

const shortDay = (time: number, zone: Zone): string =>
  format(time, zone, { weekday: "short", month: "short", day: "numeric" });

export const dayAndTime = (time: number, zone: Zone): string => `${shortDay(time, zone)}, ${timeOfDay(time, zone)}`;

const isoDate = (time: number, timeZone: Zone) => new Date(time).toLocaleDateString("sv", { timeZone });

/** Fills in a Slack date token's format, in the viewer's zone and by the playground's clock. */
export function fillDateToken(pattern: string, time: number, zone: Zone, now: number): string {
  const daysAway = (Date.parse(isoDate(time, zone)) - Date.parse(isoDate(now, zone))) / 86_400_000;
  const nearby = ["yesterday", "today", "tomorrow"][daysAway + 1];
  const parts: Record<string, string> = {
    date_num: isoDate(time, zone),
    date: format(time, zone, { dateStyle: "long" }),
    date_short: format(time, zone, { dateStyle: "medium" }),
    date_long: format(time, zone, { dateStyle: "full" }),
    time: timeOfDay(time, zone),
    time_secs: format(time, zone, { timeStyle: "medium" }),
    ago: new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(daysAway, "day"),
  };
  return pattern.replace(
    /\{(\w+?)(_pretty)?\}/g,
    (whole, name, pretty) => (pretty && nearby) || (parts[name] ?? whole),
  );
}
