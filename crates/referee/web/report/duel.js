// In the report of a duel: how its test went, and where the new bot does worst.

import { address, table } from "#web/report/parts.js";
import { card, html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";
import { drawPlot, eloWithError } from "#web/shared/plot.js";

/** @import { DuelSummary, TestPlot } from "#web/shared/types.d.ts" */

/**
 * @param {TestPlot} test
 * @param {number} pairs
 */
function testPlot({ elos, bounds, points }, pairs) {
  const llr = points.at(-1)?.[1].toFixed(2);
  const description = t(
    `The LLR after each pair. It is now ${llr}. H0 is ${elos[0]} Elo, and H1 is ${elos[1]} Elo.`,
    `每对之后的 LLR，当前为 ${llr}。H0 为 ${elos[0]} Elo，H1 为 ${elos[1]} Elo。`,
  );
  const levels = [
    ...bounds.map((value, i) => ({ value, label: `H${i} ${value.toFixed(2)}` })),
    { value: 0, label: "0" },
  ];
  return [
    html("p", { class: "quiet" }, description),
    drawPlot({ description, points, lastCount: pairs, countLabel: counted(pairs, "pair", "对"), levels }),
  ];
}

/** @param {DuelSummary} duel */
function worstCard({ worst, has_openings }) {
  if (worst.length === 0) return null;
  const list = table(worst, [
    [
      has_openings ? t("Opening", "开局") : t("Pair", "对"),
      "grow",
      (start) => html("a", { href: address("game", ...start.address) }, start.opening ?? start.pair),
    ],
    [t("Pairs", "对数"), "figure", ({ pairs }) => pairs],
    [t("Score", "得分率"), "figure strong", ({ score }) => `${Math.round(100 * score)}%`],
    [t("One of its worst games", "其中最差的一局"), "command", ({ command }) => html("code", {}, command)],
  ]);
  list.id = "worst";
  return card(t("Where new does worst", "new 表现最差之处"), list);
}

/** @param {DuelSummary} duel */
export function duelCards(duel) {
  const { elo, elo_error, pairs, test } = duel;
  const figure = eloWithError(elo, elo_error);
  return [
    card(
      t("New against old", "new 对 old"),
      html("p", { id: "elo" }, html("b", {}, `Elo ${figure}`), ` · ${counted(pairs, "pair", "对")}`),
      test && testPlot(test, pairs),
    ),
    worstCard(duel),
  ];
}
