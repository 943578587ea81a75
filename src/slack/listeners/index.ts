import type { App } from "@slack/bolt";
import { listenToCards } from "./cards/cards.ts";
import { listenToReviews } from "./cards/review.ts";
import { listenToCommand } from "./command.ts";
import { listenToFiles } from "./files.ts";
import { listenToFired } from "./fired.ts";
import { listenToGroups } from "./groups.ts";
import type { ListenerContext } from "./handling/listener-context.ts";
import { listenToHome } from "./lists/home.ts";
import { listenToLists } from "./lists/lists.ts";
import { listenToNewReminders } from "./new-reminder.ts";
import { listenToTasks } from "./tasks.ts";

/** Clicks, forms and commands. None of them calls the model. */
export function addListeners(app: App, deps: ListenerContext): void {
  listenToCards(app, deps);
  listenToReviews(app, deps);
  listenToFired(app, deps);
  listenToTasks(app, deps);
  listenToLists(app, deps);
  listenToHome(app, deps);
  listenToGroups(app, deps);
  listenToNewReminders(app, deps);
  listenToFiles(app, deps);
  listenToCommand(app, deps);
}
