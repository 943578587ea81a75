import type { SlackEvent } from "@slack/types";
import { stopTurn } from "../../conversation/intake.ts";
import { inOrderByKey } from "../../plumbing/in-order.ts";
import { dropCoOwner } from "../../reminders/co-owners.ts";
import { dropClosedAccount, rerouteToDm } from "../../reminders/departures.ts";
import { followZone } from "../../reminders/own-zones.ts";
import { offerZoneMove } from "../../reminders/zone-move.ts";
import type { ListenerContext } from "./handling/listener-context.ts";
import { storeMessage, threadOf } from "./messages.ts";

/** Returns the handler for events that change what is stored, which runs before their ack. False for any other event. */
export function createEventHandler(deps: ListenerContext): (event: SlackEvent) => Promise<boolean> {
  const { workspace, directory } = deps;
  const inOrder = inOrderByKey();
  return async (event) => {
    switch (event.type) {
      case "app_mention":
      case "message":
        // Otherwise a message that is quick to store could overtake the one before it, and be answered first.
        await inOrder(threadOf(event), () => storeMessage(deps, event));
        return true;
      case "user_change": {
        const person = await directory.refresh(event.user);
        if (person?.standing === "deactivated") await dropClosedAccount(workspace, person);
        else if (person) {
          await followZone(workspace, person);
          await offerZoneMove(workspace, person);
        }
        return true;
      }
      case "member_left_channel":
        await rerouteToDm(workspace, event.user, event.channel);
        await dropCoOwner(workspace, event.user, event.channel);
        return true;
      case "agent_session_stopped": {
        const ts = await stopTurn(workspace.store, event.channel, event.thread_ts);
        await deps.checkTurns();
        deps.status.set(event.channel, event.thread_ts);
        // Slack has most likely stopped it already, so the ack doesn't wait for this.
        if (ts) deps.streams.stop({ channel: event.channel, ts }).catch(() => {});
        return true;
      }
      default:
        return false;
    }
  };
}
