// Following a run: when the report has been written again, the page loads itself again at the same place.

import { report } from "#web/report/data.js";
import { moment } from "#web/report/parts.js";
import { keep, keepPlace, kept } from "#web/report/place.js";
import { byId, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** A file on disk costs nothing to look at, but a web server has many readers. */
const EVERY_MS = location.protocol === "file:" ? 2000 : 15000;

/** @typedef {{version?: string, stuck?: {since: number, reason: string}}} Latest */

/**
 * A page opened from disk may not fetch a file, but may run one as a script.
 * @returns {Promise<Latest>} Empty if the file cannot be read.
 */
function readLatest() {
  return new Promise((resolve) => {
    const done = (/** @type {any} */ { target }) => {
      target.remove();
      resolve({ version: target.version, stuck: target.stuck });
    };
    document.head.append(
      html("script", { src: `report-version.js?${Date.now()}`, onload: done, onerror: done }),
    );
  });
}

/**
 * It reloads once for each version, since that does not help a page that lies beside another report's file.
 * @param {Latest} latest
 * @returns {boolean} Whether it reloads.
 */
function reloadFor({ version }) {
  const attempt = `${report.version} ${version}`;
  if (!version || version === report.version || kept("reloaded") === attempt) return false;
  keep("reloaded", attempt);
  keepPlace();
  location.reload();
  return true;
}

/** Gives whether a later run has replaced this report, in which case the page reloads. */
export async function reloadIfReplaced() {
  return reloadFor(await readLatest());
}

/** @param {Latest["stuck"]} stuck */
function showStuck(stuck) {
  const notice = document.getElementById("stuck");
  if (!stuck) return notice?.remove();
  const since = moment(stuck.since);
  const text =
    t(`These results have not been updated since ${since}: `, `自 ${since} 起结果未能更新：`) + stuck.reason;
  if (notice?.textContent === text) return;
  notice?.remove();
  byId("main").before(html("p", { id: "stuck", class: "notice", role: "alert" }, text));
}

async function look() {
  if (!document.hidden) {
    const latest = await readLatest();
    if (latest.version) showStuck(latest.stuck);
    // A replay does not change, and a reload would stop it.
    if (!location.hash.startsWith("#/game/")) reloadFor(latest);
  }
  setTimeout(look, EVERY_MS);
}

export function follow() {
  if (report.version) setTimeout(look, EVERY_MS);
}
