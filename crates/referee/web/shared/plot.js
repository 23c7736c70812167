// A line over a count, such as of games, with labelled levels across it.

import { html, svg } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/**
 * @typedef {object} Plot
 * @property {string} description For a reader who cannot see it.
 * @property {number[][]} points Each has a count and a value, and perhaps the two edges of a band around the value.
 * @property {number} lastCount
 * @property {string} countLabel It stands at the right end.
 * @property {{value: number, label: string}[]} levels The lowest and the highest are within the picture.
 */

/** @param {Plot} plot */
export function drawPlot({ description, points, lastCount, countLabel, levels }) {
  const values = [...levels.map(({ value }) => value), ...points.map(([, value]) => value)];
  const lowest = Math.min(...values);
  const highest = Math.max(...values);
  const y = (/** @type {number} */ value) => (100 * (highest - value)) / (highest - lowest || 1);
  /** @param {number} column */
  const along = (column) =>
    points.map((point) => `${(100 * point[0]) / (lastCount || 1)},${y(point[column])}`);
  const band =
    points[0]?.length === 4 && svg("polygon", { points: [...along(2), ...along(3).reverse()].join(" ") });
  const picture = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": description },
    band,
    levels.map(({ value }) => svg("line", { x2: 100, y1: y(value), y2: y(value) })),
    svg("polyline", { points: along(1).join(" ") }),
  );
  const labels = levels.map(({ value, label }) => html("span", { style: `top: ${y(value)}%` }, label));
  return html(
    "div",
    { class: "plot" },
    html("div", { class: "levels" }, labels),
    picture,
    html("div", { class: "counts" }, html("span", {}, 0), html("span", {}, countLabel)),
  );
}

/**
 * Such as "+12.3 ± 4.5".
 * @param {number | null} elo
 * @param {number | null} error
 */
export function eloWithError(elo, error) {
  if (elo === null) return t("unbounded", "无界");
  return `${elo < 0 ? "−" : "+"}${Math.abs(elo).toFixed(1)}${error === null ? "" : ` ± ${error.toFixed(1)}`}`;
}
