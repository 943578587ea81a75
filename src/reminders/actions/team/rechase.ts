import type { Tx } from "../../../db/store.ts";
import { groupBy } from "../../../plumbing/lists.ts";
import { currentStatuses } from "../../occurrences/current.ts";
import { setChase } from "../../occurrences/occurrences.ts";
import { isUnfinished, updateStatuses, usersOf } from "../../occurrences/statuses.ts";

/** Chases whoever hasn't finished what has come already, afresh and counting from now. A snooze still holds it. */
export async function rechase(tx: Tx, reminderId: string, chase: number): Promise<void> {
  const unfinished = (await currentStatuses(tx.db, [reminderId])).filter(isUnfinished);
  for (const [id, statuses] of groupBy(unfinished, ({ occurrence_id }) => occurrence_id)) {
    await setChase(tx.db, id, chase);
    await updateStatuses(tx, id, usersOf(statuses, "waiting"), { chases: 0, wake_at: tx.now + chase });
    await updateStatuses(tx, id, usersOf(statuses, "snoozed"), { chases: 0 });
  }
}
