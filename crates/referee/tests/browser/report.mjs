// Scenarios for report.html. Each gets the report's path, and then what its Rust test says to expect.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, renameSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, assertInView, runScenario, shows } from "./browser.mjs";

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
    await shows(page, "#step", "This move lost the game. Better: 3.");
    const linked = await open(page.url());
    await shows(linked, "#step h2", `Move 5: ${loser}`);
    await linked.getByRole("button", { name: `Move 2, ${winner}: 5` }).waitFor();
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
    await shows(page, ".versus", /1–0|0–1/);
    for (const part of [".siblings", ".moves [aria-current='true']"]) await assertInView(page, part);

    const phone = await open(page.url(), PHONE);
    await shows(phone, "#step-summary", `Move ${expected.length}, `);
    await assertInView(phone, "#step-summary");
    const size = await phone
      .locator(".order")
      .first()
      .evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a);
    assert.ok(size >= 9, `a shot's number is ${size} pixels high`);
  },

  async stderr({ open }, folder, payload) {
    const page = await open(`${address(folder)}#/game/ada/minimax/1.1.1/1`);
    await shows(page, "#step", "End of standard error");
    assert.equal((await page.locator("#step pre").last().textContent()).trim(), payload);
    await page.keyboard.press("ArrowRight");
    await shows(page, "#step h2", "Move 2: minimax");
    assert.equal(await page.locator("#step pre").count(), 2);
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
    await page.click("#language");
    await shows(page, ".list td", "应要求重测");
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

  async replacedReplays({ open, errors }, folder, referee, lastGame, id) {
    const page = await open(address(folder));
    renameSync(`${folder}/reversed.jsonl`, `${folder}/games.jsonl`);
    execFileSync(referee, ["report", folder], { stdio: "ignore" });
    await page.evaluate((game) => (location.hash = `#/game/${game}`), lastGame);
    await shows(page, ".replay", id);
    errors.length = 0;
  },

  async winnersMistake({ open }, folder) {
    const page = await open(`${address(folder)}#/game/fumbler/lucky/1.1.1/2`);
    await shows(page, "#verdict", "lucky wins; fumbler forfeits (illegal move)");
    assert.deepEqual(await page.locator(".moves .chip").allTextContents(), ["?"]);
  },

  async judgedForfeits({ open }, folder) {
    const page = await open(address(folder));
    const evidence = async (name, text) => {
      await page.goto(`${address(folder)}#/contestant/${name}`);
      await page.locator("#forfeits a").first().click();
      await shows(page, ".forfeit", name);
      await shows(page, ".forfeit pre", "your turn");
      await shows(page, ".forfeit pre", text);
    };
    await evidence("crasher", "oops");
    await evidence("cheat", "cheat");
    await evidence("breaker", "the judge's first words");

    await page.goto(`${address(folder)}#/game/honest/slow/1.1.1`);
    await shows(page, "#verdict", "Drawn: it passed the limit on its length");
    await page.goto(`${address(folder)}#/contestant/slow`);
    await shows(page, ".gauge", "Slowest first move");
    assert.equal(await page.locator(".gauge.loss").count(), 0);
    await page.click("#tab-about");
    await shows(page, ".facts", /GameStones.*Time a move400 msTime for a first move9 s/);
  },

  async largeField({ open }, folder) {
    const page = await open(address(folder), PHONE);
    await page.fill("#search", "number-2");
    await page.locator("#standings").getByRole("link", { name: "student-number-23" }).click();
    await page.getByLabel("Find an opponent").fill("number-1");
    const lastGame = page.locator("#opponents .run a").last();
    await lastGame.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    assert.ok(scrolled > 300);
    await lastGame.click();
    await page.locator("#stage").waitFor();
    await page.evaluate(() => history.back());
    await page.waitForFunction(
      (y) => document.querySelector("#opponents") && Math.abs(scrollY - y) < 2,
      scrolled,
    );
    assert.equal(await page.locator("#opponents .name").count(), 11);
    await page.evaluate(() => history.back());
    await page.locator("#standings").waitFor();
    assert.equal(await page.locator("#standings .name").count(), 5);

    await page.click("#tab-cross");
    await page.locator(".cross td a").first().focus();
    for (const key of [...Array(15).fill("ArrowRight"), ...Array(15).fill("ArrowLeft")]) {
      await page.keyboard.press(key);
      await assertInView(page, ".cross a:focus");
    }
    await page.fill("#search-1", "number-23");
    const { rank } = standings(folder).find(({ name }) => name === "student-number-23");
    assert.deepEqual(await page.locator(".cross thead th").allTextContents(), [
      `student-number-23${rank}`,
      "Points",
    ]);
  },
});
