import { MAX_PROPOSALS, openCard, type Proposed } from "../actions/cards.ts";
import { prepare } from "../actions/perform.ts";
import { askerAlone, type Workspace } from "../actions/workspace.ts";
import { InputError } from "../messages/input-error.ts";
import { translatorFor } from "../messages/translator.ts";
import type { Person } from "../people/directory.ts";
import { readLastZone, saveLastZone } from "../people/settings.ts";
import { newId } from "../plumbing/ids.ts";
import { inChunks } from "../plumbing/lists.ts";
import { zoneInWords } from "../time/words/words.ts";
import { update } from "./actions/update.ts";
import { loadActive } from "./queries.ts";
import { isPersonal, repeats } from "./spec.ts";

/** Offers, once for each new zone, to move the personal repeats that ran in the old one. Nothing moves unconfirmed. */
export async function offerZoneMove(workspace: Workspace, person: Person): Promise<void> {
  const { store } = workspace;
  const { id: user, zone } = person;
  const from = await readLastZone(store.db, user);
  if (!zone || zone === from || person.standing !== "member") return;
  const asker = askerAlone(person, store.now());
  const proposed: Proposed[] = [];
  for (const { id, spec } of await loadActive(store.db, asker.scope)) {
    const runsIn = spec.schedules[0].zone;
    // One that was set for a named zone is meant to stay there.
    const isLeftBehind = (runsIn === spec.owner.zone || runsIn === from) && runsIn !== zone;
    if (spec.owner.id !== user || !isPersonal(spec) || !repeats(spec) || !isLeftBehind) continue;
    try {
      proposed.push({
        id: newId(),
        action: await prepare(workspace, asker, update, { id, patch: { moveToZone: zone } }),
      });
    } catch (error) {
      // It has no occurrence left in the new zone.
      if (!(error instanceof InputError)) throw error;
    }
  }
  const intro = {
    key: "zoneMove.offer",
    values: { zone: zoneInWords(zone, await translatorFor(person.style)) },
  } as const;
  await store.transaction(async (tx) => {
    await saveLastZone(tx.db, user, zone);
    for (const rows of inChunks(proposed, MAX_PROPOSALS)) {
      await openCard(tx, { asker: user, space: user, place: { channel: user }, intro }, rows);
    }
  });
}
