import type { ActionKind } from "../../actions/action.ts";
import { InputError } from "../../messages/input-error.ts";
import { calendarsFor } from "../calendars.ts";
import { findVisible } from "../permissions.ts";
import { isPersonal, manages, receives } from "../spec.ts";
import type { Position } from "../timeline/position.ts";
import { asSeenBy, comingTimes, nextFor, roundOf } from "../timeline/timeline.ts";
import { changeSeries, lockSeries } from "./series.ts";

interface Skip {
  reminderId: string;
  revision: number;
  content: string;
  dueAt: number;
  /** Others miss it too. */
  isForAll: boolean;
  /** The reminder's settled times afterwards. */
  settled: Position["settled"];
}

/** Leaves out a repeat's next time: for everyone if its owner asks, and otherwise for whoever does. `undo` puts it back. */
export const skipNext: ActionKind<Skip, { id: string; dueAt: number; undo?: boolean }> = {
  name: "skip-next",

  async prepare(workspace, { scope, at: now }, { id, dueAt, undo }) {
    const reminder = await findVisible(workspace, scope, id);
    const { spec, position, revision } = reminder;
    const user = manages(spec, scope.user) ? undefined : scope.user;
    const calendarOf = await calendarsFor(workspace, spec);
    // In other zones, the same local time is the same occurrence.
    const roundsAt = (at: number) => spec.schedules.map((schedule) => roundOf({ at, schedule }));
    const skip = { reminderId: id, revision, content: spec.content, dueAt, isForAll: !user && !isPersonal(spec) };
    if (undo) {
      const isIt = (entry: Position["settled"][number]) =>
        entry.user === user && roundsAt(entry.at).some((round) => roundsAt(dueAt).includes(round));
      if (dueAt <= now || !position.settled.some(isIt)) throw new InputError("reminder.changedMeanwhile");
      return { ...skip, settled: position.settled.filter((entry) => !isIt(entry)) };
    }
    const next = nextFor(reminder, asSeenBy(calendarOf, spec, scope.channel ? undefined : scope.user), scope.user);
    if (next?.at !== dueAt) throw new InputError("reminder.changedMeanwhile");
    const alike = user ? [] : comingTimes(reminder, calendarOf, 2).filter((time) => roundOf(time) === roundOf(next));
    const times = new Set([next, ...alike].map(({ at }) => at));
    return { ...skip, settled: [...position.settled, ...[...times].map((at) => ({ at, user }))] };
  },
  async authorize(workspace, scope, { reminderId }) {
    const { spec } = await findVisible(workspace, scope, reminderId);
    const isTheirs = receives(spec, scope.user) && !spec.rotates;
    if (!manages(spec, scope.user) && !isTheirs) throw new InputError("refused.update", { owner: spec.owner.name });
  },
  async apply(applying, { reminderId, revision, settled, dueAt }) {
    const current = await lockSeries(applying, reminderId, revision);
    if (dueAt <= applying.tx.now) throw new InputError("reminder.changedMeanwhile");
    const news = manages(current.spec, applying.user) ? ({ key: "since.changed" } as const) : undefined;
    await changeSeries(
      applying,
      { ...current, position: { ...current.position, settled } },
      { spec: current.spec, news },
    );
  },
  subjectOf: ({ reminderId }) => reminderId,
};
