import { expect, test } from "vitest";
import { button, card, confirm, describeInBrowser, gone, openPage, snapshotOf } from "../browser.ts";
import { freshPlayground } from "./scene.ts";

/** Clicks Skip until a post has these words. Every click must bring some post. */
async function skipUntil(page, url, words) {
  for (;;) {
    const { messages, nextDueAt } = await snapshotOf(url);
    const post = messages.find(({ blocks, text }) => JSON.stringify([blocks, text]).includes(words));
    if (post) return post;
    const { length } = messages;
    await button(page, /^Skip to next reminder/).click();
    const hasMoved = (now) => now.nextDueAt !== nextDueAt && now.messages.length > length;
    await expect.poll(async () => hasMoved(await snapshotOf(url)), { timeout: 15_000 }).toBe(true);
  }
}

describeInBrowser("the page's team examples, with no key", () => {
  test("time off that is marked on the page moves a turn, and Skip reaches the turn's notice", async () => {
    const { url } = await freshPlayground();
    const page = await openPage(url);
    await button(page, /in turn every Monday/).click();
    expect(await card(page, "on-call").innerText()).toMatch(/: Berlin\n.*: New York\n.*: Taipei/);
    await confirm(page, "on-call");

    const day = (ahead) => new Date(Date.now() + ahead * 86_400_000).toISOString().slice(0, 10);
    await button(page, "Time off…").click();
    await button(page.locator(".home"), "Settings").click();
    await page.getByLabel("Time off from").fill(day(0));
    await page.getByLabel("Time off until").fill(day(60));
    await page.getByRole("dialog").locator("[type=submit]").click();
    await gone(page.getByRole("dialog"));
    await page.getByText("Next: New York, Taipei").waitFor();

    await page.setViewportSize({ width: 360, height: 720 });
    await skipUntil(page, url, "Your turn is coming");
    const { y } = await page.getByText("Your turn is coming").boundingBox();
    expect(y).toBeLessThan(720);
  });

  test("Skip reaches a chase, which leaves out whoever is done", async () => {
    const { url } = await freshPlayground();
    const page = await openPage(url);
    await button(page, /chase every 2 hours/).click();
    await confirm(page, "timesheets");
    await skipUntil(page, url, "⏰");
    await button(page, "Done").click();
    await page.getByText("1 of 3 done").waitFor();
    const chase = await skipUntil(page, url, "This isn't marked done yet");
    const berlin = (await snapshotOf(url)).people.find(({ name }) => name === "Berlin");
    expect(chase.text).not.toContain(berlin.id);
  });
});
