import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });

// Splitting keeps each command's code, and the playground's above all, out of what the others load.
const bot = build({
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20",
});

// The page takes its libraries with it, so an installed Nudge needs no React.
const page = build({
  entryPoints: ["main.tsx", "index.html", "icon.svg"].map((file) => `src/playground/page/${file}`),
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: "dist/page",
  bundle: true,
  minify: true,
  metafile: true,
  format: "esm",
});

async function licenceOf(folder) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  return `${name} (${license})\n\n${file ? await readFile(`${folder}/${file}`, "utf8") : ""}`;
}

const [{ metafile }] = await Promise.all([page, bot]);
const bundled = Object.keys(metafile.inputs).flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licences = await Promise.all([...new Set(bundled)].map(licenceOf));
await writeFile("dist/page/LICENSES.txt", licences.join("\n\n"));
