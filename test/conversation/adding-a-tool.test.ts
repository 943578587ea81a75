import { execFile } from "node:child_process";
import { readFile, symlink, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { calls, resultsIn, says } from "../support/claude.ts";
import { temporaryFolder } from "../support/database.ts";
import { words } from "../support/reading.ts";
import { openWorld } from "../support/world.ts";
import { exchange } from "./scene.ts";

const root = resolve(import.meta.dirname, "../..");

/** Writes the page's files to a folder, with their imports of Nudge's own modules pointed at the source. */
async function extractExamples(folder) {
  const page = await readFile(join(root, "docs/adding-a-tool.md"), "utf8");
  for (const [, name, code] of page.matchAll(/```ts\r?\n\/\/ src\/tools\/(\S+)(.*?)```/gs)) {
    const toSource = (_, start, path) => start + JSON.stringify(resolve(root, "src/tools", path));
    await writeFile(join(folder, name), code.replace(/^(import .* from )"(\..*)"/gm, toSource));
  }
  const tsconfig = { extends: join(root, "tsconfig.json"), include: ["*.ts"] };
  await writeFile(join(folder, "tsconfig.json"), JSON.stringify(tsconfig));
  await writeFile(join(folder, "package.json"), '{"type": "module"}');
  await symlink(join(root, "node_modules"), join(folder, "node_modules"), "junction");
}

test("the examples in docs/adding-a-tool.md type-check and run", async () => {
  const folder = await temporaryFolder();
  await extractExamples(folder);
  const tsc = [join(root, "node_modules/typescript/bin/tsc"), "-p", folder];
  await promisify(execFile)(process.execPath, tsc).catch((error) => expect.fail(error.stdout || error.message));

  const world = await openWorld({ tools: Object.values(await import(join(folder, "built-in.ts"))) });
  await exchange(world, "What time is it for Taipei?", [
    calls("get_colleague_time", { user: world.taipei.id }),
    says("Five in the afternoon."),
  ]);
  expect(resultsIn(world.claude.lastRequest)[0].json.datetime).toMatch(/^2027-01-04T17:00/);

  const request = await exchange(world, "Start a pomodoro", [calls("start_focus_timer")]);
  await world.travelBy({ minutes: 25 });
  expect(world.reminders()).toEqual([]);
  await world.click(world.berlin, await world.card(request), "Confirm");
  await world.travelBy({ seconds: 1 });
  expect(world.reminders(request).map(words)).toEqual([expect.stringContaining("Take a break")]);
});
