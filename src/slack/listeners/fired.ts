import type { App } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { perform } from "../../actions/perform.ts";
import { InputError } from "../../messages/input-error.ts";
import { scopeIn } from "../../place.ts";
import { HOUR } from "../../plumbing/durations.ts";
import { oneLine } from "../../plumbing/text.ts";
import { checkMayAnswer, clickedCopy } from "../../reminders/actions/answers/answering.ts";
import { done } from "../../reminders/actions/answers/done.ts";
import { leaveFromCopy } from "../../reminders/actions/answers/leave-copy.ts";
import { snooze } from "../../reminders/actions/answers/snooze.ts";
import { cancel } from "../../reminders/actions/stop.ts";
import { findDelivery, redrawCopies } from "../../reminders/occurrences/deliveries.ts";
import { findStatus } from "../../reminders/occurrences/statuses.ts";
import { snoozeForm } from "../views/forms/parts.ts";
import { SNOOZES } from "../views/reminder.ts";
import { type Click, onClick } from "./handling/clicks.ts";
import { type Actor, actor, type ListenerContext } from "./handling/listener-context.ts";
import { onSubmit } from "./handling/submissions.ts";
import { type ListAddress, redrawList } from "./lists/list-views.ts";

type FiredClick = Click<[deliveryId: string, snooze?: number]>;

/** The form for a time of one's own. `list` is the list that it was opened from, if any. */
export async function snoozeFormFor(
  deps: ListenerContext,
  asker: Actor,
  deliveryId: string,
  list?: ListAddress,
): Promise<ModalView> {
  const { db } = deps.workspace.store;
  const { delivery, occurrence } = await clickedCopy(db, deliveryId);
  await checkMayAnswer(db, occurrence, asker.person.id);
  const status = await findStatus(db, occurrence.id, asker.person.id);
  const at = (status?.state === "snoozed" && status.wake_at) || asker.at + HOUR;
  return snoozeForm(asker.t, { deliveryId, list }, { at, zone: asker.person.zone ?? delivery.zone });
}

/** The controls under a reminder that has arrived. */
export function listenToFired(app: App, deps: ListenerContext): void {
  const { workspace } = deps;
  const { store } = workspace;

  async function handle({ verb, value: [deliveryId, choice = 0], user, message, open }: FiredClick) {
    const asker = await actor(deps, user, scopeIn(message?.channel ?? user, user).channel);
    if (verb === "done") return void (await perform(workspace, asker, done, { deliveryId }, message?.url));
    if (verb === "cancel" || verb === "leave") {
      const { occurrence } = await clickedCopy(store.db, deliveryId);
      if (verb === "cancel") await perform(workspace, asker, cancel, occurrence.reminderId);
      else await leaveFromCopy(workspace, asker, occurrence);
      await redraw(deliveryId, user);
      // A message that several people share may look the same afterwards.
      return verb === "leave" ? asker.t("notice.left", { content: oneLine(occurrence.content, 80) }) : undefined;
    }
    const when = SNOOZES[choice]?.when;
    if (when) await perform(workspace, asker, snooze, { deliveryId, when });
    else await open(await snoozeFormFor(deps, asker, deliveryId));
    return undefined;
  }

  const redraw = (deliveryId: string, user: string) =>
    store.transaction(async (tx) => {
      const delivery = await findDelivery(tx.db, deliveryId);
      if (delivery) await redrawCopies(tx, [delivery.occurrenceId], { by: user, users: [user] });
    });

  onClick(app, deps, "fired", (click: FiredClick) =>
    handle(click).catch(async (error) => {
      // The button may have been stale.
      if (error instanceof InputError) await redraw(click.value[0], click.user);
      throw error;
    }),
  );

  type State = { deliveryId: string; list?: ListAddress };
  onSubmit<State>(app, deps, "snooze", async ({ asker, values: { date, time }, state: { deliveryId, list } }) => {
    await perform(workspace, asker, snooze, { deliveryId, when: { date, time } });
    return { afterwards: list && (() => redrawList(deps, asker, list)) };
  });
}
