import { execFile } from "node:child_process";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { promisify } from "node:util";
import { build } from "esbuild";

await rm("dist", { recursive: true, force: true });

// Keyv's SQLite adapter would load one of these if it weren't given a driver.
const UNUSED_DRIVERS = ["better-sqlite3", "bun:sqlite"];

// Loading the libraries' thousands of files one by one would be most of the start-up time, so they are bundled.
// Splitting keeps each command's code, and the playground's above all, out of what the others load.
const bot = build({
  entryPoints: { main: "src/main.ts", "holiday-thread": "src/people/holiday-thread.js" },
  outdir: "dist",
  bundle: true,
  splitting: true,
  // These find files of their own at run time. The zone data stays outside so that it can be updated by itself.
  // The holiday data stays outside because of its licence.
  external: ["date-holidays", "libsql", "moment-timezone", "pg", "pino", ...UNUSED_DRIVERS],
  // Its default build hides its own `require` calls from a bundler.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // The bundled CommonJS libraries need `require` for Node's own modules.
  banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  metafile: true,
  platform: "node",
  format: "esm",
  target: "node20",
});

// One file for each language, so that the bot finds them by name and loads only those in use.
const languages = build({
  entryPoints: ["src/messages/languages/*.ts"],
  outdir: "dist/languages",
  bundle: true,
  charset: "utf8",
  format: "esm",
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

// What `import "nudge-slack"` gets. Its Zod is the installed one, which also has the types.
const entry = build({
  entryPoints: ["src/index.ts"],
  outdir: "dist",
  bundle: true,
  packages: "external",
  format: "esm",
});
const TYPES = "src/index.ts --ignoreConfig --declaration --emitDeclarationOnly --noCheck --outDir dist/types";
const types = promisify(execFile)(process.execPath, ["node_modules/typescript/bin/tsc", ...TYPES.split(" ")]);

async function licenceOf(folder) {
  const file = (await readdir(folder)).find((name) => /^licen[cs]e/i.test(name));
  const { name, license } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  return `${name} (${license})\n\n${file ? await readFile(`${folder}/${file}`, "utf8") : ""}`;
}

const inputs = (await Promise.all([page, bot])).flatMap(({ metafile }) => Object.keys(metafile.inputs));
const bundled = inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licences = await Promise.all([...new Set(bundled)].map(licenceOf));
await writeFile("dist/LICENSES.txt", licences.join("\n\n"));
await Promise.all([entry, types, languages]);
