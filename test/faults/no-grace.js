// Loaded ahead of the built bot, so that work which hangs at shutdown is given up on without the seconds of waiting.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

const GRACES = [2000, 3000];
const sleep = timers.setTimeout;
timers.setTimeout = (ms, ...rest) => sleep(GRACES.includes(ms) ? 0 : ms, ...rest);
syncBuiltinESMExports();
