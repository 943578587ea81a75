import { useEffect, useState } from "react";
import type { Action, Snapshot, ToolCall } from "../protocol.ts";

export function useSnapshot(): { snapshot?: Snapshot; isConnected: boolean } {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    const source = new EventSource("/api/snapshots");
    source.onmessage = (event) => setSnapshot(JSON.parse(event.data));
    source.onopen = () => setConnected(true);
    source.onerror = () => setConnected(false);
    return () => source.close();
  }, []);
  return { snapshot, isConnected };
}

export async function sendAction(user: string, action: Action): Promise<void> {
  const response = await fetch("/api/actions", { method: "POST", body: JSON.stringify({ user, action }) });
  if (!response.ok) throw new Error(await response.text());
}

export async function fetchToolCalls(threadId: string): Promise<ToolCall[]> {
  const response = await fetch(`/api/tool-calls?id=${encodeURIComponent(threadId)}`);
  return response.json();
}
