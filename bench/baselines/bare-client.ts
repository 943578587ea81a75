// The bot's own Slack client, with nothing else to do.
import { client } from "./child.ts";
import { serveTimer } from "./timer.ts";

await serveTimer(client);
