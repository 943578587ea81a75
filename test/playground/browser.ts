import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type BrowserContext, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM_PATH ?? onPath.find(existsSync);

/** One renderer serves every tab, and spends nothing on a graphics card's stand-in or on optimising. */
const LEAN = ["--disable-site-isolation-trials", "--renderer-process-limit=1", "--disable-gpu", "--js-flags=--no-opt"];

/** A window costs Chromium over a second and a tab next to nothing, so the tests share one. */
let context: BrowserContext | undefined;

afterAll(() => context?.browser().close());

/** A group of tests that need Chromium. */
export function describeInBrowser(title, body) {
  describe(title, { timeout: 60_000 }, () => {
    beforeAll(async () => {
      if (!executablePath) throw new Error("Put Chromium on the PATH, or name it in CHROMIUM_PATH.");
      context ??= await (await chromium.launch({ executablePath, args: LEAN })).newContext();
      // The window would close with its last tab.
      if (context.pages().length === 0) await context.newPage();
    });
    body();
  });
}

/** Opens the page, and fails the test if it throws, gets a server error or asks another host for anything. */
export async function openPage(url, viewport = { width: 1280, height: 800 }) {
  const page = await context.newPage();
  await page.setViewportSize(viewport);
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  page.on("response", (response) => response.status() < 500 || problems.push(response.request().postData()));
  onTestFinished(async () => {
    await page.close();
    expect(problems).toEqual([]);
  });
  page.setDefaultTimeout(15_000);
  await page.goto(url);
  return page;
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: typeof name === "string" });
export const thread = (page) => page.getByRole("complementary", { name: "Thread" });
export const reminder = (page) => page.locator("[data-reminder=true]");
export const gone = (locator) => locator.waitFor({ state: "detached" });

export const become = (page, name) => button(page.getByRole("group", { name: "You are" }), new RegExp(name)).click();
export const visit = (page, name) => button(page.getByRole("navigation"), new RegExp(name)).click();

export async function type(page, box, text) {
  await page.getByRole("textbox", { name: box }).fill(text);
  await page.keyboard.press("Enter");
}

export async function choose(scope, menu, item) {
  await button(scope, menu).click();
  await scope.getByRole("menuitem", { name: item }).click();
}

export const card = (page, words) =>
  thread(page)
    .getByRole("article")
    .filter({ hasText: words, has: button(page, "Confirm") });

export async function confirm(page, words) {
  await button(card(page, words), "Confirm").click();
  await gone(card(page, words));
}

/** The workspace as the page is sent it. */
export async function snapshotOf(url) {
  let received = "";
  for await (const text of (await fetch(`${url}/api/snapshots`)).body.pipeThrough(new TextDecoderStream())) {
    received += text;
    if (received.includes("\n\n")) return JSON.parse(/^data: (.*)/m.exec(received)[1]);
  }
}

/** Acts as someone would from a second window. */
export async function actAs(url, name, action) {
  const user = (await snapshotOf(url)).people.find((person) => person.name === name).id;
  const response = await fetch(`${url}/api/actions`, { method: "POST", body: JSON.stringify({ user, action }) });
  expect(response.status, await response.text()).toBe(200);
}
