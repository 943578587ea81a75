import { type DestinationStream, type Logger, pino } from "pino";

export type Log = Logger;

/** Libraries hang whole requests and rows on their errors, so only these fields are logged. */
function describeError(error: unknown) {
  if (!(error instanceof Error)) return { type: typeof error };
  const frames = error.stack?.split("\n").filter((line) => line.startsWith("    at "));
  return {
    type: error.name,
    code: "code" in error ? error.code : undefined,
    // A parse error quotes the text that it could not read.
    message: error instanceof SyntaxError ? undefined : error.message,
    stack: frames?.slice(0, 5).map((line) => line.trim()),
  };
}

export function createLog(level: string, destination?: DestinationStream): Log {
  return pino({ level, serializers: { err: describeError } }, destination);
}
