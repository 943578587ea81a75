import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { waitFor } from "../../support/waiting.ts";
import { actAs, snapshotOf } from "../browser.ts";
import { runPlayground } from "../process.ts";

let shared: { url: string } | undefined;
const stops = [];

afterAll(() => Promise.all(stops.map((stop) => stop())));

/** A playground with no key, as on its first start. Tests share its process, which is slow to start and quick to reset. */
export async function freshPlayground() {
  if (!shared) {
    const folder = await mkdtemp(join(tmpdir(), "playground-"));
    shared = await runPlayground({ folder, atEnd: (stop) => stops.push(stop) });
    return shared;
  }
  const { createdAt } = await snapshotOf(shared.url);
  await actAs(shared.url, "Berlin", { type: "reset" });
  await waitFor("the reset", async () => (await snapshotOf(shared.url).catch(() => undefined))?.createdAt > createdAt);
  return shared;
}
