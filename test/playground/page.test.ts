import { readFile } from "node:fs/promises";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { calls, gate, ScriptedClaude, says } from "../support/claude.ts";
import { chromiumPath, launchBrowser, openPage, runPlayground } from "./browser.ts";

const isSkipped = !chromiumPath && !process.env.CI;
const title = isSkipped ? "the page (skipped: no Chromium on PATH or in CHROMIUM_PATH)" : "the page";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

async function type(page, box, text) {
  await page.getByRole("textbox", { name: box }).fill(text);
  await page.keyboard.press("Enter");
}

describe.skipIf(isSkipped)(title, { timeout: 60_000 }, () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  test("with no settings, a typed request is confirmed and arrives", async () => {
    const page = await openPage(browser, (await runPlayground()).url);
    await page.getByText("There is no API key").waitFor();

    await type(page, "Message #general", "@Nudge remind me tomorrow at 3pm to send the invoice :ref:");
    await button(page, "Confirm").click();
    await button(page, "Skip to next reminder").click();

    const reminder = page.getByRole("complementary", { name: "Thread" }).locator("[data-reminder=true]");
    expect(await reminder.innerText()).toMatch(/3:00\sPM[\s\S]*send the invoice :ref:/);
    expect(await reminder.innerText()).toContain("@Berlin");
    await reminder.getByRole("combobox").selectOption({ label: "Pick a time…" });
    await button(page.getByRole("dialog"), "Close").click();
    expect(await reminder.getByRole("combobox").inputValue()).toBe("");
    await button(reminder, "Done").click();
    await button(reminder, "Done").waitFor({ state: "detached" });
  });

  test("at phone width, a card is edited in a modal and listed on its owner's Home tab only", async () => {
    const page = await openPage(browser, (await runPlayground()).url, { width: 375, height: 720 });
    await page.getByRole("button", { name: "in 20 minutes to stretch" }).click();
    await button(page, "Edit").click();
    await page.getByRole("dialog").getByRole("textbox").first().fill("water the plants");
    await page.getByRole("dialog").locator("[type=submit]").click();
    await page.getByRole("complementary").getByText("water the plants").waitFor();
    await button(page, "Confirm").click();
    await button(page, "Confirm").waitFor({ state: "detached" });

    await button(page, "Nudge").click();
    await page.getByRole("tab", { name: "Home" }).click();
    await page.getByText("water the plants").waitFor();
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(375);
    await button(page, "Taipei").click();
    await page.getByText("water the plants").waitFor({ state: "detached" });
  });

  test("with a key, an answer streams, can be stopped, shows its tool calls, and stays text", async () => {
    const claude = await new ScriptedClaude().start();
    onTestFinished(() => claude.stop());
    const page = await openPage(browser, (await runPlayground({ env: claude.settings() })).url);
    const markup = '<b id="typed">bold</b> [link](javascript:void(0)) <javascript:void(0)|link> & more';
    claude.script(calls("get_current_datetime"), says(`You wrote ${markup}`));

    await page
      .getByRole("main")
      .getByLabel("Attach files")
      .setInputFiles({
        name: "notes.txt",
        mimeType: "text/plain",
        buffer: Buffer.from("Grüße\r\n"),
      });
    await type(page, "Message #general", `@Nudge ${markup}`);
    await page.getByText("You wrote").waitFor();
    expect(await page.getByRole("main").innerText()).toContain(markup);
    expect(await page.locator("#typed, a[href^=javascript]").count()).toBe(0);
    await page.locator("summary", { hasText: "get_current_datetime" }).click();
    expect(await page.locator("details details[open]").innerText()).toContain("Europe/Berlin");

    const download = page.waitForEvent("download");
    await page.getByRole("main").getByRole("link", { name: "notes.txt" }).click();
    expect(await readFile(await (await download).path(), "utf8")).toBe("Grüße\r\n");

    claude.script(says("Once upon a time there was a reminder. ".repeat(20), { finishAfter: gate().opened }));
    await type(page, "Reply", "Tell me a story");
    await page.getByText("Once upon a time").waitFor();
    await button(page, "Stop").click();
    await page.getByText("Nudge is working").waitFor({ state: "detached" });
    expect(claude.violations).toEqual([]);
  });
});
