import type { RequestListener } from "node:http";
import { Claude } from "../agent/claude.ts";
import { hasModel } from "../agent/providers/index.ts";
import { AllowedUsers } from "../conversation/limits/allowed-users.ts";
import { Budget } from "../conversation/limits/budget.ts";
import { SYSTEM_PROMPT } from "../conversation/prompt/system-prompt.ts";
import { Inbox } from "../conversation/turn/inbox.ts";
import { clearExpired, createKeyv } from "../db/key-values.ts";
import { type Clock, openStore, type Store } from "../db/store.ts";
import type { Log } from "../log.ts";
import { createMetrics } from "../metrics.ts";
import { Outbox } from "../outbox/outbox.ts";
import { SECOND } from "../plumbing/durations.ts";
import { Worker } from "../queue/worker.ts";
import { REMINDER_KINDS } from "../reminders/actions/card-kinds.ts";
import { restyleRecipients } from "../reminders/restyle.ts";
import { createSlackClient } from "../slack/api/client.ts";
import { SlackDirectory } from "../slack/api/directory.ts";
import { SlackPoster } from "../slack/api/poster.ts";
import { SlackChat } from "../slack/api/replying/chat.ts";
import { Streams } from "../slack/api/replying/streams.ts";
import { createConnection } from "../slack/connection.ts";
import { createDraw } from "../slack/draw.ts";
import { Toolset } from "../tools/index.ts";
import { openCalendars } from "./calendars.ts";
import type { Config, Environment } from "./config.ts";
import { startCron } from "./cron.ts";
import { startServer } from "./server.ts";
import { createUpkeep } from "./upkeep.ts";
import { waitForSlack } from "./wait-for-slack.ts";

export interface AppOptions {
  log: Log;
  now?: Clock;
  /** Serves every path that is not the bot's own. */
  page?: RequestListener;
  /** What `defineTool` and `defineAction` made, in place of a `NUDGE_TOOLS` module. */
  tools?: object;
  /** Where outside tools find their own settings. */
  environment?: Environment;
}

export interface App {
  url: string;
  store: Store;
  /** Does now what is done every second. */
  tick(): Promise<void>;
  /** Does now what is done every ten minutes. */
  housekeep(): Promise<void>;
  stop(): Promise<void>;
}

/** How long the work in hand gets at shutdown. With the socket's second, all is over well within ten. */
const GRACE = { turns: 2 * SECOND, posts: 3 * SECOND };

export async function startApp(config: Config, options: AppOptions): Promise<App> {
  const stops: (() => unknown)[] = [];
  async function stop(): Promise<void> {
    for (const stopOne of stops.splice(0).reverse()) await stopOne();
  }
  try {
    return { ...(await start(config, options, (stopOne) => stops.push(stopOne))), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Connects the parts. They stop in the reverse of the order in which they start. */
async function start(
  config: Config,
  options: AppOptions,
  onStop: (stop: () => unknown) => void,
): Promise<Omit<App, "stop">> {
  const { log, now = () => Date.now(), page, environment = {} } = options;
  const metrics = createMetrics();
  const calendars = await openCalendars(config);
  const toolset = await Toolset.open(config, { log, environment, exports: options.tools });
  onStop(() => toolset.outside.stop());
  const client = createSlackClient(config, log);
  const identity = await waitForSlack(config, client, log);
  const store = await openStore(config.DATABASE_URL, now);
  onStop(() => store.close());

  await calendars.preload(store.db);
  const keyv = await createKeyv(store);
  const directory = new SlackDirectory(client, identity, keyv, store.db);
  const workspace = { store, directory, calendars };
  const kinds = new Map([...REMINDER_KINDS, toolset.kind].map((kind) => [kind.name, kind]));
  const streams = new Streams(client, keyv);
  const poster = new SlackPoster(client, identity, streams);
  const chat = new SlackChat(config, client, identity, directory, streams);
  const claude = hasModel(config) ? new Claude(config, SYSTEM_PROMPT, [], log) : undefined;
  const allowedUsers = new AllowedUsers(config.NUDGE_ALLOWED_USERS, directory, now);
  const budget = new Budget(store, config, metrics, log);

  const outbox = new Worker(new Outbox(store, poster, createDraw(workspace, kinds), log, metrics), store, log, metrics);
  const inbox = new Worker(
    new Inbox({
      config,
      workspace,
      kinds,
      chat,
      claude,
      allowedUsers,
      budget,
      toolset,
      log,
      metrics,
    }),
    store,
    log,
    metrics,
  );
  const { tick, housekeep, health, readMetrics, stop } = createUpkeep(
    workspace,
    [outbox, inbox],
    { history: config.NUDGE_HISTORY_DAYS, audit: config.NUDGE_AUDIT_DAYS },
    log,
    metrics,
  );
  const listenerContext = {
    workspace,
    kinds,
    client,
    identity,
    directory,
    status: chat.status,
    streams,
    log,
    metrics,
    checkTurns: inbox.check,
  };
  const slack = createConnection(config, listenerContext);

  const server = await startServer(config, {
    health: async () => ({ ...(await health()), slack: slack.isConnected() && poster.tokenWorks }),
    metrics: readMetrics,
    slack: slack.requestListener,
    other: page,
  });
  onStop(server.destroy);
  // A stubborn server takes seconds to end, so that begins while the last posts go out.
  onStop(() => Promise.all([outbox.stop(GRACE.posts), toolset.outside.stop()]));
  await outbox.start();
  onStop(() => inbox.stop(GRACE.turns));
  await inbox.start();
  onStop(stop);
  const clearCache = () => clearExpired(keyv).catch((err) => log.warn({ err }, "can't clear the cache"));
  onStop(startCron({ "* * * * * *": tick, "17 3-59/10 * * * *": () => clearCache().then(housekeep) }));
  onStop(server.close);
  onStop(slack.stop);
  const stopping = new AbortController();
  const restyling = restyleRecipients(workspace, keyv, stopping.signal).catch((err) => {
    if (!stopping.signal.aborted) log.warn({ err }, "can't read recipients' languages, so the next start tries again");
  });
  onStop(() => {
    stopping.abort();
    return restyling;
  });
  await Promise.all([tick(), slack.start()]);
  return { url: server.url, store, tick, housekeep };
}
