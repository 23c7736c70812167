// Scenarios for a judge's scenes, in the report and on the page for playing.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, begin, runScenario, settle, shows } from "./browser.mjs";

const report = (folder, place) => `${pathToFileURL(`${folder}/report.html`).href}#/${place}`;
const styles = (page, selector, property) =>
  page
    .locator(selector)
    .evaluateAll((all, property) => all.map((one) => getComputedStyle(one)[property]), property);

/** Of the lines of four that the opponent has not touched, a free cell of the one in which we have most. */
async function bestCell(page) {
  const cells = await page.locator(".grid .cell").allTextContents();
  const line = (start, dx, dy) =>
    [0, 1, 2, 3].map((i) => [(start % 6) + i * dx, Math.floor(start / 6) + i * dy]);
  const at = ([x, y]) => (x < 6 && y >= 0 && y < 6 ? cells[6 * y + x] : "O");
  const lines = cells.flatMap((_, start) => [
    line(start, 1, 0),
    line(start, 0, 1),
    line(start, 1, 1),
    line(start, 1, -1),
  ]);
  const owned = (line) => line.filter((cell) => at(cell) === "X").length;
  const open = lines
    .filter((line) => line.every((cell) => at(cell) !== "O"))
    .sort((a, b) => owned(b) - owned(a));
  return `#at-${open[0].find((cell) => at(cell) === "").join("-")}`;
}

await runScenario({
  async newGame({ open }, folder, address) {
    const replay = await open(report(folder, ""));
    await replay.click("#tab-cross");
    await replay.locator(".cross td a").first().click();
    await replay.locator("a.game").first().click();
    await shows(replay, ".scene", "X to move");
    assert.equal(await replay.locator(".grid .cell").count(), 36);
    await replay.keyboard.press("End");
    await shows(replay, ".scene", "The game is over");
    assert.equal(await replay.locator(".grid .piece").count(), await replay.locator(".moves button").count());
    assert.equal(await replay.locator(".cell.marked .piece").count(), 1);

    const page = await open(address, PHONE);
    await shows(page, "h1", "mygame");
    await begin(page, "#first-me");
    await assertFitsItsWidth(page);
    for (let move = 0; move < 18 && (await page.locator("#ending").count()) === 0; move++)
      await settle(page, page.tap(await bestCell(page)));
    await shows(page, "#ending", "You win this game!");
  },

  async typedReplies({ open, errors }, address) {
    const page = await open(address);
    await begin(page, "#first-me");
    await shows(page, ".display", "say <b>yes</b>");
    await page.fill("#reply", "no");
    await settle(page, page.keyboard.press("Enter"));
    await shows(page, "#status", "the judge refuses: that is not yes");
    errors.length = 0;
    await page.fill("#reply", "yes");
    await settle(page, page.click("#send"));
    await settle(page, page.locator(".choices button").filter({ hasText: "<i>fold</i>" }).click());
    await shows(page, "#ending", "You win");
  },

  async eightSeats({ open }, folder, game) {
    const page = await open(report(folder, `game/${game}`), PHONE);
    await page.locator(".grid").waitFor();
    await assertFitsItsWidth(page);
    const light = await styles(page, ".grid .piece", "color-scheme");
    const colours = async () => new Set(await styles(page, ".grid .piece:not(.ring, .cross) path", "fill"));
    const before = await colours();
    await page.click("#theme");
    assert.notDeepEqual(await styles(page, ".grid .piece", "color-scheme"), light);
    assert.equal(new Set([...before, ...(await colours())]).size, 12);
    const shapes = await page
      .locator(".grid path")
      .evaluateAll((all) => all.map((one) => one.getAttribute("d")));
    assert.equal(new Set(shapes).size, 8);
  },

  async boards({ open }, folder, chessAddress, goAddress) {
    const replay = await open(report(folder, "game/a/b/1.1.1/1"), { colorScheme: "dark" });
    await shows(replay, ".scene figcaption", "White +M1/3");
    await shows(replay, ".moves button", "Ra8#");
    assert.equal(new Set(await styles(replay, ".cell", "background-color")).size, 2);
    assert.deepEqual(await styles(replay, ".cell.marked .piece text", "fill"), ["rgb(255, 255, 255)"]);
    await replay.goto(report(folder, "contestant/a"));
    await shows(replay, ".card", "Means over its games");

    // Black sees the board from its own side.
    const chess = await open(chessAddress, PHONE);
    await begin(chess, "#first-computer");
    await assertFitsItsWidth(chess);
    assert.equal(await chess.locator("button.cell").count(), 2);
    await chess.tap("#at-1-1");
    assert.deepEqual((await chess.locator(".choices button").allTextContents()).sort(), [
      "g1=B",
      "g1=N",
      "g1=Q#",
      "g1=R#",
    ]);
    await chess.tap("#at-6-2");
    await chess.locator("#at-5-1").waitFor();
    await chess.tap("#at-1-1");
    await settle(chess, chess.getByText("g1=R#", { exact: true }).click());
    await shows(chess, "#ending", "You win");

    const go = await open(goAddress);
    await begin(go, "#first-me");
    await settle(go, go.click("#at-4-4"));
    assert.deepEqual(
      [await go.locator(".cell .black").count(), await go.locator(".cell .white").count()],
      [1, 1],
    );
  },

  async hostileScenes({ open }, folder) {
    const page = await open(report(folder, "game/a/b/1.1.1"));
    await page.waitForFunction(() => document.querySelector(".scene img")?.naturalWidth > 0);
    await page.click("#forward");
    await shows(page, ".scene figcaption", "<img src=x onerror=alert(1)>");
    assert.deepEqual(await page.locator(".grid text").allTextContents(), ["</script><b>", "constructor"]);
    assert.equal(await page.locator("main :is(img, script, .grid b)").count(), 0);
    await page.click("#forward");
    await shows(page, "#stage .notice", "the limit is 64 KiB");
    assert.equal(await page.evaluate(() => window.hasRun), undefined);
  },
});
