// Runs date-holidays in a thread of its own. Loading it, or one year of lunar dates, would stop the bot for 100 ms.
// It is JavaScript because Node 20 can't start a thread from TypeScript. `holiday-data.ts` has the types.
import { parentPort } from "node:worker_threads";
import Holidays from "date-holidays";

const places = new Holidays();
const codesOf = (named) => Object.keys(named ?? {});

const answers = {
  countries: (language) =>
    codesOf(places.getCountries()).map((country) => ({
      code: country,
      states: Object.entries(places.getStates(country, language) ?? {}).map(([code, name]) => ({
        code,
        name,
        areas: codesOf(places.getRegions(country, code)),
      })),
    })),

  countryOf: (zoneNames) =>
    codesOf(places.getCountries()).find((region) => {
      const locale = new Intl.Locale("und", { region });
      // Node 20 has the property, and later versions the method.
      return (locale.getTimeZones?.() ?? locale.timeZones)?.some((name) => zoneNames.includes(name));
    }),

  holidays({ place, years }) {
    const source = new Holidays(place, { languages: ["en"], types: ["public"], timezone: "UTC" });
    return years
      .flatMap((year) => source.getHolidays(year))
      .map(({ start, end, name, rule }) => {
        const named = source.getRule(rule)?.name;
        return {
          start: start.getTime(),
          end: end.getTime(),
          name,
          rule,
          names: typeof named === "object" ? named : {},
        };
      });
  },
};

parentPort.on("message", ({ question, input, port }) => {
  try {
    port.postMessage({ answer: answers[question](input) });
  } catch (error) {
    port.postMessage({ error });
  }
});
