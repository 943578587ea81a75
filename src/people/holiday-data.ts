// What date-holidays knows. Its data is CC BY-SA, so it stays out of the bundle.
import { once, setMaxListeners } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";

interface Country {
  code: string;
  states: { code: string; name: string; areas: string[] }[];
}

interface PublicHoliday {
  /** Its local times, read as UTC. */
  start: number;
  end: number;
  rule: string;
  /** In English, and by language. */
  name: string;
  names: Record<string, string>;
}

interface Questions {
  countries(language: string): Country[];
  countryOf(zoneNames: string[]): string | undefined;
  holidays(of: { place: { country: string; state?: string; region?: string }; years: number[] }): PublicHoliday[];
}

let thread: { worker: Worker; crashed: AbortSignal } | undefined;

function startThread() {
  // What was preloaded into the process is not meant for this thread.
  const worker = new Worker(new URL("./holiday-thread.js", import.meta.url), { execArgv: [] });
  const crash = new AbortController();
  setMaxListeners(0, crash.signal);
  worker.on("error", (error) => {
    thread = undefined;
    crash.abort(error);
  });
  // Only a question that is still open keeps the process alive.
  worker.unref();
  return { worker, crashed: crash.signal };
}

/** The thread starts with the first question, so a workspace without holidays never pays for it. */
export async function askHolidayData<Question extends keyof Questions>(
  question: Question,
  input: Parameters<Questions[Question]>[0],
): Promise<ReturnType<Questions[Question]>> {
  thread ??= startThread();
  const { port1: replies, port2: port } = new MessageChannel();
  thread.worker.postMessage({ question, input, port }, [port]);
  const [{ answer, error }] = await once(replies, "message", { signal: thread.crashed }).finally(() => replies.close());
  if (error) throw error;
  return answer;
}
