/** The prompt, the tools, the longest answer and a few searches, none of which a request's size shows. */
const ALLOWANCE = 100_000;
/** No model takes more in one call. */
const CONTEXT_WINDOW = 1_000_000;
/** At their densest. A page of a PDF is read as text and as a picture, and may be only a few kilobytes of the file. */
const BYTES_PER_TOKEN = { text: 2, image: 40, pdf: 1 };

/** It walks the value, since making JSON of it would copy every attachment. */
function tokensIn(value: unknown): number {
  if (typeof value === "string") return Buffer.byteLength(value) / BYTES_PER_TOKEN.text;
  if (!value || typeof value !== "object") return 0;
  if ("media_type" in value && "data" in value && typeof value.data === "string") {
    return value.data.length / BYTES_PER_TOKEN[value.media_type === "application/pdf" ? "pdf" : "image"];
  }
  return Object.values(value).reduce((sum, part) => sum + tokensIn(part), 0);
}

/** More than a call with these messages is likely to cost. */
export function estimateCost(messages: unknown[]): number {
  return ALLOWANCE + Math.min(Math.ceil(tokensIn(messages)), CONTEXT_WINDOW);
}
