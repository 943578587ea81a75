import type { RequestListener } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { App, HTTPReceiver, type Receiver, type ReceiverEvent, SocketModeReceiver } from "@slack/bolt";
import type { Log } from "../log.ts";
import { SECOND } from "../plumbing/durations.ts";
import type { SlackSettings } from "./api/client.ts";
import { checkAppToken, clientOptions, sdkLogger, untilSlackAnswers } from "./api/client.ts";
import { socketDispatcher } from "./api/socket-dispatcher.ts";
import { createEventHandler } from "./listeners/events.ts";
import type { ListenerContext } from "./listeners/handling/listener-context.ts";
import { addListeners } from "./listeners/index.ts";

export interface Connection {
  /** Set over HTTP, to serve `/slack/events`. */
  requestListener?: RequestListener;
  isConnected(): boolean;
  start(): Promise<void>;
  stop(): Promise<void>;
}

const RECONNECT_AFTER = 3 * SECOND;
const CLOSING = 2;

/** Prepares Bolt for Socket Mode or for HTTP. */
export function createConnection(config: SlackSettings, deps: ListenerContext): Connection {
  const { log, identity } = deps;
  const { receiver, ...connection } = config.SLACK_APP_TOKEN
    ? overSocket(config, config.SLACK_APP_TOKEN, log)
    : overHttp(config, log);

  const storeEvent = createEventHandler(deps);
  // Bolt acks an event before any listener or middleware runs. This is the one hook that comes first in both modes.
  // If it throws there is no ack, and Slack sends the event again.
  class StoringApp extends App {
    override async processEvent(event: ReceiverEvent): Promise<void> {
      const isStored = event.body.type === "event_callback" && (await storeEvent(event.body.event));
      await (isStored ? event.ack() : super.processEvent(event));
    }
  }
  const app = new StoringApp({
    receiver,
    token: config.SLACK_BOT_TOKEN,
    botId: identity.botId,
    botUserId: identity.botUserId,
    tokenVerificationEnabled: false,
    convoStore: false,
    logger: sdkLogger(log),
    clientOptions: clientOptions(config, log),
  });
  app.error(async (error) => log.error({ err: error.original ?? error }, "listener failed"));
  addListeners(app, deps);
  return connection;
}

function overHttp(config: SlackSettings, log: Log): Connection & { receiver: Receiver } {
  const receiver = new HTTPReceiver({ signingSecret: config.SLACK_SIGNING_SECRET ?? "", logger: sdkLogger(log) });
  const nothing = async () => {};
  return {
    receiver,
    requestListener: receiver.requestListener,
    isConnected: () => true,
    start: nothing,
    stop: nothing,
  };
}

function overSocket(config: SlackSettings, appToken: string, log: Log): Connection & { receiver: Receiver } {
  const receiver = new SocketModeReceiver({
    appToken,
    dispatcher: socketDispatcher(config),
    logger: sdkLogger(log),
    installerOptions: { clientOptions: clientOptions(config, log) },
  });
  const { client } = receiver;
  const connect = client.start.bind(client);
  const stopping = new AbortController();

  // The client reconnects by calling `start`, and a failure there would be an unhandled rejection that ends the process.
  async function reconnect(): ReturnType<typeof connect> {
    while (!stopping.signal.aborted) {
      try {
        return await connect();
      } catch (error) {
        if (!stopping.signal.aborted) log.warn({ err: error }, "can't reconnect to Slack yet");
        await sleep(RECONNECT_AFTER, undefined, { signal: stopping.signal }).catch(() => {});
      }
    }
    return { ok: false };
  }

  // The client notices a silent socket, and then waits half a minute for it to agree to close.
  let watch: NodeJS.Timeout | undefined;
  const dropIfClosing = () => client.websocket?.readyState === CLOSING && client.websocket.disconnect();

  return {
    receiver,
    isConnected: () => client.websocket?.isActive() ?? false,
    async start() {
      // The client would try some bad tokens again for ever, without a word.
      await untilSlackAnswers(
        () => checkAppToken(config, log),
        ({ message }) => log.warn({ reason: message }, "waiting for Slack"),
        stopping.signal,
      );
      client.start = reconnect;
      watch = setInterval(dropIfClosing, SECOND);
      await reconnect();
    },
    async stop() {
      stopping.abort();
      clearInterval(watch);
      await Promise.race([client.disconnect(), sleep(SECOND, undefined, { ref: false })]);
    },
  };
}
