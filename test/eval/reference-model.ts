import { reply, says, toolUse } from "../support/claude.ts";

const TOOLS = { set: "set_reminder", update: "update_reminder", cancel: "cancel_reminder" };

/** A model that makes each label's reference call. Like a real one, it knows ids only from what it is sent. */
export function referenceModel({ turns }) {
  let turn = 0;
  return (request) => {
    const { card } = turns[turn++] ?? { card: [] };
    const latest = JSON.stringify(request.messages.at(-1));
    const find = (pattern, text = latest) => text.match(pattern)?.[1];
    const idOf = (name) =>
      name === "me" ? find(/Speaker: <@(\w+)/) : find(`<[@#](\\w+)\\|${name}>`, JSON.stringify(request.messages));

    const calls = card.flatMap(({ kind, to, channel, traits, call }) => {
      if (!call) return [];
      const asked = {
        content: turns
          .slice(0, turn)
          .map(({ say }) => say)
          .join(" "),
        people: to.map(idOf),
        channel: channel && idOf(channel),
        private: traits.includes("private"),
        options: traits.filter((trait) => trait !== "private"),
        replaces: find(/Proposal (\w+) is open/),
      };
      const target = kind === "set" ? asked : { ids: [find(/reminder_id\W+(\w+)/)] };
      return toolUse(TOOLS[kind], { ...target, ...call, last_step: true });
    });
    return calls.length > 0 ? reply(calls) : says("I see.");
  };
}
