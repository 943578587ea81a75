import { execFile } from "node:child_process";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { isOpenCard } from "../../test/support/reading.ts";
import { elapsed } from "../figures.ts";
import type { Feature, Scene } from "./scene.ts";

const MAIN = fileURLToPath(new URL("../../dist/main.js", import.meta.url));

const slash =
  (line: string): Feature =>
  (scene) =>
    elapsed(() => scene.person.command(scene.channel, line));

function nudge({ stage }: Scene, ...words: string[]): Promise<number> {
  const options = { env: stage.settings, cwd: stage.run.databases.folder };
  return elapsed(() => promisify(execFile)(process.execPath, [MAIN, ...words], options));
}

export const commands: Record<string, Feature> = {
  "`/nudge help`": slash("/nudge help"),
  "`/nudge list`": slash("/nudge list"),
  "`/nudge list here`": slash("/nudge list here"),
  "`/nudge files`": ({ person }) => elapsed(() => person.command(person.dm, "/nudge files")),
  "`/nudge me …`": ({ stage, person, channel, content }) =>
    stage.timeToChange(
      () => stage.slack.workspace.messages.findLast(isOpenCard),
      () => person.command(channel, `/nudge me "${content.slice(0, 1900).replaceAll("\n", " ")}" tomorrow at 3pm`),
    ),
  "`/nudge export`": (scene) => scene.toUpload(() => scene.person.command(scene.channel, "/nudge export")),
};

export const doctor: Feature = (scene) => nudge(scene, "doctor");

export const backup: Feature = (scene) => {
  const file = join(scene.stage.run.databases.folder, "backup.db");
  return nudge(scene, "backup", file).finally(() => rm(file, { force: true }));
};
