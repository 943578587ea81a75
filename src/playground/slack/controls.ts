import type { Block, Element } from "./block-kit.ts";

export interface Control {
  blockId: string;
  element: Element;
}

/** What a person enters: text, a date, a time, or options by label or value. */
export type Entry = string | string[];

function elementsOf(block: Block): Element[] {
  if (block.type === "actions") return block.elements;
  if (block.type === "input") return [block.element];
  return block.type === "section" && block.accessory ? [block.accessory] : [];
}

export function controlsOf(blocks: Block[]): Control[] {
  return blocks.flatMap((block) => elementsOf(block).map((element) => ({ blockId: block.block_id ?? "", element })));
}

/** Slack names the blocks and controls that the app left unnamed. */
export function withIds(blocks: Block[]): Block[] {
  blocks.forEach((block, index) => {
    block.block_id ??= `block-${index}`;
    elementsOf(block).forEach((element, position) => {
      element.action_id ??= `element-${position}`;
    });
  });
  return blocks;
}

/** A button's label, or the labels of a menu's options. */
export function labelsOf(element: Element): string[] {
  switch (element.type) {
    case "button":
      return [element.text.text];
    case "overflow":
    case "static_select":
    case "radio_buttons":
    case "checkboxes":
      return element.options.map((option) => option.text.text);
    default:
      return [];
  }
}

function pick<Option extends { value: string; text: { text: string } }>(options: Option[], wanted: string): Option {
  const option = options.find((it) => it.value === wanted) ?? options.find((it) => it.text.text === wanted);
  if (!option) throw new Error(`No option "${wanted}" among: ${options.map((it) => it.text.text).join(", ")}`);
  return option;
}

export function initialEntry(element: Element): Entry {
  switch (element.type) {
    case "plain_text_input":
      return element.initial_value ?? "";
    case "datepicker":
      return element.initial_date ?? "";
    case "timepicker":
      return element.initial_time ?? "";
    case "static_select":
    case "radio_buttons":
      return element.initial_option?.value ?? "";
    case "checkboxes":
      return element.initial_options?.map((option) => option.value) ?? [];
    default:
      return "";
  }
}

/** A control's value as Slack reports it, in an action and in a view's state alike. */
export function stateOf(element: Element, entry: Entry = initialEntry(element)): object {
  const { type } = element;
  const entries = [entry].flat().filter(Boolean);
  const first = entries[0] ?? null;
  switch (type) {
    case "button":
      return { type, text: element.text, value: element.value };
    case "plain_text_input":
      return { type, value: first };
    case "datepicker":
      return { type, selected_date: first };
    case "timepicker":
      return { type, selected_time: first };
    case "checkboxes":
      return { type, selected_options: entries.map((it) => pick(element.options, it)) };
    default:
      return { type, selected_option: first && pick(element.options, first) };
  }
}
