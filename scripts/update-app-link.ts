// Rewrites each `[create-app]: …` line in the README and the docs from manifest.yml.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createAppLink } from "../src/slack/manifest.ts";

const pagesIn = (folder) => readdirSync(folder).flatMap((name) => (name.endsWith(".md") ? `${folder}/${name}` : []));

for (const page of [".", "docs"].flatMap(pagesIn)) {
  const before = readFileSync(page, "utf8");
  const after = before.replace(/^\[create-app\]:.*/gm, () => `[create-app]: ${createAppLink()}`);
  if (after === before) continue;
  writeFileSync(page, after);
  console.log(`Updated ${page}`);
}
