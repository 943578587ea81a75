import { Counter, Gauge, Histogram, Registry } from "prom-client";

export type Metrics = ReturnType<typeof createMetrics>;

export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  return {
    registry,
    lateness: new Histogram({
      name: "nudge_reminder_lateness_seconds",
      help: "Time from when a reminder was due until Slack had it",
      buckets: [0.05, 0.25, 1, 5, 15, 60, 300, 3600],
      registers,
    }),
    queueDepth: new Gauge({ name: "nudge_queue_depth", help: "Unfinished jobs", labelNames: ["queue"], registers }),
    queueAge: new Gauge({
      name: "nudge_queue_oldest_seconds",
      help: "Age of the oldest unfinished job",
      labelNames: ["queue"],
      registers,
    }),
    failures: new Counter({
      name: "nudge_failures_total",
      help: "Failed attempts",
      labelNames: ["source", "kind"],
      registers,
    }),
    tokens: new Counter({ name: "nudge_model_tokens_total", help: "Tokens used", labelNames: ["kind"], registers }),
    modelCalls: new Counter({ name: "nudge_model_calls_total", help: "Answered model calls", registers }),
  };
}
