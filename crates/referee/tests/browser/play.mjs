// Scenarios for `referee play --web`. Each gets the address that it printed.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { PHONE, assertFitsItsWidth, assertInView, begin, runScenario, settle, shows } from "./browser.mjs";

/** The id of the cell that the hint likes best, and the sum of all its chances in percent. */
function readHint(page) {
  return page.locator(".pad button").evaluateAll((buttons) => {
    const chance = (button) => Number(/(\d+)%/.exec(button.ariaLabel)?.[1] ?? 0);
    const best = buttons.reduce((a, b) => (chance(b) > chance(a) ? b : a));
    return { best: best.id, total: buttons.map(chance).reduce((a, b) => a + b) };
  });
}

await runScenario({
  async wholeMatch({ open }, address) {
    const page = await open(address);
    await begin(page, "#game-planes", "#level-easy");
    await shows(page, ".scoreboard", "first to 10");
    const score = [0, 0];
    while (Math.max(...score) < 10) {
      if (score[0] + score[1] > 0) await settle(page, page.keyboard.press("Enter"));
      await page.click("#random");
      await settle(page, page.click("#ready"));
      if (score[0] + score[1] === 0) await settle(page, page.keyboard.press("h"));
      while (await page.locator(".pad").count()) {
        assert.equal(await page.locator(".plane").count(), 1, "only the person's own plane is drawn");
        await shows(page, "figcaption", "points up");
        await page.focus(`#${(await readHint(page)).best}`);
        await settle(page, page.keyboard.press("Enter"));
      }
      score[(await page.textContent("#ending")).startsWith("You") ? 0 : 1]++;
      assert.equal(await page.textContent("#score"), score.join(" : "));
      assert.equal(await page.locator(".plane").count(), 3);
      await shows(page, "#status", /plane-hunter would have needed \d+/);
    }
    await shows(page, "#ending", "the match");
    console.log(JSON.stringify(score));
  },

  async placingAndPencilling({ open }, address) {
    const page = await open(address, PHONE);
    await begin(page, "#game-planes", "#level-hard", "#first-me");
    await page.tap("#cell-1-11");
    await shows(page, "#status", "It does not fit at (1, 11), so its head is at (3, 11).");
    await page.tap("#cell-4-10");
    await shows(page, "#status", "not overlap");
    assert.ok(await page.isDisabled("#ready"));
    await page.tap("#cell-8-5");
    await page.tap("#turn");
    await settle(page, page.tap("#ready"));
    const { match } = await page.evaluate(async () => (await fetch("state")).json());
    assert.deepEqual(match.table.my_planes, [
      { x: 3, y: 11, heading: "U" },
      { x: 9, y: 4, heading: "R" },
    ]);

    await page.tap("#pencil");
    await page.reload();
    await settle(page, shows(page, "#pencil[aria-pressed='true']", "Pencil"));
    await page.tap("#cell-6-6");
    await page.tap("#pencil");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("Shift+Tab");
    await page.keyboard.press("ArrowLeft");
    await settle(page, page.keyboard.press("Enter"));
    await shows(page, "#status", /You: \(5, 6\).*Computer: \(6, 6\) miss/);
    await page.tap("#cell-5-6");
    await shows(page, "#status", "already");

    await page.reload();
    await settle(page, shows(page, "#status", "You: (5, 6)"));
    assert.equal(await page.locator(".plane.pencil").count(), 1);
    await settle(page, page.tap("#hint"));
    assert.ok((await readHint(page)).total > 50);
    await assertFitsItsWidth(page);
    await page.reload();
    await shows(page, "#hint[aria-pressed='true']", "Hint");
  },

  async pick15({ open }, address) {
    const page = await open(address, { locale: "zh-CN" });
    await begin(page, "#game-pick15", "#level-easy");
    await shows(page, "#status", "电脑取了 9");
    await page.click("#language");
    await settle(page, page.click("#hint"));
    assert.equal(await page.getAttribute("#square-5", "aria-label"), "5: Draw");
    assert.equal(await page.getAttribute("#row-3", "aria-label"), "3: Loss");
    await page.keyboard.press("9");
    await shows(page, "#status", "9 is taken");
    await settle(page, page.click("#square-5"));
    await settle(page, page.keyboard.press("6"));
    await settle(page, page.click("#row-4"));
    await shows(page, "#ending", "You win");
    await shows(page, ".sum", "4 + 5 + 6 = 15");
    await settle(page, page.click("#next"));
    await shows(page, "#status", "The computer took 9");
  },

  async secondPresses({ open }, address) {
    const page = await open(address);
    const match = async () => (await page.evaluate(async () => (await fetch("state")).json())).match;
    /** Presses, and presses the first control of the next screen as soon as that is drawn. */
    const pressTwice = (first, next) =>
      page.evaluate(
        ([first, next]) => {
          const watcher = new MutationObserver(() => {
            if (!document.querySelector(next)) return;
            watcher.disconnect();
            document.querySelector(next).click();
          });
          watcher.observe(document.body, { childList: true, subtree: true });
          document.querySelector(first).click();
        },
        [first, next],
      );
    await begin(page, "#game-pick15", "#level-easy");
    await settle(page, page.click("#row-5"));
    await page.dispatchEvent("#row-5", "click", { detail: 2 });
    assert.doesNotMatch(await page.textContent("#status"), /is taken/);
    await settle(page, page.click("#row-6"));
    await settle(page, pressTwice("#row-4", "#next"));
    assert.equal((await match()).result, "win");
    await shows(page, ".scoreboard", "Game 1 · best of 3");
    await settle(page, pressTwice("#next", "button#row-5"));
    assert.deepEqual((await match()).table.taken, [9]);

    await settle(page, page.click("#menu"));
    await begin(page, "#game-planes", "#first-me");
    await shows(page, ".notice", "Discard it?");
    assert.equal((await match()).table.game, "pick15");
    await begin(page);
    await page.click("#cell-4-6");
    await settle(page, pressTwice("#ready", ".pad.aiming button"));
    assert.deepEqual((await match()).table.my_shots, []);
  },

  async olderTab({ open, errors }, address) {
    const newer = await open(address);
    await begin(newer, "#game-pick15", "#level-easy");
    const older = await open(address);
    await settle(newer, newer.click("#row-5"));
    await settle(older, older.click("#row-1"));
    await shows(older, "#status", "moved on in another tab");
    assert.equal(await older.locator(".tile:is(.seat0, .seat1)").count(), 3);
    errors.length = 0;
  },

  async folderGoesAway({ open }, address, out) {
    const page = await open(address);
    await begin(page, "#game-pick15", "#level-easy");
    const win = async () => {
      for (const number of [5, 6, 4]) await settle(page, page.click(`#row-${number}`));
    };
    await win();
    await shows(page, "#recording", `The games are recorded in ${out}.`);
    rmSync(out, { recursive: true });
    await settle(page, page.click("#next"));
    await win();
    await shows(page, "#recording", "no longer recorded");
    await shows(page, "#ending", "You win the match");
  },

  async slowBot({ open }, address) {
    const page = await open(address);
    await begin(page, "#first-me");
    await page.click("#row-5");
    await shows(page, "#status", "thinking");
    assert.equal(await page.getAttribute("#row-5", "aria-label"), "5: You");
    await shows(page, "#news", "took 5, which your hand holds");
    await shows(page, "#news pre", "line 7");
  },

  async largeBoard({ open }, address) {
    const page = await open(address, { ...PHONE, viewport: { width: 375, height: 553 } });
    await begin(page);
    await page.tap("#cell-13-4");
    await page.locator("#ready").scrollIntoViewIfNeeded();
    await assertInView(page, "#status");
    const middle = async (locator) => {
      const { y, height } = await locator.boundingBox();
      return y + height / 2;
    };
    for (const row of [2, 14, 26]) {
      const label = page.locator(".axis.left").filter({ hasText: new RegExp(`^${row}$`) });
      assert.ok(Math.abs((await middle(label)) - (await middle(page.locator(`#cell-1-${row}`)))) < 2.5);
    }
  },
});
