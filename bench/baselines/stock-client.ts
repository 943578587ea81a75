// Slack's client as it ships, on Node's `fetch`.
import { WebClient } from "@slack/web-api";
import { clientOptions, TIMEOUT } from "../../src/slack/api/client.ts";
import { config, log } from "./child.ts";
import { serveTimer } from "./timer.ts";

await serveTimer(new WebClient(config.SLACK_BOT_TOKEN, { ...clientOptions(config, log), fetch, timeout: TIMEOUT }));
