import { expect, test } from "vitest";
import {
  actAs,
  become,
  button,
  card,
  choose,
  confirm,
  describeInBrowser,
  gone,
  openPage,
  reminder,
  snapshotOf,
  thread,
  type,
  visit,
} from "../browser.ts";
import { freshPlayground } from "./scene.ts";

const SKIP = /^Skip to next reminder/;

describeInBrowser("the page, with no key", () => {
  test("a request is corrected by editing it, arrives after a restart, and is gone after Reset", async () => {
    const { url, stop, startAgain } = await freshPlayground();
    const page = await openPage(url);
    await page.getByText("There is no API key").waitFor();
    await type(page, "Message #general", "@Nudge remind me every weekday at 9am to pay R&D");
    await button(page, "Confirm").waitFor();

    const request = page.getByRole("main").getByRole("article").last();
    await choose(request, "Message actions", "Edit message");
    expect(await page.getByLabel("Edit message").inputValue()).toBe("@Nudge remind me every weekday at 9am to pay R&D");
    await type(page, "Edit message", "@Nudge remind me every weekday at 3pm to pay rent");
    await request.getByText("(edited)").waitFor();
    await confirm(page, "pay rent");
    await button(page, SKIP).click();
    await reminder(page).waitFor();
    const { clockOffset } = await snapshotOf(url);

    await stop();
    await page.getByText("The playground has stopped").waitFor();
    await startAgain();
    await gone(page.getByText("The playground has stopped"));
    expect(await snapshotOf(url)).toMatchObject({ clockOffset });
    await button(page, SKIP).click();
    expect(await reminder(page).nth(1).innerText()).toMatch(/3:00\sPM[\s\S]*@Berlin pay rent/);

    await choose(request, "Message actions", "Delete message");
    await button(page, "Delete").click();
    await request.getByText("This message was deleted.").waitFor();

    await button(page, "Reset").click();
    await button(page.getByRole("dialog"), "Reset").click();
    await gone(thread(page));
    const afresh = await snapshotOf(url);
    expect([afresh.clockOffset, afresh.nextDueAt, afresh.messages.length]).toEqual([0, undefined, 1]);
  });

  test("only Skip moves the viewer: other posts leave a badge, and drafts, forms and the place stay", async () => {
    const { url } = await freshPlayground();
    const page = await openPage(url);
    await become(page, "Taipei");
    await visit(page, "Nudge");
    await type(page, "Message Nudge", "remind me in 20 minutes to stretch");
    await confirm(page, "stretch");
    await type(page, "Message Nudge", "remind me in 40 minutes to have lunch");
    await confirm(page, "lunch");

    await become(page, "Berlin");
    await visit(page, "releases");
    const box = page.getByRole("textbox", { name: "Message #releases" });
    await box.fill("half a thought");
    await page.getByLabel("Attach files").setInputFiles({ name: "a.txt", mimeType: "", buffer: Buffer.from("a") });
    await visit(page, "general");
    expect(await page.getByRole("textbox").inputValue()).toBe("");
    await choose(page, "Message actions", "Remind me about this");
    const form = page.getByRole("dialog").getByRole("textbox").first();
    await form.fill("half a form");

    await actAs(url, "New York", { type: "skip_to_next_reminder" });
    await page
      .locator(".people button", { hasText: "Taipei" })
      .getByLabel(/unread/)
      .waitFor();
    expect(await form.inputValue()).toBe("half a form");
    await page.keyboard.press("Escape");
    await gone(page.getByRole("dialog"));
    await page.goBack();
    expect(await box.inputValue()).toBe("half a thought");
    await button(page, "a.txt ×").waitFor();

    await button(page, SKIP).click();
    await reminder(page).getByText("lunch").waitFor();
    await page.reload();
    expect(await reminder(page).innerText()).toContain("@Taipei");
    await visit(page, "Nudge 1 unread");
    await reminder(page).getByText("stretch").waitFor();
    expect(await page.getByLabel(/unread/).count()).toBe(0);
  });

  test("a dialog acts on what it was opened for, and a form is submitted once", async () => {
    const { url } = await freshPlayground();
    const page = await openPage(url);
    await visit(page, "Nudge");
    await type(page, "Message Nudge", "remind me in 2 hours to stretch");
    await button(page, "Edit").click();
    await page.getByRole("dialog").getByRole("textbox").first().fill("water the plants");
    const submission = page.waitForRequest(/actions/);
    await page.getByRole("dialog").locator("[type=submit]").dblclick();
    await thread(page).getByText("water the plants").waitFor();
    await actAs(url, "Berlin", (await submission).postDataJSON().action);
    await confirm(page, "water the plants");
    await type(page, "Message Nudge", "remind me in 20 minutes to call the bank");
    await card(page, "the bank").waitFor();
    const surface = (await snapshotOf(url)).messages.findLast(({ blocks }) =>
      blocks.some((it) => it.type === "actions"),
    );

    const home = page.locator(".home");
    await button(page, "Time off…").click();
    await button(home, "Settings").waitFor();
    await button(home, "Cancel").click();
    const { block_id: blockId, elements } = surface.blocks.find((block) => block.type === "actions");
    const control = { blockId, element: elements.find(({ style }) => style === "primary") };
    await actAs(url, "Berlin", { type: "use_control", surface, control, entries: {} });
    await expect
      .poll(() => actAs(url, "Berlin", { type: "open_tab", tab: "home" }).then(() => home.innerText()), {
        timeout: 15_000,
      })
      .toContain("call the bank");
    await page.getByRole("dialog").locator("[type=submit]").click();
    await home.getByText("Reminder cancelled: “water the plants”").waitFor();
    expect(await home.innerText()).toContain("call the bank");
  });

  test("on a phone everything fits, and names and menus follow the keyboard", async () => {
    const page = await openPage((await freshPlayground()).url, { width: 320, height: 720 });
    const box = page.getByRole("textbox", { name: "Message #general" });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await box.fill("@n");
    await press("ArrowDown", "Enter");
    await box.pressSequentially("@new y");
    await press("Tab", "@", "t", "e", "Enter", "#", "Escape");
    expect(await box.inputValue()).toBe("@New York @New York @team #");
    expect(await page.getByRole("option").count()).toBe(0);

    await type(page, "Message #general", `@Nudge remind me in 20 minutes to ${"w".repeat(200)}`);
    await confirm(page, "www");
    await button(page, SKIP).click();
    await reminder(page).locator(".select").focus();
    await press("ArrowDown", "ArrowDown", "ArrowUp", "ArrowDown");
    expect(await page.locator(":focus").innerText()).toBe("1 hour");
    expect(await button(page, SKIP).isDisabled()).toBe(true);
    await press("Enter");
    await button(page, SKIP).click();
    await reminder(page).nth(1).waitFor();

    await button(page, "Settings and more").click();
    await button(page, "Time zone").click();
    await page.getByRole("searchbox").fill("kolkata");
    await press("Enter");
    await page.getByText("Asia/Kolkata").first().waitFor();
    await choose(page, "Language", "Deutsch");
    await page.locator(".clock time", { hasText: /^\w\w\., \d+\./ }).waitFor();

    const misfits = await page.evaluate(() =>
      [...document.querySelectorAll("html, .timeline, .sidebar, .clock time, button, a")]
        .filter((it) => it.checkVisibility())
        .filter((it) => {
          const { right, height } = it.getBoundingClientRect();
          if (it.matches("time")) return height > 30;
          return right > innerWidth || it.scrollWidth > it.clientWidth || height < 44;
        })
        .map((it) => it.outerHTML.slice(0, 100)),
    );
    expect(misfits).toEqual([]);
  });
});
