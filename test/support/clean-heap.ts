import { setFlagsFromString } from "node:v8";

// Sending a large file makes the bot collect garbage more often from then on, and the next file shares its process.
setFlagsFromString("--heap-growing-percent=0");
