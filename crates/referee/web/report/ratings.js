// Each contestant's Elo with its interval, and the places that it would take in a rerun.

import { report } from "#web/report/data.js";
import { SEARCHABLE, nameLink, signed, statusChip, table } from "#web/report/parts.js";
import { searchField } from "#web/report/place.js";
import { fill, html, range } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { ShownContestant } from "#web/shared/types.d.ts" */

/** @param {ShownContestant} contestant */
export function eloText({ rating }) {
  if (typeof rating?.elo !== "number") return null;
  return `${signed(Math.round(rating.elo))} ± ${Math.round(rating.elo_error ?? 0)}`;
}

/** @param {ShownContestant} contestant */
export function rangeText({ rating }) {
  return rating?.rank_range && [...new Set(rating.rank_range)].join("–");
}

/** @param {ShownContestant} contestant The low end, the estimate and the high end. */
function interval({ rating }) {
  const elo = rating?.elo;
  const error = rating?.elo_error ?? 0;
  return typeof elo === "number" ? [elo - error, elo, elo + error] : [];
}

/** Round values that span every interval. */
function ticks() {
  const ends = report.contestants.flatMap(interval);
  const least = Math.min(-1, ...ends);
  const most = Math.max(1, ...ends);
  const step = [5, 10, 25, 50, 100, 200, 250, 500, 1000].find((size) => most - least <= 6 * size) ?? 2000;
  const first = Math.floor(least / step);
  return range(Math.ceil(most / step) - first + 1, first).map((tick) => tick * step);
}

/** @param {ShownContestant[]} contestants */
function chart(contestants) {
  const scale = ticks();
  const at = (/** @type {number} */ elo) => (100 * (elo - scale[0])) / (scale[scale.length - 1] - scale[0]);
  const axis = html(
    "div",
    { class: "elo-axis", "aria-hidden": "true" },
    scale.map((tick) => html("span", { style: `left: ${at(tick)}%` }, signed(tick))),
  );
  const bar = (/** @type {ShownContestant} */ contestant) => {
    const [low, elo, high] = interval(contestant).map(at);
    return html(
      "div",
      { class: "interval", style: `--steps: ${scale.length - 1}`, "aria-hidden": "true" },
      elo !== undefined && [
        html("i", { style: `left: ${low}%; right: ${100 - high}%` }),
        html("b", { style: `left: ${elo}%` }),
      ],
    );
  };
  return table(contestants, [
    [t("Rank", "名次"), "rank", (c) => !c.house && c.rank],
    [t("Contestant", "选手"), "rated", (c) => html("div", { class: "bar" }, nameLink(c), statusChip(c))],
    [axis, "grow plot roomy", bar],
    ["Elo", "figure", eloText],
    [t("In a rerun", "重赛名次"), "figure strong", rangeText],
  ]);
}

/** @returns {import("#web/report/parts.js").View} */
export function ratingsView() {
  const found = html("div", { id: "ratings" });
  const search = searchField("search", t("Find a contestant", "查找选手"), (matches) =>
    fill(found, chart(report.contestants.filter(({ name }) => matches?.(name) ?? true))),
  );
  const explanation = t(
    "A bar is the 95% interval of a rating. The last column gives the places between which the contestant would land in 19 of 20 reruns. Neither changes a score.",
    "横条为等级分的 95% 区间。最后一列是重赛 20 次中有 19 次会落入的名次范围。两者均不影响得分。",
  );
  const advice = report.organizers?.advice_on_luck;
  return {
    title: t("Ratings", "等级分"),
    content: [
      advice && html("p", { class: "notice" }, advice),
      html(
        "section",
        { class: "card" },
        html("p", { class: "quiet" }, explanation),
        report.contestants.length > SEARCHABLE && search,
        found,
      ),
    ],
  };
}
