export interface Call {
  /** A Web API method, or `response_url`, `upload` or `download`. */
  method: string;
  args: Record<string, unknown>;
  /** By the workspace's clock. */
  at: number;
  /** The error code that it was answered with, or `fault` for an injected failure without one. */
  error?: string;
}

export interface Fault {
  /** An HTTP status to answer with. */
  status?: number;
  /** Seconds, sent as `Retry-After` with a 429. */
  retryAfter?: number;
  /** An `ok: false` code to answer with. */
  error?: string;
  /** Sent as `Location`, with a `status` that redirects. */
  location?: string;
  connection?: "hang" | "reset";
  /** The call takes effect first, so only its answer is lost or late. */
  afterEffect?: boolean;
  /** Waits for this. With nothing else set, the call is only slow. */
  until?: Promise<unknown>;
}

type Rule = (call: Call) => Fault | undefined;

export class Faults {
  readonly #rules = new Set<Rule>();

  /** Asks `rule` about every call. Returns the way to lift it. */
  add(rule: Rule): () => void {
    this.#rules.add(rule);
    return () => this.#rules.delete(rule);
  }

  always(method: string, fault: Fault): () => void {
    return this.add((call) => (call.method === method ? fault : undefined));
  }

  once(method: string, fault: Fault, applies: (call: Call) => boolean = () => true): void {
    const lift = this.add((call) => {
      if (call.method !== method || !applies(call)) return undefined;
      lift();
      return fault;
    });
  }

  for(call: Call): Fault | undefined {
    for (const rule of this.#rules) {
      const fault = rule(call);
      if (fault) return fault;
    }
    return undefined;
  }
}
