import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { doctor } from "../../src/cli/doctor/doctor.ts";
import { openStore } from "../../src/db/store.ts";
import { SlackStandIn } from "../../src/playground/slack/stand-in.ts";
import { readManifest } from "../../src/slack/manifest.ts";
import { ScriptedClaude } from "../support/claude.ts";
import { temporaryDatabase, temporaryFolder } from "../support/database.ts";
import { openWorld } from "../support/world.ts";

async function examine(environment) {
  const lines = [];
  const passed = await doctor(environment, (line) => lines.push(line)).then(
    () => true,
    () => false,
  );
  return { passed, output: lines.join("\n") };
}

/** Settings that pass, with no bot running. */
async function setUp() {
  const slack = await new SlackStandIn({ manifest: readManifest() }).start();
  const claude = await new ScriptedClaude().start();
  onTestFinished(() => Promise.all([slack.stop(), claude.stop()]));
  const folder = await temporaryFolder();
  const settings = { ...slack.settings(), ...claude.settings(), DATABASE_URL: `sqlite:${folder}/data/nudge.db` };
  return { slack, folder, settings };
}

test("a working set-up passes beside the running bot, which carries on", async () => {
  const world = await openWorld();
  await world.schedule({ content: "stretch", when: { add: "PT5M" } });
  const settings = { ...world.slack.settings(), ...world.claude.settings(), DATABASE_URL: world.databaseUrl };
  const { passed, output } = await examine(settings);
  expect(output).toMatch(/^ok +Settings.*\nok +Bot token.*\nok +Events.*\nok +Model.*\nok +Database.* is ready/);
  expect(passed).toBe(true);
  expect(world.slack.delivery.sockets).toHaveLength(1);
  await world.travelBy({ minutes: 5 });
  expect(world.reminders()).toHaveLength(1);
});

test("a first run passes with notes, and creates nothing", async () => {
  const { folder, settings } = await setUp();
  const { passed, output } = await examine({ ...settings, ANTHROPIC_API_KEY: "", NUDGE_WEBSEARCH: "false" });
  expect(output).toMatch(/note +Settings +NUDGE_WEBSEARCH.*note +Model +ANTHROPIC_API_KEY.*will be made/s);
  expect(passed).toBe(true);
  expect(await readdir(folder)).toEqual([]);
});

test("every fault is reported with its fix, and no secret is", async () => {
  const { folder, settings } = await setUp();
  const notes = join(folder, "notes.txt");
  await writeFile(notes, "Neither a database nor a calendar.");
  const { passed, output } = await examine({
    ...settings,
    PORT: "eighty",
    SLACK_BOT_TOKEN: "xoxb-secret",
    SLACK_APP_TOKEN: "xapp-secret",
    ANTHROPIC_API_KEY: "sk-secret",
    DATABASE_URL: `sqlite:${notes}`,
    NUDGE_HOLIDAYS_FILE: notes,
  });
  expect(passed).toBe(false);
  expect(output.split("\n")).toEqual(
    [
      /^FAIL +Settings +PORT must/,
      /^FAIL .*SLACK_BOT_TOKEN.*OAuth & Permissions/,
      /^FAIL .*SLACK_APP_TOKEN.*connections:write/,
      /^FAIL .*ANTHROPIC_API_KEY.*Claude Console/,
      /^FAIL .*notes.txt can't be read as a database/,
      /^FAIL .*NUDGE_HOLIDAYS_FILE.*iCalendar/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect(output).not.toContain("secret");
  expect(await readFile(notes, "utf8")).toBe("Neither a database nor a calendar.");
});

test("missing scopes, an unknown model or region, and an unreachable PostgreSQL are named", async () => {
  const { slack, settings } = await setUp();
  slack.api.scopes.delete("files:read");
  slack.api.scopes.delete("users:read");
  const DATABASE_URL = `postgres://nudge:secret@/nudge?host=${await temporaryFolder()}`;
  const { output } = await examine({ ...settings, NUDGE_MODEL: "other", NUDGE_HOLIDAYS: "Germany", DATABASE_URL });
  expect(output).toMatch(/FAIL +Holidays +NUDGE_HOLIDAYS: .*Germany/);
  expect(output).toMatch(/FAIL .*lacks files:read, users:read\..*reinstall/);
  expect(output).toMatch(/FAIL +Model .*NUDGE_MODEL/);
  expect(output).toMatch(/FAIL +Database .*PostgreSQL.*DATABASE_URL/);
  expect(output).not.toContain("secret");
});

test("a check whose setting is faulty is skipped, and the others go on", async () => {
  const { slack, settings } = await setUp();
  const { passed, output } = await examine({ ...settings, SLACK_BOT_TOKEN: "wrong" });
  expect(output).toMatch(/skip +Bot token +Fix SLACK_BOT_TOKEN first.\nok +Events/);
  expect(passed).toBe(false);
  expect(slack.api.calls.map(({ method }) => method)).toEqual(["apps.connections.open"]);
});

test("a database from a newer release fails", async () => {
  const { settings } = await setUp();
  const DATABASE_URL = await temporaryDatabase();
  const store = await openStore(DATABASE_URL, Date.now);
  await sql`insert into kysely_migration values ('999-later', '2099-01-01T00:00:00Z')`.execute(store.db);
  await store.close();
  expect((await examine({ ...settings, DATABASE_URL })).output).toMatch(/FAIL +Database .*newer release/);
});

test("either manifest passes, and user groups are optional", async () => {
  const { slack, settings } = await setUp();
  slack.api.scopes.delete("assistant:write");
  expect((await examine(settings)).output).toMatch(/ok +Bot token .*no agent view/);
  slack.api.scopes.delete("usergroups:read");
  const { passed, output } = await examine(settings);
  expect(output).toMatch(/note +Bot token .*without usergroups:read, user groups are off/);
  expect(passed).toBe(true);
  const byGroup = await examine({ ...settings, NUDGE_ALLOWED_USERS: "S0456EFGH" });
  expect(byGroup.output).toMatch(/FAIL +Bot token .*lacks usergroups:read/);
});

test("an org-wide install must have been added to a workspace", async () => {
  const { slack, settings } = await setUp();
  slack.installAcrossOrganisation([]);
  expect((await examine(settings)).output).toMatch(/FAIL +Bot token .*in no workspace/);
  slack.installAcrossOrganisation(["T1", "T2"]);
  expect((await examine(settings)).output).toMatch(/ok +Bot token +It works in 2 workspaces/);
});
