import { WebClient } from "@slack/web-api";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readBasicManifest, readManifest } from "../../src/slack/manifest.ts";
import { filesIn, read } from "./files.ts";

const HISTORY = ["channels:history", "groups:history", "im:history", "mpim:history"];
/** A DM's one member is known without asking, so `im:read` is not among them. */
const MEMBERSHIP = ["channels:read", "groups:read", "mpim:read"];

/** What Slack asks for each method, family of methods or event. A new one must be looked up and added here. */
const SCOPES = {
  "agents.sessions": ["assistant:write", "chat:write"],
  "apps.connections.open": [],
  "assistant.threads.setStatus": ["chat:write"],
  auth: [],
  "blocks.validate": [],
  chat: ["chat:write"],
  "conversations.history": HISTORY,
  "conversations.info": MEMBERSHIP,
  "conversations.members": MEMBERSHIP,
  "conversations.open": ["im:write"],
  "conversations.replies": HISTORY,
  "files.delete": ["files:write"],
  "files.info": ["files:read"],
  filesUploadV2: ["files:write"],
  usergroups: ["usergroups:read"],
  users: ["users:read"],
  views: [],
  agent_session_stopped: ["assistant:write"],
  app_home_opened: [],
  app_mention: ["app_mentions:read"],
  member_left_channel: MEMBERSHIP,
  message: HISTORY,
  subteam_members_changed: ["usergroups:read"],
  subteam_updated: ["usergroups:read"],
  user_change: ["users:read"],
};

const { features, oauth_config, settings } = readManifest();
const source = filesIn("src/slack", /\.ts$/).map(read).join("\n");
const found = (pattern, text = source) => [...text.matchAll(pattern)].map(([, name]) => name);
const listened = (kind) => found(new RegExp(`\\bapp\\.${kind}(?:<.*>)?\\(\\s*"([^"]+)"`, "g"));

const storedBeforeAck = found(/switch \(event\.type\) \{(.*?)\n\}/gs).flatMap((body) => found(/case "(\w+)"/g, body));
const events = [...listened("event"), ...storedBeforeAck];

function methodsOf(family, path) {
  if (typeof family === "function") return [path];
  if (family?.constructor !== Object) return [];
  return Object.entries(family).flatMap(([name, member]) => methodsOf(member, path ? `${path}.${name}` : name));
}

const unspaced = source.replace(/\s+/g, "");
const methods = [...methodsOf({ ...new WebClient() }).filter((name) => name.includes(".")), "filesUploadV2"].filter(
  (name) => unspaced.includes(`.${name}(`),
);

function scopesFor(name) {
  const key = Object.keys(SCOPES).find((known) => name === known || name.startsWith(`${known}.`));
  if (!key) throw new Error(`Add the scopes of ${name} to this test.`);
  return SCOPES[key];
}

test("it subscribes to exactly the events that the code handles", () => {
  const kinds = ["channels", "groups", "im", "mpim"].map((kind) => `message.${kind}`);
  const subscriptions = events.flatMap((event) => (event === "message" ? kinds : event));
  expect(new Set(settings.event_subscriptions.bot_events)).toEqual(new Set(subscriptions));
});

test("it declares exactly the commands and shortcuts that the code answers", () => {
  expect(new Set(features.slash_commands.map(({ command }) => command))).toEqual(new Set(listened("command")));
  expect(new Set(features.shortcuts.map(({ callback_id }) => callback_id))).toEqual(new Set(listened("shortcut")));
});

test("it asks for exactly the scopes that those, and the code's calls, need", () => {
  const needed = ["commands", ...[...methods, ...events].flatMap(scopesFor)];
  expect(new Set(oauth_config.scopes.bot)).toEqual(new Set(needed));
});

test("the set-up guide says what each scope is for", () => {
  const rows = found(/^- (`[a-z_]+(?::\w+)?`.*?): /gm, read("docs/slack-setup.md"));
  expect(new Set(found(/`(.+?)`/g, rows.join()))).toEqual(new Set(oauth_config.scopes.bot));
});

test("manifest-basic.yml is today's manifest, with nothing of the agent view", () => {
  const basic = parse(read("manifest-basic.yml"));
  expect(basic, 'Run "npm run docs:link"').toEqual(readBasicManifest());
  expect(JSON.stringify(basic)).not.toMatch(/agent|assistant/);
});
