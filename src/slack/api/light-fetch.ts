import type { FetchFunction } from "@slack/web-api";
import { request } from "undici";

/**
 * As much of `fetch` as Slack's client uses, on the same connections and proxy. The real one spends more time on web
 * streams than all the rest of a post takes. Only it can send the form of an upload, though.
 */
export const lightFetch: FetchFunction = async (url, init = {}) => {
  const { method, headers, body, signal } = init;
  if (body instanceof FormData) return fetch(url, init);
  const { statusCode: status, statusText, ...answer } = await request(url, { method, headers, body, signal });
  // Read here, since a body that nobody asks for would keep its connection.
  const bytes = await answer.body.arrayBuffer();
  const text = async () => Buffer.from(bytes).toString();
  const fields = new Map(Object.entries(answer.headers).map(([name, value]) => [name, String(value)]));
  return {
    ok: status >= 200 && status < 300,
    status,
    statusText,
    url: String(url),
    headers: { get: (name) => fields.get(name.toLowerCase()) ?? null, entries: () => fields.entries() },
    arrayBuffer: async () => bytes,
    text,
    json: async () => JSON.parse(await text()),
  };
};
