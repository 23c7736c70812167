// The pages of a Swiss tournament with ratings and of a knockout, each of 13 contestants.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, assertInView, runScenario, shows } from "./browser.mjs";

const address = (folder, page) => pathToFileURL(`${folder}/${page}`).href;
const standingsOf = (folder) => JSON.parse(readFileSync(`${folder}/standings.json`, "utf8"));

async function swiss(open, folder) {
  const { rounds, standings } = standingsOf(`${folder}/swiss`);
  const page = await open(address(folder, "swiss/report.html"), PHONE);
  assert.match(await page.textContent("#standings thead"), /Buchholz/);
  await page.click("#tab-rounds");
  await shows(page, "h2", "Round 6");
  await page.keyboard.press("ArrowLeft");
  await shows(page, "h2", "Round 5");
  assert.deepEqual(
    await page.locator("#pairings .name").allTextContents(),
    rounds[4].flatMap(({ names }) => names.filter(Boolean)),
  );
  await shows(page, "#pairings tr:last-child", "Bye");
  await assertFitsItsWidth(page);
  await page.locator("#pairings a.chip").first().click();
  await shows(page, "h2", "Round 5 · Match 2");

  await page.click("#tab-ratings");
  await shows(page, "#ratings tbody tr", `± ${Math.round(standings[0].elo_error)}`);
  await assertFitsItsWidth(page);
  const dots = await page
    .locator(".interval b")
    .evaluateAll((all) => all.map((dot) => parseFloat(dot.style.left)));
  const scale = (dots[0] - dots[12]) / (standings[0].elo - standings[12].elo);
  standings.forEach(({ elo }, i) =>
    assert.ok(Math.abs(dots[0] + scale * (elo - standings[0].elo) - dots[i]) < 0.01),
  );

  const own = await open(address(folder, "pages/ada.html"), PHONE);
  await shows(own, ".headline", /Elo\+\d+ ± \d+In a rerun1/);
  assert.equal(await own.locator("#tab-rounds, #tab-ratings").count(), 0);
}

async function knockout(open, folder) {
  const projector = { viewport: { width: 1280, height: 720 } };
  const page = await open(`${address(folder, "knockout/report.html")}#/bracket/0`, projector);
  const counts = async () => [
    await page.locator(".side bdi").count(),
    await page.locator(".through").count(),
  ];
  // Three have byes, and stand in the second round too.
  assert.deepEqual(await counts(), [16, 0]);
  await shows(page, ".side", "<b>A long name 0</b>");
  for (const [stage, expected] of [
    ["Quarter-final", [21, 5]],
    ["Semi-final", [25, 9]],
    ["Final", [27, 11]],
  ]) {
    await page.keyboard.press("ArrowRight");
    await shows(page, "#reveal", `Reveal: ${stage}`);
    assert.deepEqual(await counts(), expected);
  }
  assert.equal(await page.textContent("#champion"), "");
  await page.click("#reveal");
  await shows(page, "#champion", "Winnerflo");
  await shows(page, ".final .through", "flo0*");
  for (const corner of [".tie >> nth=0", ".tie >> nth=10"]) {
    const { x, y, width, height } = await page.locator(corner).boundingBox();
    assert.ok(x >= 0 && x + width <= 1280 && y + height <= 720, corner);
  }
  await assertInView(page, ".final .tie");
  // A long name is cut short, and its score is not.
  assert.ok(
    await page.locator(".tie").evaluateAll((all) => all.every((tie) => tie.scrollWidth <= tie.clientWidth)),
  );
  await page.click(".final .tie");
  await shows(page, "h2", "Final · Match 8");

  const site = await open(address(folder, "site/index.html"), PHONE);
  await shows(site, "#standings tbody tr", "Winner");
  await site.click("#tab-bracket");
  await shows(site, "#champion", "Player");
  await assertFitsItsWidth(site);
}

await runScenario({
  async pages({ open }, folder) {
    await swiss(open, folder);
    await knockout(open, folder);
  },
});
