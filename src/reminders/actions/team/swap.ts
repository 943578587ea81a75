import { z } from "zod";
import type { CardKind } from "../../../actions/action.ts";
import { InputError } from "../../../messages/input-error.ts";
import { tell } from "../../../outbox/posts.ts";
import { oneLine } from "../../../plumbing/text.ts";
import { calendarsFor } from "../../calendars.ts";
import { findVisible } from "../../permissions.ts";
import { manages, recipientOf } from "../../spec.ts";
import { positionSchema, timelineSchema } from "../../timeline/position.ts";
import { traded } from "../../timeline/rotation.ts";
import { summarizeSpec } from "../../words/for-model.ts";
import { nameOf } from "../../words/names.ts";
import { turnLines } from "../../words/team-words.ts";
import { changeSeries, lockSeries } from "../series.ts";

const input = timelineSchema.extend({
  reminderId: z.string(),
  revision: z.int(),
  users: z.tuple([z.string(), z.string()]),
  /** The turns once they have swapped. */
  turns: positionSchema.shape.turns,
});

type Swap = z.output<typeof input>;

const namesIn = ({ spec, users }: Swap) => users.map((user) => recipientOf(spec, user)?.name ?? user);

/** Two people in a rotation trade their next turns. Either of them may ask, as may its owner. */
export const swap: CardKind<Swap, { id: string; users: Swap["users"] }> = {
  name: "swap",
  input,
  words: { question: "swap.question", confirmed: "swap.confirmed" },

  async prepare(workspace, { scope }, { id, users }) {
    const { spec, position, revision } = await findVisible(workspace, scope, id);
    if (!spec.rotates) throw new InputError("swap.needsRotation");
    if (users[0] === users[1] || !users.every((user) => recipientOf(spec, user))) throw new InputError("swap.needsTwo");
    const turns = traded({ spec, position }, await calendarsFor(workspace, spec), users);
    if (!turns) throw new InputError("swap.unavailable");
    return { reminderId: id, revision, spec, position, users, turns };
  },
  async authorize(workspace, scope, { reminderId, users }) {
    const { spec } = await findVisible(workspace, scope, reminderId);
    if (!manages(spec, scope.user) && !users.includes(scope.user))
      throw new InputError("swap.notYours", { owner: spec.owner.name });
  },
  async apply(applying, swapping) {
    const { reminderId, revision, spec, position, users, turns } = swapping;
    const current = await lockSeries(applying, reminderId, revision);
    await changeSeries(applying, current, {
      spec: current.spec,
      turns: { from: position.turns, to: turns },
      news: { key: "since.changed" },
    });
    const [first = "", second = ""] = namesIn(swapping);
    const others = users.filter((user) => user !== applying.user);
    await tell(applying.tx, others, {
      key: "swap.notice",
      values: { first, second, content: oneLine(spec.content, 200) },
    });
  },

  async describe(workspace, swapping, card) {
    const { spec, position, turns } = swapping;
    const [first = "", second = ""] = namesIn(swapping).map((name) => nameOf({ name }));
    const after = { spec, position: { ...position, turns } };
    const lines = turnLines(after, await calendarsFor(workspace, spec), card);
    return {
      text: spec.content,
      lines: [card.t("swap.trade", { first, second }), ...lines],
      notes: [card.t("swap.othersStay")],
    };
  },
  summarize: ({ spec, position }) => summarizeSpec(spec, position.firedThrough),
  subjectOf: ({ reminderId }) => reminderId,
  isPrivate: ({ spec }) => Boolean(spec.private),
};
