import { resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { calls, ScriptedClaude, says } from "../../support/claude.ts";
import { card, confirm, describeInBrowser, openPage, thread, type } from "../browser.ts";
import { runPlayground } from "../process.ts";

describeInBrowser("the playground, with the example's tools", () => {
  test("an action goes from its card to its result", async () => {
    const claude = await new ScriptedClaude().start();
    onTestFinished(() => claude.stop());
    const { url } = await runPlayground({
      env: { ...claude.settings(), NUDGE_TOOLS: resolve("examples/tickets.mjs") },
    });
    const page = await openPage(url);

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
