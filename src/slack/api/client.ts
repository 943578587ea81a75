import { setTimeout as sleep } from "node:timers/promises";
import { type Logger, LogLevel, WebClient, type WebClientOptions } from "@slack/web-api";
import type { Log } from "../../log.ts";
import { SECOND } from "../../plumbing/durations.ts";
import { SetupError } from "../../setup-error.ts";
import { isTokenError, toPostError } from "./errors.ts";
import { lightFetch } from "./light-fetch.ts";

export interface SlackSettings {
  SLACK_BOT_TOKEN: string;
  SLACK_APP_TOKEN?: string;
  SLACK_SIGNING_SECRET?: string;
  SLACK_API_URL: string;
  HTTPS_PROXY?: string;
  HTTP_PROXY?: string;
}

export const TIMEOUT = 10 * SECOND;

const LONGEST_WAIT = 5 * SECOND;

export interface Identity {
  botUserId: string;
  botId: string;
  /** For an org-wide install, this is the organisation's id. */
  teamId: string;
  enterpriseId?: string;
  /** One install serves several workspaces of an Enterprise Grid organisation. */
  isOrgWide: boolean;
  /** The workspace's address, ending in a slash. */
  url: string;
  scopes: string[];
}

/** Slack's libraries print whole payloads and tokens at their debug level, so that level is never passed on. */
export function sdkLogger(log: Log): Logger {
  const ignore = () => {};
  const pass = (level: "debug" | "warn") => (first: unknown) =>
    log[level]({ source: "slack-sdk" }, typeof first === "string" ? first : "error in Slack's library");
  return {
    debug: ignore,
    info: pass("debug"),
    warn: pass("warn"),
    error: pass("warn"),
    setLevel: ignore,
    setName: ignore,
    getLevel: () => LogLevel.INFO,
  };
}

/** A fresh object each time, because Socket Mode writes into the one that it is given. */
export function clientOptions(config: SlackSettings, log: Log): WebClientOptions {
  return {
    slackApiUrl: config.SLACK_API_URL,
    logger: sdkLogger(log),
    fetch: lightFetch(TIMEOUT),
    // The client's own retries post twice after a lost reply, and its wait on a 429 holds up every channel.
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    // Above what the outbox can use, so that clicks are answered during a burst.
    maxRequestConcurrency: 300,
  };
}

export function createSlackClient(config: SlackSettings, log: Log): WebClient {
  return new WebClient(config.SLACK_BOT_TOKEN, clientOptions(config, log));
}

export async function identify(client: WebClient): Promise<Identity> {
  try {
    const auth = await client.auth.test();
    return {
      botUserId: auth.user_id ?? "",
      botId: auth.bot_id ?? "",
      teamId: auth.team_id ?? "",
      enterpriseId: auth.enterprise_id,
      isOrgWide: auth.is_enterprise_install ?? false,
      url: auth.url ?? "",
      scopes: auth.response_metadata?.scopes ?? [],
    };
  } catch (error) {
    throw startUpError(
      error,
      "SLACK_BOT_TOKEN",
      "Copy the Bot User OAuth Token from the app's OAuth & Permissions page.",
    );
  }
}

export async function checkAppToken(config: SlackSettings, log: Log): Promise<void> {
  const fix =
    "Make an App-Level Token with connections:write on the app's Basic Information page, and turn Socket Mode on.";
  await new WebClient(config.SLACK_APP_TOKEN, clientOptions(config, log)).apps.connections
    .open()
    .catch((error) => Promise.reject(startUpError(error, "SLACK_APP_TOKEN", fix)));
}

/** Slack gave no verdict on the token. */
class SlackUnreachable extends SetupError {
  constructor(
    code: string,
    readonly retryAfter = 0,
  ) {
    super(`Can't reach Slack (${code}). Check the network, HTTPS_PROXY and SLACK_API_URL.`);
  }
}

function startUpError(error: unknown, setting: string, fix: string): SetupError {
  const failure = toPostError(error);
  const { kind, code, retryAfter } = failure;
  const isRefused = isTokenError(failure) || code === "missing_scope" || kind === "refused" || kind === "gone";
  return isRefused
    ? new SetupError(`Slack refused ${setting} (${code}). ${fix}`)
    : new SlackUnreachable(code, retryAfter);
}

/** Repeats the check of a token for as long as Slack gives no verdict on it, or until `signal` aborts. */
export async function untilSlackAnswers<Result>(
  check: () => Promise<Result>,
  onWait: (reason: Error) => unknown,
  signal?: AbortSignal,
): Promise<Result> {
  for (let wait = SECOND / 4; ; wait = Math.min(wait * 2, LONGEST_WAIT)) {
    try {
      return await check();
    } catch (error) {
      if (!(error instanceof SlackUnreachable)) throw error;
      await onWait(error);
      await sleep(Math.max(wait, error.retryAfter), undefined, { signal });
    }
  }
}
