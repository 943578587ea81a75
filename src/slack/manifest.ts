import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse } from "yaml";

export interface Manifest {
  oauth_config: { scopes: { bot: string[] } };
  settings: { event_subscriptions: { bot_events: string[] } };
}

export function readManifest(): Manifest {
  return parse(readFileSync(createRequire(import.meta.url).resolve("nudge-slack/manifest.yml"), "utf8"));
}

/** Opens Slack's page for creating an app, with the manifest filled in. */
export function createAppLink(): string {
  const manifest = encodeURIComponent(JSON.stringify(readManifest())).replaceAll("(", "%28").replaceAll(")", "%29");
  return `https://api.slack.com/apps?new_app=1&manifest_json=${manifest}`;
}
