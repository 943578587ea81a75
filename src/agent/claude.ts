import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { ToolUnion } from "@anthropic-ai/sdk/resources/messages";
import pLimit, { type LimitFunction } from "p-limit";
import type { Log } from "../log.ts";
import { classify, describeFailure, missingFeature, retryWait } from "./failures.ts";
import { withLongStringsAside } from "./long-strings.ts";
import { ModelError, type ModelFailure, type ModelRequest, type ModelResponse } from "./model.ts";
import { adviseOperator } from "./providers/account-faults.ts";
import { type ChosenProvider, connectToProvider, PROVIDERS } from "./providers/index.ts";
import type { Client, Provider } from "./providers/provider.ts";
import { readStream, type StreamListener } from "./stream.ts";

export interface ModelSettings extends ChosenProvider {
  NUDGE_MODEL: string;
  NUDGE_MODEL_CONCURRENCY: number;
}

const MAX_TOKENS = 32_000;
const MAX_RETRIES = 3;
/** How many calls may wait for each one that may run. */
export const QUEUE_PER_SLOT = 10;

export interface CallOptions extends StreamListener {
  signal: AbortSignal;
  /** The partial response so far is void. */
  onRetry(): void;
}

/** Claude, behind one system prompt and one tool list. Both are the same for every request, so they stay cached. */
export class Claude {
  readonly provider: Provider;
  readonly #client: Promise<Client>;
  readonly #limit: LimitFunction;
  readonly #missing: Set<string>;
  /** A turn asks for the fingerprint often, and it changes only when a feature turns out to be missing. */
  #named: { missing: number; fingerprint: string } | undefined;

  constructor(
    private readonly config: ModelSettings,
    private readonly system: string,
    private readonly offered: ToolUnion[],
    private readonly log: Log,
    sibling?: Claude,
  ) {
    this.provider = PROVIDERS[config.NUDGE_PROVIDER];
    this.#client = sibling ? sibling.#client : connectToProvider(config);
    this.#limit = sibling ? sibling.#limit : pLimit(config.NUDGE_MODEL_CONCURRENCY);
    this.#missing = sibling ? sibling.#missing : new Set();
  }

  /** The same connection and the same limit, behind another tool list. */
  withTools(tools: ToolUnion[]): Claude {
    return new Claude(this.config, this.system, tools, this.log, this);
  }

  /** Thinking blocks are valid only behind the prompt and tools that they were made with. This names those. */
  get fingerprint(): string {
    const missing = this.#missing.size;
    if (this.#named?.missing !== missing) {
      const hash = createHash("sha256").update(JSON.stringify([this.system, this.#tools]));
      this.#named = { missing, fingerprint: hash.digest("hex").slice(0, 16) };
    }
    return this.#named.fingerprint;
  }

  get #tools(): ToolUnion[] {
    return this.offered.filter((tool) => !("name" in tool && this.#missing.has(tool.name)));
  }

  get isSwamped(): boolean {
    return this.#limit.pendingCount >= this.#limit.concurrency * QUEUE_PER_SLOT;
  }

  async respond(request: ModelRequest, options: CallOptions): Promise<ModelResponse> {
    const { signal } = options;
    for (let retry = 1; ; retry++) {
      const missingBefore = new Set(this.#missing);
      try {
        return await this.#limit(() => withLongStringsAside(request, (short) => this.#call(short, options)));
      } catch (error) {
        signal.throwIfAborted();
        const feature = missingFeature(error);
        if (feature && !missingBefore.has(feature)) throw this.#doWithout(feature, error);
        const kind = classify(error);
        this.log.warn({ ...describeFailure(error), kind, retry }, "model call failed");
        this.log.debug({ err: error }, "the model call's error");
        const wait = kind === "unavailable" && retry <= MAX_RETRIES ? retryWait(error, retry) : undefined;
        if (wait === undefined) throw this.#giveUp(kind, error);
        options.onRetry();
        await sleep(wait, undefined, { signal });
      }
    }
  }

  async #call({ messages, forbidTools }: ModelRequest, options: CallOptions): Promise<ModelResponse> {
    const cached = { cache_control: { type: "ephemeral" } } as const;
    const events = await (await this.#client).messages.create(
      {
        model: this.config.NUDGE_MODEL,
        max_tokens: MAX_TOKENS,
        stream: true,
        // One mark for the prefix that all threads share, and one that follows this thread's history.
        system: [{ type: "text", text: this.system, ...cached }],
        ...cached,
        tools: this.#tools,
        messages,
        ...(forbidTools && { tool_choice: { type: "none" } }),
        ...(!this.#missing.has("effort") && { output_config: { effort: "low" } }),
      },
      { signal: options.signal },
    );
    return readStream(events, options);
  }

  #giveUp(kind: ModelFailure, error: unknown): ModelError {
    if (kind !== "rejected") this.log.error({ fix: adviseOperator(error, this.provider) }, "can't use Claude");
    return new ModelError(kind, error);
  }

  #doWithout(feature: string, error: unknown): ModelError {
    if (!this.#missing.has(feature))
      this.log.warn({ feature }, "not available from the provider: carrying on without it");
    this.#missing.add(feature);
    return new ModelError("reconfigured", error);
  }
}
