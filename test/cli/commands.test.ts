import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import packageJson from "../../package.json" with { type: "json" };
import { SHORT_LIVED } from "../support/built.ts";
import { temporaryFolder } from "../support/database.ts";

async function nudge(args, dotEnv = "") {
  const cwd = await temporaryFolder();
  await writeFile(join(cwd, ".env"), dotEnv);
  return spawnSync(process.execPath, [...SHORT_LIVED, resolve(packageJson.bin.nudge), ...args], {
    cwd,
    env: {},
    encoding: "utf8",
  });
}

test("--version and --help answer", async () => {
  expect(await nudge(["--version"])).toMatchObject({ status: 0, stdout: `${packageJson.version}\n` });
  const { status, stdout } = await nudge(["--help"]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/serve.*playground.*doctor.*backup.*restore.*move-to-postgres/s);
});

test("an unknown command starts nothing and suggests one", async () => {
  const { status, stderr } = await nudge(["serv"]);
  expect(status).toBe(1);
  expect(stderr).toMatch(/unknown command 'serv'\s+\(Did you mean serve\?\)/);
});

test("a half-finished set-up chooses serve, and stops with every fault and no stack trace", async () => {
  const { status, stderr } = await nudge([], "SLACK_BOT_TOKEN=wrong\r\nPORT=eighty\r\n");
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([
    'SLACK_BOT_TOKEN is set, so this is "nudge serve".',
    expect.stringMatching(/^SLACK_BOT_TOKEN must/),
    expect.stringMatching(/^PORT must/),
    expect.stringMatching(/^SLACK_APP_TOKEN is not set.*SLACK_SIGNING_SECRET/),
  ]);
});

test("backup needs no Slack setting, and says where it looked", async () => {
  expect(await nudge(["backup"])).toMatchObject({ status: 1, stderr: "There is no database at data/nudge.db.\n" });
});
