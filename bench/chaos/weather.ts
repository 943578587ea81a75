import type { Fault } from "../../src/playground/slack/faults.ts";
import type { SlackStandIn } from "../../src/playground/slack/stand-in.ts";
import type { Random } from "./random.ts";

const FAILURES: Fault[] = [
  { connection: "hang" },
  { connection: "hang", afterEffect: true },
  { connection: "reset" },
  { connection: "reset", afterEffect: true },
  { status: 500 },
  { status: 502, afterEffect: true },
  { error: "internal_error", afterEffect: true },
  { error: "service_unavailable" },
  { error: "token_revoked" },
  { retryAfter: 2 },
];

/** Fails one call in every ten, whatever its method. */
export function failOneCallInTen(slack: SlackStandIn, random: Random): { calls: number; failed: number } {
  const count = { calls: 0, failed: 0 };
  let unlucky = 0;
  slack.api.faults.add(() => {
    const position = count.calls++ % 10;
    if (position === 0) unlucky = Math.floor(random.between(0, 10));
    if (position !== unlucky) return undefined;
    count.failed++;
    return random.pick(FAILURES);
  });
  return count;
}

/** Sends people's unacknowledged messages again, as Slack does. Nothing depends on the echoes of the bot's own. */
export function redeliverRequests({ delivery }: SlackStandIn): void {
  const requests = [...delivery.unacked].filter(({ payload }) => JSON.stringify(payload).includes("remind me"));
  delivery.unacked.clear();
  void delivery.redeliver(requests);
}
