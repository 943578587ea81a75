// The scripted model in a process of its own, so that reading a PDF doesn't stop the clock of Slack's stand-in.
import { constants, setPriority } from "node:os";
import { ScriptedClaude, says } from "../../test/support/claude.ts";
import { serve } from "./child.ts";

// Nor may it take a core from the bot, which a real model never does.
setPriority(constants.priority.PRIORITY_LOW);

const claude = await new ScriptedClaude().start();
claude.otherwise = () => {
  claude.requests.length = 0;
  return says("It is a report.");
};
serve(() => claude.settings());
