// What the browser tests share: a headless browser, and pages on which any console error is a failure.
//
// Debian's Firefox is driven through WebDriver BiDi. Playwright 1.66 sends a command that Firefox 153 lacks,
// which is why package.json holds it at an older release.

import assert from "node:assert/strict";
import { chromium, firefox } from "playwright-core";

/** The Rust test that starts this gives the path of one browser, in FIREFOX or CHROMIUM. */
const IS_FIREFOX = Boolean(process.env.FIREFOX);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: !IS_FIREFOX };

function launch(isDark) {
  if (!IS_FIREFOX) return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
  const firefoxUserPrefs = { "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1 };
  // At full screen, Firefox takes the size of this screen, and not the viewport's.
  const env = { ...process.env, MOZ_HEADLESS_WIDTH: "1920", MOZ_HEADLESS_HEIGHT: "1080" };
  const executablePath = process.env.FIREFOX;
  return firefox.launch({ channel: "moz-firefox", executablePath, firefoxUserPrefs, env });
}

/** Runs the scenario that the first argument names. It gets `open` and the other arguments. */
export async function runScenario(scenarios) {
  const [name, ...args] = process.argv.slice(2);
  const errors = [];
  let browser;

  /** In Firefox, the first page's `colorScheme` holds for all. */
  async function open(address, options = {}) {
    browser ??= await launch(options.colorScheme === "dark");
    const page = await browser.newPage({ locale: "en-GB", ...options });
    // Playwright sends Firefox no touches.
    if (IS_FIREFOX) page.tap = page.click;
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => errors.push(`a script opened a dialog: ${dialog.message()}`));
    page.on("request", (request) => {
      const home = new URL(".", address).href;
      if (![home, "data:"].some((start) => request.url().startsWith(start)))
        errors.push(`fetched ${request.url()}`);
    });
    await page.goto(address);
    await page.locator("h1").waitFor();
    return page;
  }

  try {
    await scenarios[name]({ open, errors }, ...args);
  } finally {
    await browser?.close();
    if (errors.length > 0) console.error(errors);
  }
  assert.deepEqual(errors, []);
}

/** Does something that asks the referee, and waits until the page takes the next press. */
export async function settle(page, action) {
  await action;
  await page.locator("main[aria-busy='false']").waitFor();
}

/** Starts a match, with these options of the menu. */
export async function begin(page, ...choices) {
  await settle(page);
  for (const choice of choices) await page.check(choice);
  await settle(page, page.click("#begin"));
}

/** Fails unless the whole element is on the screen, with nothing in front of its middle. */
export async function assertInView(page, selector) {
  await page.waitForFunction(
    (selector) => {
      const element = document.querySelector(selector);
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const front = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(front);
    },
    selector,
    { timeout: 10_000 },
  );
}

/** Waits until something that the selector matches holds the text. */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

export async function assertFitsItsWidth(page) {
  const needed = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(needed <= page.viewportSize().width, `${page.url()} is ${needed} pixels wide`);
}
