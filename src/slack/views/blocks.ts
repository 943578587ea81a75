import type { Button, ContextBlock, KnownBlock, PlainTextElement, PlainTextOption, SectionBlock } from "@slack/types";
import { find as findLinks } from "linkifyjs";
import { oneLine, shorten } from "../../text.ts";
import { defuse, escapeText } from "../markup.ts";

export interface MessageView {
  /** For notifications, and for screens that can't draw blocks. */
  text: string;
  blocks?: KnownBlock[];
}

const SECTION_LIMIT = 3000;
/** Escaping can make text five times as long. A piece ends between words if it can, so that no link is split. */
const ALWAYS_FITS = /[\s\S]{1,290}(?=\s|$)|[\s\S]{1,290}/gu;

/** Cuts escaped text to a length, without leaving half an entity or half a link. */
export function fit(escaped: string, limit: number): string {
  return escaped.length <= limit ? escaped : shorten(escaped, limit).replace(/(&\w*|<[^>]*)…$/, "…");
}

/** Someone's text as mrkdwn that pings nobody, with its links live. `limit` shortens what shows, not where a link leads. */
function userText(text: string, limit = Infinity): string {
  const shown = shorten(text, limit);
  const links = text.includes("://")
    ? findLinks(text, "url").filter(({ value }) => /^https?:\/\/[^|]+$/i.test(value))
    : [];
  let [written, from] = ["", 0];
  for (const { start, end, value } of links.filter((link) => link.start < shown.length - 1)) {
    const label = shown.slice(start, end) === value ? "" : `|${escapeText(shown.slice(start))}`;
    written += `${escapeText(shown.slice(from, start))}<${escapeText(value)}${label}>`;
    from = end;
  }
  return written + escapeText(shown.slice(from));
}

/** The same on one line, where it must not open a code block around what follows. */
export function userLine(text: string, limit: number): string {
  return fit(userText(oneLine(text, Infinity).replace(/`{3,}/g, "`"), limit), 600);
}

export function notificationText(text: string): string {
  return fit(defuse(escapeText(text)), 3400);
}

export function plain(text: string): PlainTextElement {
  return { type: "plain_text", text };
}

/** Without `verbatim`, Slack would turn a bare @here into a live ping. */
function mrkdwn(text: string) {
  return { type: "mrkdwn", text: fit(text, SECTION_LIMIT), verbatim: true } as const;
}

export function section(text: string, accessory?: SectionBlock["accessory"]): SectionBlock {
  return { type: "section", text: mrkdwn(text), accessory };
}

/** Someone's whole text, in as many sections as it takes. */
export function textSections(text: string, prefix = ""): SectionBlock[] {
  const whole = prefix + userText(text);
  if (whole.length <= SECTION_LIMIT) return [section(whole)];
  const pieces = (text.match(ALWAYS_FITS) ?? []).filter((piece) => piece.trim()).map((piece) => userText(piece));
  return [...(prefix ? [prefix] : []), ...pieces].map((piece) => section(piece));
}

export function asLines(...lines: (string | false | undefined)[]): string {
  return lines.filter(Boolean).join("\n");
}

export function context(...parts: (string | false | undefined)[]): ContextBlock[] {
  const text = parts.filter(Boolean).join(" · ");
  return text ? [{ type: "context", elements: [mrkdwn(text)] }] : [];
}

/** Shown exactly as it is, with no markup read into it. */
export function preformatted(text: string): KnownBlock {
  return { type: "rich_text", elements: [{ type: "rich_text_preformatted", elements: [{ type: "text", text }] }] };
}

export function button(label: string, action_id: string, value: unknown, more: Partial<Button> = {}): Button {
  return { type: "button", text: plain(label), action_id, value: JSON.stringify(value), ...more };
}

export function areYouSure(title: string, text: string, yes: string): Pick<Button, "confirm"> {
  return {
    confirm: { title: plain(title), text: plain(text), confirm: plain(yes), deny: plain("Keep it"), style: "danger" },
  };
}

/** For the recipient of someone else's reminder. */
export function leaveButton(action: string, value: unknown, repeats: boolean): Button {
  const verb = repeats ? "Leave" : "Decline";
  const warning = "You won't get it again, and whoever set it will be told.";
  return button(verb, action, value, areYouSure(`${verb} this reminder?`, warning, verb));
}

export function option(label: string, value: string): PlainTextOption {
  return { text: plain(shorten(label, 75)), value };
}

type ActionElement = Extract<KnownBlock, { type: "actions" }>["elements"][number];

export function actions(...elements: (ActionElement | false | undefined)[]): KnownBlock[] {
  const present = elements.filter((element) => element !== false && element !== undefined);
  return present.length > 0 ? [{ type: "actions", elements: present }] : [];
}

/** Slack shows it in the zone of the reader's device. */
export function dateToken(at: number, fallback: string): string {
  return `<!date^${Math.floor(at / 1000)}^{date_short_pretty} at {time}|${fallback}>`;
}

export function pager(action: string, { page, pages }: { page: number; pages: number }, value: object): KnownBlock[] {
  if (pages <= 1) return [];
  return [
    ...context(`Page ${page + 1} of ${pages}`),
    ...actions(
      page > 0 && button("Previous", `${action}.previous`, { ...value, page: page - 1 }),
      page < pages - 1 && button("Next", `${action}.next`, { ...value, page: page + 1 }),
    ),
  ];
}
