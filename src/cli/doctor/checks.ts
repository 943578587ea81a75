import { PROVIDERS } from "../../agent/providers/index.ts";
import { readRegion } from "../../app/calendars.ts";
import type { Config, Setting } from "../../app/config.ts";
import { loadHolidays } from "../../app/holidays-file.ts";
import { createLog } from "../../log.ts";
import { DAY } from "../../plumbing/durations.ts";
import { counted } from "../../plumbing/text.ts";
import { SetupError } from "../../setup-error.ts";
import { checkAppToken, createSlackClient, identify } from "../../slack/api/client.ts";
import { listWorkspaces } from "../../slack/api/organisation.ts";
import { AGENT_SCOPE, readBasicManifest } from "../../slack/manifest.ts";
import { checkDatabase } from "./check-database.ts";
import { checkModel } from "./check-model.ts";
import type { Check, Finding } from "./finding.ts";

const PROXIES: Setting[] = ["HTTPS_PROXY", "HTTP_PROXY"];
export const FOR_SLACK: Setting[] = [...PROXIES, "SLACK_API_URL"];
export const FOR_THE_MODEL: Setting[] = [
  ...PROXIES,
  "NUDGE_PROVIDER",
  ...Object.values(PROVIDERS).flatMap(({ settings }) => settings),
];

/** These change nothing. */
export const CHECKS: Check[] = [
  { name: "Bot token", needs: [...FOR_SLACK, "SLACK_BOT_TOKEN"], run: checkBotToken },
  { name: "Events", needs: [...FOR_SLACK, "SLACK_APP_TOKEN", "SLACK_SIGNING_SECRET"], run: checkEvents },
  { name: "Model", needs: FOR_THE_MODEL, run: checkModel },
  { name: "Database", needs: ["DATABASE_URL"], run: checkDatabase },
  { name: "Holidays", needs: ["NUDGE_HOLIDAYS_FILE"], run: checkHolidays },
];

/** What is lost without each. */
const OPTIONAL_SCOPES: Record<string, string> = { "usergroups:read": "user groups" };

async function checkBotToken(config: Config): Promise<Finding> {
  const client = createSlackClient(config, createLog("silent"));
  const { url, scopes, isOrgWide } = await identify(client);
  const workspaces = isOrgWide ? (await listWorkspaces(client)).length : undefined;
  if (workspaces === 0) {
    throw new SetupError(
      "It is installed for the organisation, but in no workspace. An org admin must add it to some.",
    );
  }
  const works = `It works in ${workspaces ? `${counted(workspaces, "workspace")} of ` : ""}${url}`;
  if (scopes.length === 0) return { note: `${works}, but the answer didn't list its scopes.` };
  const missing = readBasicManifest().oauth_config.scopes.bot.filter((scope) => !scopes.includes(scope));
  const view = scopes.includes(AGENT_SCOPE) ? "the agent view, so guests can't use it" : "no agent view";
  if (missing.length === 0) return { ok: `${works}, with every scope. It has ${view}.` };
  const fix = "Add each on the app's OAuth & Permissions page, then reinstall the app.";
  const lost = missing.map((scope) => OPTIONAL_SCOPES[scope]);
  // Everyone whom only a group allows would be refused.
  const needsGroups = config.NUDGE_ALLOWED_USERS?.some((id) => id.startsWith("S"));
  if (lost.includes(undefined) || needsGroups) throw new SetupError(`It lacks ${missing.join(", ")}. ${fix}`);
  return { note: `${works}, but without ${missing.join(", ")}, ${lost.join(" and ")} are off. ${fix}` };
}

async function checkEvents(config: Config): Promise<Finding> {
  if (!config.SLACK_APP_TOKEN) {
    return { note: "Over HTTP. Only Slack can test SLACK_SIGNING_SECRET: verify the Request URL while Nudge runs." };
  }
  // This asks for a socket's address and doesn't connect, so a running bot misses no event.
  await checkAppToken(config, createLog("silent"));
  return { ok: "SLACK_APP_TOKEN works for Socket Mode." };
}

async function checkHolidays(config: Config): Promise<Finding> {
  const [region, holidays] = [await readRegion(config), await loadHolidays(config)];
  if (!holidays) return { ok: `People who have chosen no region have ${region ? `those of ${region}` : "none"}.` };
  const year = Array.from({ length: 365 }, (_, days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10));
  const coming = year.filter((day) => holidays.has(day));
  if (coming.length === 0) return { note: "NUDGE_HOLIDAYS_FILE has none in the coming year. Get a newer calendar." };
  return { ok: `${counted(coming.length, "day")} in the coming year, the first on ${coming[0]}.` };
}
