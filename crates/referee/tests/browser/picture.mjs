// Draws docs/report.png: `npm run picture`, after `cargo build`. CHROMIUM may give the browser's path.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const folder = mkdtempSync(`${tmpdir()}/referee-picture-`);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  execFileSync("target/debug/referee", ["run", "configs/planes.toml", "--seed", "1", "--out", folder]);
  const page = await browser.newPage({ locale: "en-GB", viewport: { width: 1000, height: 400 } });
  await page.goto(`${pathToFileURL(`${folder}/report.html`)}#/cross`);
  await page.locator(".cross").waitFor();
  await page.screenshot({ path: "docs/report.png", fullPage: true });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
