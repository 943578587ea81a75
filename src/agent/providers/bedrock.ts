import type { Middleware } from "@anthropic-ai/sdk";
import { withLongStringsBack } from "../long-strings.ts";
import { MB, type Provider } from "./provider.ts";

const KEY_PAIR = ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"] as const;

/** The signature covers the body, and can be made only of text or bytes. */
const wholeBeforeSigning: Middleware = async (request, next) => {
  const { body } = await withLongStringsBack(request);
  return next({ ...request, body: body instanceof Blob ? Buffer.from(await body.arrayBuffer()) : body });
};

/** With no token, keys or profile, AWS's SDK looks for the machine's own role. */
export const bedrock: Provider = {
  name: "Amazon Bedrock",
  defaultModel: "anthropic.claude-sonnet-5-6",
  hasWebSearch: false,
  maxImageBytes: 3.75 * MB,
  settings: [
    "AWS_REGION",
    "AWS_BEARER_TOKEN_BEDROCK",
    ...KEY_PAIR,
    "AWS_SESSION_TOKEN",
    "AWS_PROFILE",
    "ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
  ],
  endpoint: "AWS_REGION or ANTHROPIC_BEDROCK_MANTLE_BASE_URL",
  credentialsFix: "Check AWS_BEARER_TOKEN_BEDROCK, or the AWS keys or role, and that they may use this model.",
  missing(settings) {
    const pair = KEY_PAIR.some((name) => settings[name]) ? KEY_PAIR : [];
    return (["AWS_REGION", ...pair] as const).filter((name) => !settings[name]);
  },
  async connect(settings, options) {
    const { AnthropicBedrockMantle } = await import("@anthropic-ai/bedrock-sdk");
    return new AnthropicBedrockMantle({
      ...options,
      middleware: [wholeBeforeSigning],
      awsRegion: settings.AWS_REGION,
      apiKey: settings.AWS_BEARER_TOKEN_BEDROCK ?? null,
      awsAccessKey: settings.AWS_ACCESS_KEY_ID,
      awsSecretAccessKey: settings.AWS_SECRET_ACCESS_KEY,
      awsSessionToken: settings.AWS_SESSION_TOKEN,
      awsProfile: settings.AWS_PROFILE,
      baseURL: settings.ANTHROPIC_BEDROCK_MANTLE_BASE_URL,
    });
  },
};
