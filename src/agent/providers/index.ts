import { SECOND } from "../../plumbing/durations.ts";
import { withLongStringsBack } from "../long-strings.ts";
import { anthropic } from "./anthropic.ts";
import { bedrock } from "./bedrock.ts";
import { foundry } from "./foundry.ts";
import type { Client, ProviderSettings } from "./provider.ts";
import { vertex } from "./vertex.ts";

export const PROVIDERS = { anthropic, bedrock, vertex, foundry };

export interface ChosenProvider extends ProviderSettings {
  NUDGE_PROVIDER: keyof typeof PROVIDERS;
}

/** While Claude thinks or writes a file, a healthy stream may carry only a ping, about every 30 seconds. */
const SILENCE_LIMIT = 45 * SECOND;

/** Without a model, only plain phrases work. */
export function hasModel(settings: ChosenProvider): boolean {
  return settings.NUDGE_PROVIDER !== "anthropic" || Boolean(settings.ANTHROPIC_API_KEY);
}

export function connectToProvider(settings: ChosenProvider): Promise<Client> {
  return PROVIDERS[settings.NUDGE_PROVIDER].connect(settings, {
    fetch: async (url, request = {}) => fetch(url, await withLongStringsBack(request)),
    logLevel: "off",
    // An SDK never retries a stream that has begun, so all retrying is done by its caller.
    maxRetries: 0,
    timeout: SILENCE_LIMIT,
    streamIdleTimeout: SILENCE_LIMIT,
  });
}
