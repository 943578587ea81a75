import { z } from "zod";

/** Block Kit as Slack accepts it, limits included. Only the blocks that Nudge draws are known. */
const id = z.string().min(1).max(255).optional();
const plain = (max: number) => z.looseObject({ type: z.literal("plain_text"), text: z.string().min(1).max(max) });
const text = (max: number) =>
  z.looseObject({
    type: z.enum(["plain_text", "mrkdwn"]),
    text: z.string().min(1).max(max),
    verbatim: z.boolean().optional(),
  });
const isUnique = (ids: (string | undefined)[]) => new Set(ids.filter(Boolean)).size === ids.filter(Boolean).length;

const option = z.looseObject({ text: text(75), value: z.string().min(1).max(75), description: text(75).optional() });
const options = (max: number) => z.array(option).min(1).max(max);
const confirm = z.looseObject({ title: plain(100), text: text(300), confirm: plain(30), deny: plain(30) });
const control = z.object({ action_id: id, confirm: confirm.optional(), placeholder: plain(150).optional() }).loose();

const element = z
  .discriminatedUnion("type", [
    control.extend({
      type: z.literal("button"),
      text: plain(75),
      value: z.string().min(1).max(2000).optional(),
      url: z.string().max(3000).optional(),
      style: z.enum(["primary", "danger"]).optional(),
      accessibility_label: z.string().max(75).optional(),
    }),
    control.extend({ type: z.literal("overflow"), options: options(5) }),
    control.extend({ type: z.literal("static_select"), options: options(100), initial_option: option.optional() }),
    control.extend({ type: z.literal("radio_buttons"), options: options(10), initial_option: option.optional() }),
    control.extend({ type: z.literal("checkboxes"), options: options(10), initial_options: options(10).optional() }),
    control.extend({ type: z.literal("datepicker"), initial_date: z.iso.date().optional() }),
    control.extend({ type: z.literal("timepicker"), initial_time: z.iso.time({ precision: -1 }).optional() }),
    control.extend({
      type: z.literal("plain_text_input"),
      initial_value: z.string().max(3000).optional(),
      max_length: z.number().max(3000).optional(),
      multiline: z.boolean().optional(),
    }),
  ])
  .refine((candidate) => {
    if (candidate.type !== "static_select" && candidate.type !== "radio_buttons") return true;
    const initial = candidate.initial_option;
    return !initial || candidate.options.some((it) => it.value === initial.value && it.text.text === initial.text.text);
  }, "initial_option must be one of the options");

const span = z.discriminatedUnion("type", [
  z.looseObject({ type: z.literal("text"), text: z.string().min(1) }),
  z.looseObject({ type: z.literal("link"), url: z.string().min(1), text: z.string().optional() }),
  z.looseObject({ type: z.literal("user"), user_id: z.string() }),
  z.looseObject({ type: z.literal("channel"), channel_id: z.string() }),
  z.looseObject({ type: z.literal("usergroup"), usergroup_id: z.string() }),
  z.looseObject({ type: z.literal("broadcast"), range: z.string() }),
  z.looseObject({ type: z.literal("emoji"), name: z.string() }),
]);
const paragraph = z.looseObject({
  type: z.enum(["rich_text_section", "rich_text_preformatted", "rich_text_quote"]),
  elements: z.array(span).min(1),
});

const base = z.looseObject({ block_id: id });
const block = z.discriminatedUnion("type", [
  base
    .extend({
      type: z.literal("section"),
      text: text(3000).optional(),
      fields: z.array(text(2000)).min(1).max(10).optional(),
      accessory: element.optional(),
    })
    .refine((section) => section.text ?? section.fields, "a section needs text or fields"),
  base.extend({ type: z.literal("context"), elements: z.array(text(3000)).min(1).max(10) }),
  base
    .extend({ type: z.literal("actions"), elements: z.array(element).min(1).max(25) })
    .refine(({ elements }) => isUnique(elements.map((it) => it.action_id)), "action_id must be unique in a block"),
  base.extend({ type: z.literal("header"), text: plain(150) }),
  base.extend({ type: z.literal("divider") }),
  base.extend({ type: z.literal("rich_text"), elements: z.array(paragraph).min(1) }),
  base.extend({ type: z.literal("markdown"), text: z.string().min(1) }),
  base.extend({
    type: z.literal("input"),
    label: plain(2000),
    hint: plain(2000).optional(),
    optional: z.boolean().optional(),
    element,
  }),
]);

const blocks = (max: number) =>
  z
    .array(block)
    .max(max)
    .refine((all) => isUnique(all.map((it) => it.block_id)), "block_id must be unique");

export const MARKDOWN_LIMIT = 12_000;

export const messageBlocks = blocks(50).refine(
  (all) => all.reduce((sum, it) => sum + (it.type === "markdown" ? it.text.length : 0), 0) <= MARKDOWN_LIMIT,
  "a message holds at most 12,000 characters of markdown",
);

export const viewDefinition = z
  .object({
    type: z.enum(["modal", "home"]),
    blocks: blocks(100).refine((all) => all.every((it) => it.type !== "markdown"), "markdown is for messages only"),
    title: plain(24).optional(),
    submit: plain(24).optional(),
    close: plain(24).optional(),
    callback_id: id,
    private_metadata: z.string().max(3000).default(""),
  })
  .refine((view) => view.type === "home" || view.title, "a modal needs a title")
  .refine(
    (view) => view.type === "home" || view.submit || view.blocks.every((it) => it.type !== "input"),
    "a modal with inputs needs a submit button",
  )
  .refine((view) => Buffer.byteLength(JSON.stringify(view)) <= 250_000, "a view holds at most 250 kB");

export type Block = z.infer<typeof block>;
export type Element = z.infer<typeof element>;
export type ViewDefinition = z.infer<typeof viewDefinition>;
