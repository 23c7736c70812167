// Scenarios for page_details.rs. Each gets the folder in which that test has worked.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { PHONE, assertFitsItsWidth, assertInView, runScenario, settle, shows } from "./browser.mjs";

const report = (folder, hash = "") => `${pathToFileURL(`${folder}/report.html`).href}#/${hash}`;
const go = (page, hash) => page.evaluate((hash) => (location.hash = `#/${hash}`), hash);

/** As a browser does in which site data is blocked. */
function forbidStorage() {
  const get = () => {
    throw new DOMException("Access is denied.", "SecurityError");
  };
  Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
}

await runScenario({
  async replayFiles({ open, errors }, desk) {
    const game = "game/minimax/random/1.1.1";
    const copy = await open(report(`${desk}/copy`));
    await copy.evaluate(() => (window.isFirstLoad = true));
    await go(copy, game);
    await shows(copy, ".notice", "report-replays");
    assert.ok(await copy.evaluate(() => window.isFirstLoad));
    // An open copy keeps looking for a newer version, and each miss is an error in the console.
    await copy.close();
    errors.length = 0;

    // The replays are held back until the reader has gone elsewhere.
    const page = await open(report(`${desk}/out`));
    await page.evaluate(() => {
      const append = document.head.append.bind(document.head);
      document.head.append = (script) => {
        if (!script.src.includes("report-replays")) return append(script);
        window.load = () => new Promise((done) => (script.addEventListener("load", done), append(script)));
      };
    });
    await go(page, game);
    await page.waitForFunction(() => window.load);
    await page.click("#tab-about");
    await page.locator(".facts").first().waitFor();
    await page.evaluate(() => window.load().then(() => new Promise(requestAnimationFrame)));
    assert.equal(await page.evaluate(() => location.hash), "#/about");
    assert.equal(await page.locator("#stage").count(), 0);
  },

  async watching({ open, errors }, desk, referee, cache) {
    const options = { cwd: desk, env: { ...process.env, REFEREE_CACHE: cache }, stdio: "ignore" };
    const watch = spawn(referee, ["run", "cup.toml", "--watch", "--out", "out"], options);
    try {
      const version = `${desk}/out/report-version.js`;
      for (let waits = 0; waits < 300 && !existsSync(version); waits++) await sleep(100);
      const page = await open(report(`${desk}/out`));
      await page.evaluate(() =>
        addEventListener("error", () => (window.hasFailed = true), { capture: true }),
      );
      await page.evaluate(forbidStorage);
      renameSync(version, `${version}.away`);
      await page.waitForFunction(() => window.hasFailed);
      renameSync(`${version}.away`, version);

      const settings = readFileSync(`${desk}/cup.toml`, "utf8");
      writeFileSync(`${desk}/cup.toml`, `roundz = 2\n${settings}`);
      await shows(page, "#stuck", /not been updated since .*\d:\d\d.*roundz/s);
      writeFileSync(`${desk}/cup.toml`, `${settings}cy = 'builtin:win-block'\n`);
      await shows(page, "#standings .name", "cy");
      assert.equal(await page.locator("#stuck").count(), 0);
      errors.length = 0;
    } finally {
      watch.kill();
      await once(watch, "exit");
    }
  },

  async grade({ open }, desk) {
    const page = await open(`file://${desk}/pages/1.html`, PHONE);
    await shows(page, "h2", "Grade: 75 / 100");
    const cells = await page.locator("#grade tbody td").allTextContents();
    assert.deepEqual(
      cells.filter((_, index) => index % 2 === 1),
      ["40 / 40", "30 / 30", "10 / 30", "-5"],
    );
    assert.match(cells[4], /Won 0 and drew 2 of 2.* 50%.*up to 40%, all from 70%/);
    assert.match(cells[6], /<b>late<\/b>/);
    await assertFitsItsWidth(page);
    await shows(await open(report(`${desk}/out`)), "#standings td", "43.07");
  },

  async crossSearch({ open }, desk) {
    const page = await open(report(`${desk}/out`, "cross"));
    const rows = () => page.locator(".cross tbody .name").allTextContents();
    await page.selectOption("#rows", { index: 1 });
    const secondBlock = await rows();
    await page.fill("#search-0", "student-01");
    await page.fill("#search-0", "");
    assert.deepEqual(await rows(), secondBlock);

    await page.fill("#search-0", "student");
    await page.fill("#search-1", "teacher");
    const first = await rows();
    await page.selectOption("#rows", "21–25");
    const rest = await rows();
    assert.equal(new Set([...first, ...rest]).size, 25);

    const cell = page.locator(".cross td a").last();
    const href = await cell.getAttribute("href");
    await cell.click();
    await page.locator(".versus").waitFor();
    await page.evaluate(() => history.back());
    await page.waitForFunction((href) => document.activeElement.getAttribute("href") === href, href);
    assert.deepEqual(await rows(), rest);
    assert.equal(await page.inputValue("#search-1"), "teacher");
  },

  async replays({ open }, desk, gameOfFour) {
    const four = await open(report(`${desk}/four`, `game/${gameOfFour}`));
    await four.locator(".moves button").first().waitFor();
    const steps = await four.locator(".moves button").allTextContents();
    const forfeit = steps.indexOf("Forfeit");
    assert.ok(forfeit === 2 && steps.length > 12, steps.join());
    await four.click(".moves .loss");
    await shows(four, "#step .forfeit", "quitter");

    for (const game of ["ada/bo/1.1.1", "bo/ada/1.1.2"]) {
      const planes = await open(report(`${desk}/planes`, `game/${game}/end`));
      await shows(planes, ".skies figure:first-child", "ada's board");
      assert.deepEqual(await planes.locator(".versus .name").allTextContents(), ["ada", "bo"]);
    }

    const noisy = await open(report(`${desk}/noisy-out`, "game/minimax/noisy/1.1.1/2"));
    await shows(noisy, "#step pre", "line 200");
    const hiddenBelow = await noisy
      .locator("#step pre")
      .last()
      .evaluate((box) => {
        const text = document.createRange();
        text.selectNodeContents(box);
        return (
          box.scrollHeight > box.clientHeight &&
          text.getBoundingClientRect().bottom - box.getBoundingClientRect().bottom
        );
      });
    assert.ok(hiddenBelow !== false && hiddenBelow <= 0, `${hiddenBelow} pixels are below the box`);

    const connect = await open(report(`${desk}/connect`, "game/left/right/1.1.1/end"));
    await shows(connect, "#verdict", "left wins");
    assert.equal(await connect.locator(".marked").count(), 4);
  },

  async names({ open }, desk, long) {
    const page = await open(report(`${desk}/out`), { ...PHONE, viewport: { width: 320, height: 1400 } });
    await shows(page, "h1", "Pick-15");
    await assertInView(page, "#standings th:last-child");
    await assertInView(page, "#standings tbody tr:last-child td:last-child");
    const views = {
      [`game/you/${long}/1.2.1/end`]: "“you” wins",
      [`game/שלום/${long}/1.2.1/end`]: "\u2068שלום\u2069 wins",
      [`pair/${long}/you`]: `${long} first`,
      [`contestant/${long}`]: "Slowest",
      cross: "The points that",
      about: "GamePick-15",
    };
    for (const [hash, text] of Object.entries(views)) {
      await go(page, hash);
      await shows(page, "main", text);
      await assertFitsItsWidth(page);
    }
  },

  async bracket({ open }, desk) {
    const page = await open(report(`${desk}/out`, "bracket"), { viewport: { width: 1920, height: 1080 } });
    await page.click("#full-screen");
    await page.locator("main:fullscreen .scroll[style*='--type']").waitFor();
    const { type, cut, width, height } = await page.locator(".bracket").evaluate((bracket) => {
      const ties = [...bracket.querySelectorAll(".tie")].map((tie) => tie.getBoundingClientRect());
      const span = (from, to) =>
        Math.max(...ties.map((tie) => tie[to])) - Math.min(...ties.map((tie) => tie[from]));
      return {
        type: parseFloat(getComputedStyle(bracket).fontSize) / innerWidth,
        cut: [...bracket.querySelectorAll("bdi")].filter((name) => name.scrollWidth > name.clientWidth)
          .length,
        width: span("left", "right") / innerWidth,
        height: span("top", "bottom") / innerHeight,
      };
    });
    assert.ok(type > 24 / 1920 && cut === 0, `the type is ${type} of the width, and ${cut} names are cut`);
    assert.ok(width > 0.9 && width <= 1 && height > 0.7 && height <= 1, `it takes ${width} by ${height}`);
  },

  async playing({ open }, desk, address) {
    const page = await open(address);
    await settle(page);
    await page.click("#begin");
    await shows(page, "#building", "Building");
    for (const number of [1, 2]) {
      await settle(page, shows(page, ".scoreboard", `Game ${number}`));
      await settle(page, page.click("#next"));
    }
    await shows(page, "#ending", "You win the match");
    assert.deepEqual(await page.locator("#earlier-forfeits h3").allTextContents(), ["Game 1", "Game 2"]);
    assert.equal(await page.locator("pre").filter({ hasText: "it broke" }).count(), 3);
    assert.equal(await page.locator("#building").count(), 0);
  },
});
