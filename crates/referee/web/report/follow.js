// Following a run: when the report has been written again, the page loads itself anew at the same place.

import { report } from "#web/report/data.js";
import { keep, keepScrolling, kept } from "#web/report/place.js";
import { html } from "#web/shared/dom.js";

/** A file on disk costs nothing to look at, but a web server has many readers. */
const EVERY_MS = location.protocol === "file:" ? 2000 : 15000;

/** @param {string} version */
function compare(version) {
  // A replay does not change, and a reload would stop it. If a reload did not help, the page lies beside another's file.
  const isCurrent = [report.version, kept("reloaded for")].includes(version);
  if (isCurrent || location.hash.startsWith("#/game/")) return void setTimeout(look, EVERY_MS);
  keepScrolling();
  keep("reloaded for", version);
  keep("focus", document.activeElement?.id);
  location.reload();
}

/** A page opened from disk may not fetch a file, but may run one as a script. A page without that file stops looking. */
function look() {
  if (document.hidden) return void setTimeout(look, EVERY_MS);
  const src = `report-version.js?${Date.now()}`;
  document.head.append(
    html("script", { src, onload: ({ target }) => (target.remove(), compare(target.version)) }),
  );
}

export function follow() {
  const focused = document.getElementById(kept("focus") ?? "");
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && focused.type === "search")
    focused.setSelectionRange(focused.value.length, focused.value.length);
  if (report.version) setTimeout(look, EVERY_MS);
}
