// The least that any bot can do: acknowledge, and answer a DM with one post.
import { SocketModeClient } from "@slack/socket-mode";
import { clientOptions, sdkLogger } from "../../src/slack/client.ts";
import { client, config, log, serve } from "./child.ts";

const socket = new SocketModeClient({
  appToken: config.SLACK_APP_TOKEN ?? "",
  logger: sdkLogger(log),
  clientOptions: clientOptions(config, log),
});
socket.on("slash_commands", ({ ack }) => ack({ text: "Heard." }));
socket.on("message", async ({ ack, event }) => {
  await ack();
  if (!event.bot_id) await client.chat.postMessage({ channel: event.channel, thread_ts: event.ts, text: "Heard." });
});
await socket.start();
serve();
