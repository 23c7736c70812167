// Scenarios for the report of a duel, and the page of a tuning.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, runScenario, shows } from "./browser.mjs";

const pageOf = (folder) => pathToFileURL(`${folder}/report.html`).href;
const pointsOf = async (line) =>
  (await line.getAttribute("points")).split(" ").map((point) => point.split(",").map(Number));

await runScenario({
  async duel({ open }, folder, llr, pairs) {
    const page = await open(pageOf(folder), PHONE);
    await shows(page, ".card", `It is now ${llr}.`);
    const points = await pointsOf(page.locator(".plot polyline"));
    assert.equal(points.length, Number(pairs) + 1);
    // It has passed the upper bound, so it ends at the top right.
    assert.deepEqual(points.at(-1), [100, 0]);
    await assertFitsItsWidth(page);
    const worst = page.locator("#worst tbody tr").first();
    assert.equal(await worst.locator("a").textContent(), "3");
    console.log(await worst.locator("code").textContent());
    await worst.locator("a").click();
    await shows(page, "#verdict", "old wins");
  },

  async tuning({ open }, folder, part) {
    const page = await open(pageOf(folder), PHONE);
    await shows(page, "h2", `PART = ${part}`);
    await shows(page, ".notice", "seems not to read");
    assert.equal(await page.locator(".plot").count(), 3);
    const points = await pointsOf(page.locator(".plot polyline").nth(1));
    assert.deepEqual([points.length, Math.round(points[0][1])], [101, 20]);
    assert.ok(points.at(-1)[1] > 40);
    await assertFitsItsWidth(page);
    await page.click("#elo a");
    await shows(page, "h1", "Duel of the found values");
  },
});
