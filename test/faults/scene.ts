import { sql } from "kysely";
import { words } from "../support/reading.ts";

export const NOON = "2027-01-04T12:00:00+01:00";
export const atNoon = (content, more = {}) => ({ content, when: { time: "12:00" }, ...more });

/** Lets every pause before a retry pass, this many times over. */
export async function waitOutRetries(world, rounds = 3) {
  for (let round = 0; round < rounds; round++) await world.travelBy({ seconds: 31 });
}

export const arrivalsOf = (world, content) => world.reminders().filter((message) => words(message).includes(content));

export const isReminderCall = (call) => call.args.metadata?.event_type === "nudge_reminder";

export async function rowsOf(world, statement) {
  return (await sql.raw(statement).execute(world.app.store.db)).rows;
}

/** The names of the tables that hold this text anywhere. */
export async function tablesHolding(world, text) {
  const holding = [];
  for (const { name } of await world.app.store.db.introspection.getTables()) {
    if (JSON.stringify(await rowsOf(world, `select * from "${name}"`)).includes(text)) holding.push(name);
  }
  return holding.sort();
}

export async function health(world) {
  const response = await fetch(`${world.app.url}/healthz`);
  return { status: response.status, ...(await response.json()) };
}

export async function metrics(world) {
  const lines = (await (await fetch(`${world.app.url}/metrics`)).text()).split("\n");
  return Object.fromEntries(lines.map((line) => line.split(" ")).map(([name, value]) => [name, Number(value)]));
}
