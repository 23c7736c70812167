// Scenarios for a course's pages. Each gets the folder in which its Rust test has run the referee.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, runScenario, shows } from "./browser.mjs";

const address = (folder, page) => pathToFileURL(`${folder}/${page}`).href;

await runScenario({
  async handouts({ open }, folder) {
    const organizer = await open(address(folder, "out/report.html"));
    await shows(organizer, "#absent", "770007");
    await shows(organizer, "#standings tr", /baseline\s*House bot/);
    await shows(organizer, "#standings tr", /6Flo\s*Disqualified/);

    const site = await open(address(folder, "site/index.html"), PHONE);
    await site.locator("#standings").getByRole("link", { name: "<b>Fox</b>" }).click();
    await shows(site, "#forfeits", "Crashed");
    await site.click("#tab-about");
    await shows(site, "main", "House bots meet every contestant");
    await site.click("#tab-cross");
    await site.getByLabel("Elk against <b>Fox</b>:").click();
    // Match 1 is opened by the first of the two aliases, whatever the order of the names.
    await shows(site, ".card:has(h2:text-is('Match 1'))", "<b>Fox</b> in seat 0");
    await site.goto(`${address(folder, "site/index.html")}#/pair/Elk/Owl`);
    await shows(site, ".card:has(h2:text-is('Match 1'))", "Elk in seat 0");
    await site.goto(`${address(folder, "site/index.html")}#/game/Elk/baseline/1.1.1/end`);
    await shows(site, ".grid", "o");
    await assertFitsItsWidth(site);

    const own = await open(address(folder, "pages/770002.html"), PHONE);
    await shows(own, ".headline", /Bo.*Rank\d \/ 6/);
    assert.equal(await own.locator("#tab-cross, #opponents a.name").count(), 0);
    await assertFitsItsWidth(own);
    await own.locator("#forfeits a").first().click();
    await shows(own, ".forfeit", "SECRET-Bo-stderr");
    await own.goto(`${address(folder, "pages/770002.html")}#/contestant/Cy`);
    await shows(own, ".notice", "nothing at that address");
  },

  async lateEntry({ open }, folder) {
    const page = await open(`${address(folder, "out/report.html")}#/contestant/bo`, {
      viewport: { width: 400, height: 300 },
    });
    await shows(page, "#opponents", "ada");
    await page.evaluate(() => scrollTo(0, 250));
    renameSync(`${folder}/late`, `${folder}/class/cy`);
    await shows(page, "#opponents", "cy");
    await shows(page, "#history", /2 \/ 3.*1 \/ 2New submission/);
    await page.waitForFunction(() => scrollY === 250);
    await page.locator("#opponents tr").filter({ hasText: "cy" }).locator(".run a").first().click();
    await shows(page, "#verdict", "cy wins");
  },
});
