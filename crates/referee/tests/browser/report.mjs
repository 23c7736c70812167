// Scenarios for report.html. Each gets the report's path, and then what its Rust test says to expect.

import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, runScenario, shows } from "./browser.mjs";

const address = (folder) => pathToFileURL(`${folder}/report.html`).href;
const standings = (folder) => JSON.parse(readFileSync(`${folder}/standings.json`, "utf8")).standings;
const number = (text) => Number(text.replace("−", "-"));

async function assertTablesAgreeWithStandings(page, folder) {
  const rows = standings(folder);
  const names = rows.map(({ name }) => name);
  assert.deepEqual(await page.locator("#standings .name").allTextContents(), names);
  await page.click("#tab-cross");
  await page.locator(".cross").waitFor();
  for (const [i, { points }] of rows.entries()) {
    const cells = page.locator(".cross tbody tr").nth(i).locator("td a");
    const taken = await cells.evaluateAll((links) => links.map((link) => link.firstChild.textContent));
    assert.equal(taken.length, rows.length - 1);
    assert.equal(
      taken.map(number).reduce((a, b) => a + b),
      points,
    );
  }
}

/** From the standings, by way of the cross table, to the first game of a pair that `first` opens. */
async function clickThroughToReplay(page, first, second) {
  await page.click("#tab-cross");
  await page.getByLabel(`${first} against ${second}:`).click();
  await page
    .locator("a.game")
    .filter({ hasText: new RegExp(`${first} (first|in seat 0)`) })
    .first()
    .click();
  await shows(page, "#counter", /^0 \//);
}

await runScenario({
  async players({ open }, four, one) {
    const page = await open(address(four));
    await assertTablesAgreeWithStandings(page, four);
    await page.getByLabel("matcher against dice-1:").click();
    await page.locator("a.game").first().click();
    await shows(page, "#verdict", /^1\. .*, \d\. .*, \d\. .*, \d\. /);
    assert.equal(await page.locator(".replay table .name").count(), 4);
    await page.keyboard.press("End");
    await shows(page, "#counter", "36 / 36");
    await assertFitsItsWidth(await open(page.url(), PHONE));

    const alone = await open(address(one));
    assert.equal(await alone.locator("#tab-cross").count(), 0);
    await alone.click("#standings .name");
    await shows(alone, "#games b", "2.5");
    await alone.click("#games a");
    await shows(alone, ".replay table", /2\.5/);
  },

  async pick15({ open }, folder, loser, winner) {
    const page = await open(address(folder));
    await assertTablesAgreeWithStandings(page, folder);
    await clickThroughToReplay(page, loser, winner);
    await shows(page, "#verdict", `${winner} wins`);

    await page.keyboard.press("ArrowRight");
    await page.click("#forward");
    assert.deepEqual(await page.locator("#step pre").allTextContents(), ["\n9\n", "5"]);
    assert.equal(await page.locator("#square-5").getAttribute("aria-label"), `5: ${winner}`);

    await page.locator(".moves button").filter({ hasText: "??" }).click();
    await shows(page, "#step", "This move threw the game. Better: 3.");
    const linked = await open(page.url());
    await shows(linked, "#step h2", `Move 5: ${loser}`);
    await linked.keyboard.press("End");
    await shows(linked, ".sum", "3 + 5 + 7 = 15");
    assert.equal(await linked.locator(".square .winning").count(), 3);
  },

  async planes({ open }, folder, first, second, inputs) {
    const page = await open(address(folder));
    await assertTablesAgreeWithStandings(page, folder);
    await clickThroughToReplay(page, first, second);
    const expected = JSON.parse(inputs);
    for (const input of expected) {
      await page.keyboard.press("ArrowRight");
      assert.equal(await page.locator("#step pre").first().textContent(), input);
    }
    await shows(page, "#counter", `${expected.length} / ${expected.length}`);
    assert.equal(await page.locator(".sky .plane").count(), 4);
    assert.equal(await page.locator(".sky .order").count(), expected.length - 2);
  },

  async hostile({ open }, folder, name, payload) {
    const page = await open(address(folder));
    await page.locator("#standings").getByRole("link", { name, exact: true }).click();
    await shows(page, ".headline h2", name);
    await shows(page, "#forfeits", "wrote");
    await page.locator("#forfeits a").first().click();
    await shows(page, ".forfeit", "Bad output");
    const evidence = await page.locator(".forfeit pre").allTextContents();
    assert.deepEqual(
      evidence.map((text) => text.trim()),
      [payload, payload],
    );
    assert.equal(await page.locator("img").count(), 0);
  },

  async comfort({ open }, folder) {
    const page = await open(address(folder), { ...PHONE, locale: "zh-CN", colorScheme: "dark" });
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const dark = await background();
    await page.click("#theme");
    assert.notEqual(await background(), dark);

    await shows(page, "#tab-standings", "排名");
    await page.click("#language");
    await page.reload();
    await shows(page, "#tab-standings", "Standings");

    const tour = {
      "#tab-about": ".facts",
      "#tab-cross": ".cross",
      ".cross td a": ".game",
      ".game": "#stage",
      ".name": ".headline",
      "#tab-standings": "#standings",
    };
    for (const [link, landmark] of Object.entries(tour)) {
      await page.locator(link).first().click();
      await page.locator(landmark).first().waitFor();
      await assertFitsItsWidth(page);
    }
    await page.goto(`${address(folder)}#/game/%/nobody`);
    await shows(page, ".notice", "nothing at that address");
  },

  async judged({ open }, folder) {
    const page = await open(address(folder));
    await clickThroughToReplay(page, "a", "b");
    await shows(page, ".display pre", "<b>empty</b>");
    await page.click("#forward");
    await shows(page, ".display pre", '{"stones":1}');
    await shows(page, "#step", "your turn");
  },

  async rejudged({ open }, folder, name) {
    const page = await open(address(folder));
    await assertTablesAgreeWithStandings(page, folder);
    await page.click("#tab-about");
    await shows(page, ".list td", name);
  },

  async replaysBeside({ open, errors }, folder, lastGame, id) {
    const page = await open(`${address(folder)}#/game/${lastGame}`);
    await shows(page, ".replay", id);
    assert.deepEqual(errors, []);

    renameSync(`${folder}/report-replays`, `${folder}/elsewhere`);
    await page.reload();
    await shows(page, ".notice", "must be kept beside it");
    errors.length = 0;
  },
});
