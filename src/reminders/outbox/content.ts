import { findCard } from "../../store/cards.ts";
import { findDelivery } from "../../store/deliveries.ts";
import type { Message } from "../../store/messages.ts";
import { findEdit } from "../../store/notes.ts";
import { receiptsOf } from "../../store/receipts.ts";
import { findReminders } from "../../store/reminders.ts";
import type { Db } from "../../store/tables.ts";
import type { Content } from "./poster.ts";

/** What a card, an edit or a fired reminder says now. Undefined if its rows have been deleted. */
export async function currentContent(
  db: Db,
  { kind, id }: { kind: "card" | "edit" | "fired-reminder"; id: string },
  message: Message | undefined,
): Promise<Content | undefined> {
  if (kind === "card") {
    const card = await findCard(db, id);
    return card && { kind, card };
  }
  if (kind === "edit") {
    const edit = await findEdit(db, id);
    return edit && { kind, edit };
  }
  const delivery = message && (await findDelivery(db, id));
  if (!delivery) return undefined;
  const [reminder] = await findReminders(db, [delivery.reminderId]);
  const receipts = await receiptsOf(db, id);
  return {
    kind: "reminder",
    delivery,
    sentAt: message.posted_at,
    redirected: message.redirected === 1,
    ended: reminder?.state !== "active",
    receipts: receipts.map((receipt) =>
      receipt.state === "passed" && reminder?.state === "cancelled" ? { ...receipt, state: "closed" } : receipt,
    ),
  };
}
