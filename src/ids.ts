import { customAlphabet } from "nanoid";

/** Short enough for a model to copy and for Slack's 75-character option values. */
export const newId: () => string = customAlphabet("0123456789abcdefghijklmnopqrstuvwxyz", 12);
