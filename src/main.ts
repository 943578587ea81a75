#!/usr/bin/env node
import { existsSync } from "node:fs";
import { Command } from "commander";
import packageJson from "../package.json" with { type: "json" };
import { DEFAULT_DATABASE_FILE, loadEnvironment } from "./config.ts";
import { InputError } from "./input-error.ts";

const environment = () => loadEnvironment(process.env);
// Each command loads only its own code.
const serve = async () => (await import("./cli/serve.ts")).serve(environment());
const playground = async () => (await import("./cli/playground.ts")).playground(environment());

/** A set-up that has lost its settings must fail loudly, not open a playground while real reminders go unsent. */
function serveOrPlay(): Promise<void> {
  const setting = Object.keys(environment()).find((name) => name.startsWith("SLACK_") || name === "DATABASE_URL");
  const reason = setting ? `${setting} is set` : existsSync(DEFAULT_DATABASE_FILE) && `${DEFAULT_DATABASE_FILE} exists`;
  console.error(
    reason ? `${reason}, so this is "nudge serve".` : 'No Slack settings were found, so this is "nudge playground".',
  );
  return reason ? serve() : playground();
}

const program = new Command("nudge")
  .description(`${packageJson.description}\nWith no command: serve if Slack is set up, and otherwise playground.`)
  .version(packageJson.version)
  .showHelpAfterError()
  .action(serveOrPlay);
program.command("serve").description("run the bot").action(serve);
program.command("playground").description("try the bot in a browser, with no Slack account").action(playground);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exit(1);
}
