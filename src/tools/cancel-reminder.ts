import { z } from "zod";
import { draftStop } from "../reminders/handover.ts";
import { findVisible, ownerHasLeft } from "../reminders/permissions.ts";
import { lastStepField, reminderIdsField } from "./fields.ts";
import { defineTool, proposal } from "./tool.ts";

export const cancelReminder = defineTool({
  name: "cancel_reminder",
  description:
    "Proposes to stop confirmed reminders for good, on a card that the speaker confirms. " +
    "A speaker who only receives one leaves it, and it goes on for the others. " +
    "To skip a date or pause, use update_reminder; an open card has its own Cancel button. Returns the proposals' ids.",
  input: z.strictObject({ ids: reminderIdsField, last_step: lastStepField }),
  proposes: true,
  step: () => ({ title: "Preparing to cancel" }),
  async run(input, context) {
    const { services, asker } = context;
    const changes = [...new Set(input.ids)].map(async (id) => {
      const reminder = await findVisible(services, asker.scope, id);
      return draftStop(reminder, asker.person.id, await ownerHasLeft(services, reminder.plan));
    });
    return proposal(context, await Promise.all(changes), input);
  },
});
