import { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import type { Provider } from "./provider.ts";

/** A refusal that no other wording of the request would get past. */
interface AccountFault {
  kind: "credentials" | "credit";
  /** Matches the error's code, which is stable. */
  code?: RegExp;
  /** Matches its message, for the refusals that come with no code. */
  words?: RegExp;
  fix: string;
}

const FAULTS: AccountFault[] = [
  {
    kind: "credentials",
    code: /workspace_id/,
    words: /anthropic-workspace-id/i,
    fix: "The key isn't tied to one workspace, or not to this one. Set ANTHROPIC_WORKSPACE_ID to the workspace's id (wrkspc_…) from the Claude Console.",
  },
  {
    kind: "credit",
    code: /spend_limit|billing|credit/,
    words: /credit balance|(spend|usage) (limit|cap)/i,
    fix: "The account is out of credit, or has reached a spending limit. Add credit, or raise the limit.",
  },
  {
    kind: "credentials",
    code: /^cmek_/,
    fix: "The workspace's own encryption key can't be used. Check that it is enabled, and that Anthropic can reach it.",
  },
  {
    kind: "credentials",
    code: /^inference_geo_/,
    fix: "The workspace has no default inference region. Set one in the Claude Console.",
  },
  {
    kind: "credentials",
    code: /^ip_not_in_allowed_range$|^sandbox_egress_/,
    fix: "The account takes no requests from this address. Allow it, or set HTTPS_PROXY to one that is allowed.",
  },
  {
    kind: "credentials",
    code: /retention/,
    words: /data retention/i,
    fix: "This model isn't offered under the account's data retention terms. Set NUDGE_MODEL to another.",
  },
  {
    kind: "credentials",
    code: /^(api_key|claude_code_key|key_profile)_/,
    fix: "This key may not be used here. Make a new one, in a workspace, in the Claude Console.",
  },
  {
    kind: "credentials",
    code: /^(organization|parent_organization|workspace|storage)_/,
    words: /(organization|workspace) (has been|is) (disabled|archived|suspended)|organization policy/i,
    fix: "The organisation or workspace is on hold, or its policy forbids this. Ask its administrator.",
  },
  {
    kind: "credentials",
    words: /model identifier is invalid|invalid model|unknown model|not servable in region|on-demand throughput/i,
    fix: "The provider doesn't serve this model here. Check NUDGE_MODEL and the region.",
  },
];

/**
 * The wording of a refusal, for the causes that the API gives no code or type. It is empty for an error that may pass,
 * and for one about a message, which can quote anything.
 */
export function refusalWords(error: unknown): string {
  if (!(error instanceof APIError) || ![400, 403, 404].includes(error.status)) return "";
  const words = error.apiMessage ?? error.message;
  return /\bmessages\.\d/.test(words) ? "" : words;
}

export function findAccountFault(error: unknown): AccountFault | undefined {
  if (!(error instanceof APIError)) return undefined;
  const { errorCode, status, type } = error;
  if (status === 402 || type === "billing_error") return FAULTS.find(({ kind }) => kind === "credit");
  return FAULTS.find(({ code, words }) => (errorCode ? code?.test(errorCode) : words?.test(refusalWords(error))));
}

/** What the operator should do about a failed call. The answer's own words are left out: a gateway may quote the key. */
export function adviseOperator(error: unknown, { name, credentialsFix, endpoint }: Provider): string {
  // The cloud SDKs give a failed sign-in the type of a failed connection, and no code.
  if (error instanceof APIConnectionError && /credentials/.test(error.message)) {
    return `No credentials for ${name} could be had. ${credentialsFix}`;
  }
  const { status, errorCode } = error instanceof APIError ? error : { status: undefined, errorCode: undefined };
  const refused = `${name} refused (${errorCode ?? status}).`;
  const fault = findAccountFault(error);
  if (fault) return `${refused} ${fault.fix}`;
  if (status === 401 || status === 403) return `${refused} ${credentialsFix}`;
  if (status === 404) return `No such model was found. Check NUDGE_MODEL, and ${endpoint}.`;
  if (status === 429) return `${refused} The account is over its rate limit. Try again soon, or have it raised.`;
  if (status && status < 500) return `${refused} Check NUDGE_MODEL, the account's settings, and any outside tools.`;
  return `Can't reach ${name} (${status ?? "no answer"}). Check the network, HTTPS_PROXY and ${endpoint}.`;
}
