// A contestant's place over time, under `--watch`.

import { moment, table } from "#web/report/parts.js";
import { card, svg } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { ShownContestant } from "#web/shared/types.d.ts" */

/** @param {ShownContestant["history"]} history Each change takes one step, with first place at the top. */
function chart(history) {
  const last = Math.max(2, ...history.map(({ of }) => of));
  const x = (/** @type {number} */ i) => `${2 + (96 * i) / (history.length - 1)}%`;
  const y = (/** @type {number} */ i) => `${10 + (80 * (history[i].rank - 1)) / (last - 1)}%`;
  return svg(
    "svg",
    { class: "chart", "aria-hidden": "true" },
    history.slice(1).map((_, i) => svg("line", { x1: x(i), y1: y(i), x2: x(i + 1), y2: y(i + 1) })),
    history.map(({ is_new }, i) => svg("circle", { class: is_new && "new", cx: x(i), cy: y(i), r: 4 })),
  );
}

/** @param {ShownContestant} contestant */
export function historyCard({ history }) {
  if (history.length === 0) return null;
  const list = table(
    history.toReversed(),
    [
      [t("When", "时间"), "when", ({ time }) => moment(time)],
      [t("Rank", "名次"), "figure strong", ({ rank, of }) => `${rank} / ${of}`],
      ["", "grow", ({ is_new }) => is_new && t("New submission", "新提交")],
    ],
    5,
  );
  list.id = "history";
  return card(t("Place over time", "名次变化"), history.length > 1 && chart(history), list);
}
