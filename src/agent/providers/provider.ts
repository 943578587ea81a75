import type { Anthropic, ClientOptions } from "@anthropic-ai/sdk";

/** The names are those that each provider's SDK reads. An SDK never sees `.env`, so each is handed its values. */
export interface ProviderSettings {
  ANTHROPIC_API_KEY?: string;
  ANTHROPIC_BASE_URL?: string;
  ANTHROPIC_WORKSPACE_ID?: string;
  AWS_REGION?: string;
  AWS_BEARER_TOKEN_BEDROCK?: string;
  AWS_ACCESS_KEY_ID?: string;
  AWS_SECRET_ACCESS_KEY?: string;
  AWS_SESSION_TOKEN?: string;
  AWS_PROFILE?: string;
  ANTHROPIC_BEDROCK_MANTLE_BASE_URL?: string;
  CLOUD_ML_REGION?: string;
  ANTHROPIC_VERTEX_PROJECT_ID?: string;
  GOOGLE_APPLICATION_CREDENTIALS?: string;
  ANTHROPIC_VERTEX_BASE_URL?: string;
  ANTHROPIC_FOUNDRY_API_KEY?: string;
  ANTHROPIC_FOUNDRY_RESOURCE?: string;
  ANTHROPIC_FOUNDRY_BASE_URL?: string;
}

export interface Client {
  messages: Pick<Anthropic["messages"], "create" | "countTokens">;
  /** Only Anthropic's own API describes its models. */
  models?: Anthropic["models"];
}

type SharedOptions = Pick<ClientOptions, "fetch" | "logLevel" | "maxRetries" | "timeout" | "streamIdleTimeout">;

/** A company that serves Claude. */
export interface Provider {
  name: string;
  defaultModel: string;
  hasWebSearch: boolean;
  /** Before encoding, which adds a third. */
  maxImageBytes: number;
  /** They are read only when this provider is chosen, since a machine may have them for other programs. */
  settings: (keyof ProviderSettings)[];
  /** What tells the SDK where to connect, in words. */
  endpoint: string;
  /** What the operator should do when the credentials are refused. */
  credentialsFix: string;
  /** The settings that it needs and that have no value. */
  missing(settings: ProviderSettings): (keyof ProviderSettings)[];
  /** Loads the SDK. It makes no request. */
  connect(settings: ProviderSettings, options: SharedOptions): Promise<Client>;
}

export const MB = 1024 * 1024;
