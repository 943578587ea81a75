import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { calls, gate, proposes, says } from "../../support/claude.ts";
import { waitFor } from "../../support/waiting.ts";
import {
  become,
  button,
  card,
  choose,
  confirm,
  describeInBrowser,
  reminder,
  snapshotOf,
  thread,
  type,
  visit,
} from "../browser.ts";
import { openWithClaude } from "./scene.ts";

const plain = (text) => ({ type: "plain_text", text });

describeInBrowser("the page, with a model", () => {
  test("a slow request shows its status at once, Stop stops one turn, and tool calls are the asker's", async () => {
    const { claude, page } = await openWithClaude();
    const held = gate();
    claude.script(says("Never sent.", { until: gate().opened }), says("Second answer.", { until: held.opened }));
    await type(page, "Message #general", "@Nudge think hard");
    await button(thread(page), "Stop").waitFor();
    await button(page, "Close thread").click();
    await button(page.getByRole("main"), "Stop").waitFor();
    await page.goBack();
    await type(page, "Reply", "@Nudge and then this");
    await thread(page).getByText("and then this").waitFor();
    await waitFor("the first turn", () => claude.requests.length === 1, [claude]);

    const stops = [];
    page.on("request", (request) => request.postData()?.includes('"stop"') && stops.push(request));
    await button(page, "Stop").click();
    await waitFor("the second turn", () => claude.requests.length === 2, [claude]);
    await button(page, "Stop").dispatchEvent("click", { detail: 2 });
    held.open();
    await page.getByText("Second answer.").waitFor();

    await visit(page, "releases");
    const secret = { content: "see the doctor", when: { add: "PT1H" }, private: true };
    claude.script(calls("get_current_datetime"), proposes(secret));
    await type(page, "Message #releases", "@Nudge privately, the usual");
    await page.getByText("Tool calls for Berlin (2)").click();
    await page.locator("summary", { hasText: "set_reminder" }).click();
    await thread(page).getByText("see the doctor").first().waitFor();
    await become(page, "Taipei");
    claude.script(proposes({ content: "ship it", when: { add: "PT5M" } }));
    await type(page, "Reply", "@Nudge and one for me");
    await page.getByText("Tool calls for Taipei (1)").click();
    await page.locator("summary", { hasText: "set_reminder" }).click();
    expect(await page.locator("body").textContent()).not.toContain(secret.content);

    await confirm(page, "ship it");
    await button(page, /^Skip to next reminder/).click();
    const shown = await reminder(page).boundingBox();
    const timeline = await thread(page).getByRole("log").boundingBox();
    expect(shown.y).toBeGreaterThanOrEqual(timeline.y);
    expect(shown.y + shown.height).toBeLessThanOrEqual(timeline.y + timeline.height);
    expect(stops).toHaveLength(1);
  });

  test("text, files and selects are drawn as in Slack", async () => {
    const { claude, url, page } = await openWithClaude();
    const literal = '2*3*4 1:100:5 a_b_c :ref: <b id="typed">x</b> <javascript:void(0)|link> &lt;';
    claude.script(says('<b id="typed">x</b> [a](javascript:void(0)) 1:100:5 :tada: :ref:\n\n```\nfenced\n```'));
    const file = { name: "notes.txt", mimeType: "text/plain", buffer: Buffer.from("Grüße\r\n") };
    await page.getByLabel("Attach files").setInputFiles(file);
    await type(page, "Message #general", `@Nudge ${literal} *bold* :100: @team \`\`\`a *b*\`\`\``);
    await thread(page)
      .locator("pre", { hasText: /^fenced/ })
      .waitFor();
    const typed = page.getByRole("main").locator(".text").last();
    expect(await typed.innerText()).toBe(`@Nudge ${literal} bold 💯 @team \na *b*`);
    expect(await typed.locator("b, pre, .mention").allInnerTexts()).toEqual(["@Nudge", "bold", "@team", "a *b*"]);
    expect(await thread(page).locator(".markdown").innerText()).toContain("1:100:5 🎉 :ref:");
    expect(await page.locator("#typed, a[href^=javascript]").count()).toBe(0);
    const download = page.waitForEvent("download");
    await page.getByRole("main").getByRole("link", { name: "notes.txt" }).click();
    expect(await readFile(await (await download).path(), "utf8")).toBe("Grüße\r\n");

    // No one form of the bot's has every select, so this one is put in the page's feed.
    const option = (label) => ({ text: plain(label), value: label.toLowerCase() });
    const blocks = Object.entries({
      Who: { type: "multi_users_select" },
      Where: { type: "conversations_select", filter: { include: ["public"] } },
      Days: { type: "multi_static_select", option_groups: [{ label: plain("Week"), options: [option("Friday")] }] },
      Zone: { type: "external_select" },
    }).map(([name, element]) => ({ type: "input", block_id: name, label: plain(name), element }));
    const snapshot = await snapshotOf(url);
    snapshot.people[0].modals = [{ id: "V1", title: plain("Form"), submit: plain("Save"), blocks }];
    const body = `data: ${JSON.stringify(snapshot)}\n\n`;
    await page.route("**/snapshots", (route) => route.fulfill({ contentType: "text/event-stream", body }));
    await page.route("**/actions", (route) => route.fulfill({ json: { options: [option("Tokyo")] } }));
    await page.reload();
    await choose(page, "Who", "Berlin");
    await choose(page, "Who", "Taipei");
    await button(page, "Remove Berlin").click();
    await choose(page, "Where", "#releases");
    await choose(page, "Days", "Friday");
    await button(page, "Zone").click();
    await page.getByRole("searchbox").fill("tok");
    await page.getByRole("menuitem", { name: "Tokyo" }).click();
    const submission = page.waitForRequest((request) => request.postData()?.includes("submit_modal"));
    await button(page, "Save").click();
    expect((await submission).postDataJSON().action.entries).toEqual({
      Who: [snapshot.people[2].id],
      Where: [snapshot.channels.find(({ name }) => name === "releases").id],
      Days: ["friday"],
      Zone: ["tokyo"],
    });
  });

  test("an action of the example's goes from its card to its result", async () => {
    const { claude, page } = await openWithClaude();
    claude.script(calls("create_ticket", { title: "Login fails", due: "2027-03-01" }), says("It is filed."));
    await type(page, "Message #general", "@Nudge file a ticket that login fails");
    expect(await card(page, "Run this?").innerText()).toMatch(
      /title: Login fails\s+priority: normal\s+due: 2027-03-01/,
    );
    await confirm(page, "Run this?");
    await thread(page).getByText("It is filed.").waitFor();
    await thread(page).getByText("Done").waitFor();
    expect(JSON.stringify(claude.lastRequest.messages.at(-1))).toMatch(/<result.*T-\w{6}/);
  });
});
