import { controlsOf, initialEntry, labelsOf } from "../../src/playground/slack/controls.ts";

const DATE_TOKEN = /<!date\^(\d+)\^[^|>]*\|([^>]*)>/g;
const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">" };

const spanText = (span) => span.text ?? span.url ?? `<@${span.user_id}>`;
const shown = (object) =>
  object?.type === "mrkdwn"
    ? object.text.replace(DATE_TOKEN, "$2").replace(/&(amp|lt|gt);/g, (entity) => ENTITIES[entity])
    : object?.text;

function linesOf(block) {
  if (block.type === "markdown") return [block.text];
  if (block.type === "rich_text") return block.elements.map((paragraph) => paragraph.elements.map(spanText).join(""));
  if (block.type === "context") return block.elements.map(shown);
  return [block.text, ...(block.fields ?? []), block.label, block.hint].map(shown);
}

/** What a message or view says, without its controls. Date tokens read as their fallback. */
export function words(surface) {
  if (surface.blocks.length === 0) return shown({ type: "mrkdwn", text: surface.text ?? "" });
  return [surface.title?.text, ...surface.blocks.flatMap(linesOf)].filter(Boolean).join("\n");
}

/** The instants of its date tokens, as `2027-01-04T09:00:00Z`. */
export const dates = (surface) =>
  [...JSON.stringify(surface.blocks).matchAll(DATE_TOKEN)].map(([, seconds]) => utc(seconds * 1000));

export const utc = (time) => new Date(time).toISOString().replace(".000", "");

/** The labels of its buttons and of its menus' options. */
export const controls = (surface) => controlsOf(surface.blocks).flatMap(({ element }) => labelsOf(element));

/** A modal's inputs: what each holds at first, by label. */
export const inputs = (view) =>
  Object.fromEntries(
    view.blocks.filter(({ type }) => type === "input").map((block) => [block.label.text, initialEntry(block.element)]),
  );

export const isReminder = (message) => message.metadata?.event_type === "nudge_reminder";
export const isOpenCard = (message) => controls(message).some((label) => label.startsWith("Confirm"));
