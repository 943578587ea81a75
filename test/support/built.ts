import { fileURLToPath } from "node:url";

/** A process that lives for seconds spends more on optimising its code than it gets back. */
export const SHORT_LIVED = ["--no-opt", "--single-threaded-gc", "--min-semi-space-size=16"];

/** Node's arguments for the built command. */
export const BUILT_NUDGE = [...SHORT_LIVED, fileURLToPath(new URL("../../dist/main.js", import.meta.url))];
