const WORD_JOINER = "\u2060";

const unescaped = (text: string) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

function spanOf(part: string) {
  const [, sigil, target = ""] = /^<([@#!]?)([^|>]*)/.exec(part) ?? [];
  if (sigil === undefined) return { type: "text", text: unescaped(part) };
  if (sigil === "@") return { type: "user", user_id: target };
  if (sigil === "#") return { type: "channel", channel_id: target };
  return sigil === "!" ? { type: "broadcast", range: target } : { type: "link", url: unescaped(target) };
}

/** A person's message as rich text, in which nothing that they typed is read as markup. */
export function asRichText(text: string) {
  const spans = text
    .split(/(<[^>]*>)/)
    .filter(Boolean)
    .map(spanOf);
  return { type: "rich_text", elements: [{ type: "rich_text_section", elements: spans }] };
}

/**
 * The library reads plain text as markup, shows `verbatim` markup raw, decodes `&lt;` before it looks for tokens,
 * and draws a bare @here as a ping. This undoes all four, for each text object that `JSON.parse` passes it.
 */
export function forLibrary(_key: string, value: { type?: string; text?: string } | null): unknown {
  if (value?.type === "plain_text") return { ...value, verbatim: true };
  if (value?.type !== "mrkdwn") return value;
  const text = value.text
    ?.replaceAll("&lt;", `<${WORD_JOINER}`)
    .replaceAll("&gt;", ">")
    .replace(/(?<!\S)@(?=here|channel|everyone)/g, `@${WORD_JOINER}`)
    .replace(/&amp;(?=#?\w+;)/g, `&${WORD_JOINER}`)
    .replaceAll("&amp;", "&");
  return { ...value, text, verbatim: false };
}
