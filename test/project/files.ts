import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";

export const read = (file) => readFileSync(file, "utf8");

/** Paths from the project's root, with forward slashes. */
export const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true })
    .map((name) => posix.join(folder, ...name.split(sep)))
    .filter((file) => pattern.test(file));
