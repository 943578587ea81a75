import { useEffect, useState } from "react";
import type { ToolCall } from "../protocol.ts";
import { fetchToolCalls } from "./server.ts";

/** More would push the card out of sight. */
const MOST_UNFOLDED = 3;

function indented(result: string): string {
  try {
    return JSON.stringify(JSON.parse(result), null, 2);
  } catch {
    return result;
  }
}

/** Slack shows nothing like this. `revision` changes whenever there may be more to fetch. */
export function ToolCalls({ threadId, revision }: { threadId: string; revision: string }) {
  const [calls, setCalls] = useState<ToolCall[]>([]);
  useEffect(() => {
    fetchToolCalls(threadId).then(setCalls, () => setCalls([]));
  }, [threadId, revision]);

  if (calls.length === 0) return null;
  return (
    <details className="tool-calls" open={calls.length <= MOST_UNFOLDED}>
      <summary>Tool calls ({calls.length}), shown only in the playground</summary>
      {calls.map(({ id, name, input, result, isError }) => (
        <details key={id}>
          <summary>
            <code>{name}</code> {isError && <span className="error">error</span>}
          </summary>
          <h4>Input</h4>
          <pre>{JSON.stringify(input, null, 2)}</pre>
          <h4>Result</h4>
          <pre>{indented(result ?? "None yet.")}</pre>
        </details>
      ))}
    </details>
  );
}
