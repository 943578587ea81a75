import { APIError } from "@anthropic-ai/sdk";
import { SECOND } from "../plumbing/durations.ts";
import type { ModelFailure } from "./model.ts";
import { findAccountFault, refusalWords } from "./providers/account-faults.ts";

/** Nobody waits in a thread for longer than this on one retry. */
const LONGEST_RETRY_WAIT = 20 * SECOND;
/** Faults of the account that the API says to try again after. */
const PASSING_CODES = ["cmek_context_unavailable", "cmek_key_unreachable", "storage_not_ready"];
const SWITCHED_OFF = /(not|n't)( \w+)? (enabled|available|allowed|permitted|support)|disabled|unsupported|turned off/i;

export function statusOf(error: unknown): number | undefined {
  return error instanceof APIError ? error.status : undefined;
}

/** What is safe to log. The API's own message may quote the request. */
export function describeFailure(error: unknown) {
  const type = error instanceof Error ? error.constructor.name : typeof error;
  return error instanceof APIError
    ? { type: error.type ?? type, status: error.status, code: error.errorCode ?? undefined, requestId: error.requestID }
    : { type };
}

export function classify(error: unknown): ModelFailure {
  const status = statusOf(error);
  if (error instanceof APIError && PASSING_CODES.includes(error.errorCode ?? "")) return "unavailable";
  const fault = findAccountFault(error);
  if (fault) return fault.kind;
  if (status === 401 || status === 403 || status === 404) return "credentials";
  if (status === 400 || status === 413 || status === 422) return "rejected";
  return "unavailable";
}

/** The feature that a refusal says this organisation or model doesn't have. The API has no code for either. */
export function missingFeature(error: unknown): "web_search" | "effort" | undefined {
  const words = refusalWords(error);
  if (!SWITCHED_OFF.test(words)) return undefined;
  if (/web[ _-]?search/i.test(words)) return "web_search";
  return /effort/i.test(words) ? "effort" : undefined;
}

/** How long to wait before retry number `retry`, or undefined if Anthropic asks for more than is worth waiting. */
export function retryWait(error: unknown, retry: number): number | undefined {
  const asked = error instanceof APIError ? Number(error.headers?.get("retry-after")) * SECOND : 0;
  const wait = asked || (SECOND / 4) * 2 ** retry * (0.5 + Math.random() / 2);
  return wait <= LONGEST_RETRY_WAIT ? wait : undefined;
}
