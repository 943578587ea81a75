import { EventEmitter } from "node:events";
import type { FetchFunction } from "@slack/web-api";
import { type Dispatcher, request } from "undici";

/**
 * As much of `fetch` as Slack's client uses, on the same connections and proxy. The real one spends more time on web
 * streams than all the rest of a post takes. Only it can send the form of an upload, though.
 */
export function lightFetch(timeout: number): FetchFunction {
  return async (url, init = {}) => {
    const { method, headers, body } = init;
    if (body instanceof FormData) return fetch(url, { ...init, signal: AbortSignal.timeout(timeout) });
    // The client's own limit is a timer that stays after the answer, and a burst would leave thousands.
    const signal = new EventEmitter();
    const timer = setTimeout(() => signal.emit("abort"), timeout);
    try {
      return await readWhole(url, await request(url, { method, headers, body, signal }));
    } finally {
      clearTimeout(timer);
    }
  };
}

/** A body that nobody reads would keep its connection. */
async function readWhole(url: string | URL, answer: Dispatcher.ResponseData): ReturnType<FetchFunction> {
  const { statusCode: status, statusText } = answer;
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
}
