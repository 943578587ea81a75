// Making JSON of a 10 MB PDF and encoding it would stop the process for 100 ms. So the SDK gets a short stand-in for each
// long string, and the string goes back into the request, piece by piece, on its way out.
import { randomUUID } from "node:crypto";
import { inTimeSlice } from "../plumbing/time-slices.ts";

const PIECE_LENGTH = 256 * 1024;
const STAND_IN = /(long-string:[\da-f-]{36})/;

/** By their stand-ins, while their calls run. */
const setAside = new Map<string, string>();

/** Runs `send` on a copy of plain JSON data that has stand-ins for its long strings. */
export async function withLongStringsAside<Data, Result>(data: Data, send: (short: Data) => Promise<Result>) {
  const standIns: string[] = [];
  function shortened(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(shortened);
    if (value && typeof value === "object") {
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shortened(part)]));
    }
    if (typeof value !== "string" || value.length <= PIECE_LENGTH) return value;
    const standIn = `long-string:${randomUUID()}`;
    standIns.push(standIn);
    setAside.set(standIn, value);
    return standIn;
  }
  try {
    return await send(shortened(data) as Data);
  } finally {
    for (const standIn of standIns) setAside.delete(standIn);
  }
}

/** The request with its long strings in the places of their stand-ins, as a Blob, which `fetch` sends in pieces too. */
export async function withLongStringsBack<Init extends { body?: unknown }>(request: Init): Promise<Init> {
  if (typeof request.body !== "string" || !STAND_IN.test(request.body)) return request;
  const pieces: (string | Blob)[] = [];
  for (const part of request.body.split(STAND_IN)) {
    const long = setAside.get(part);
    if (long === undefined) pieces.push(part);
    for (let from = 0; long && from < long.length; from += PIECE_LENGTH) {
      const piece = long.slice(from, from + PIECE_LENGTH);
      pieces.push(await inTimeSlice(() => new Blob([JSON.stringify(piece).slice(1, -1)])));
    }
  }
  return { ...request, body: new Blob(pieces) };
}
