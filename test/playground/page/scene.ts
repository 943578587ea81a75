// A playground's process is slow to start and quick to reset, so the tests share one with no key and one with a model.
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, expect, onTestFinished } from "vitest";
import { ScriptedClaude } from "../../support/claude.ts";
import { waitFor } from "../../support/waiting.ts";
import { actAs, openPage, snapshotOf } from "../browser.ts";
import { runPlayground } from "../process.ts";

const stops = [];
const atEnd = (stop) => stops.push(stop);

afterAll(() => Promise.all(stops.map((stop) => stop())));

async function start(folder, env) {
  const playground = await runPlayground({ folder, env, atEnd });
  const startAgain = async () => {
    Object.assign(
      playground,
      await runPlayground({ folder, env: { ...env, PORT: new URL(playground.url).port }, atEnd }),
    );
  };
  return Object.assign(playground, { startAgain });
}

async function reset(playground) {
  const { url } = playground;
  const { createdAt } = await snapshotOf(url);
  await actAs(url, "Berlin", { type: "reset" });
  await waitFor("the reset", async () => (await snapshotOf(url).catch(() => undefined))?.createdAt > createdAt);
  return playground;
}

function shared(settings) {
  let playground: object | undefined;
  return async () => {
    if (playground) return reset(playground);
    playground = await start(await mkdtemp(join(tmpdir(), "playground-")), await settings());
    return playground;
  };
}

/** A playground with no key, as on its first start. */
export const freshPlayground = shared(() => ({}));

const claude = new ScriptedClaude();
const freshWithModel = shared(async () => {
  await claude.start();
  atEnd(() => claude.stop());
  return { ...claude.settings(), NUDGE_TOOLS: resolve("examples/tickets.mjs") };
});

/** The page of a playground that has a model and the example's tools. */
export async function openWithClaude() {
  const { url } = await freshWithModel();
  Object.assign(claude, { requests: [], pending: [], violations: [] });
  onTestFinished(() => expect(claude.violations).toEqual([]));
  return { claude, url, page: await openPage(url) };
}
