// The page of a tuning: each parameter over time, and the duel against the start.

import { byId, card, fill, html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";
import { drawMasthead } from "#web/shared/masthead.js";
import { drawPlot, eloWithError } from "#web/shared/plot.js";

/** @import { ParameterPlot, TuningDuel, TuningPage } from "#web/shared/types.d.ts" */

/** @type {TuningPage} */
const tuning = JSON.parse(byId("tuning").textContent ?? "");

/** A level nearer than this share of the range to another one would cover its label. */
const LABEL_SHARE = 0.1;

/** @param {ParameterPlot} parameter */
function parameterCard({ name, start, range: [low, high], best, is_unread, points }) {
  const hasRoom = (/** @type {number} */ value) => Math.abs(value - best) > LABEL_SHARE * (high - low);
  const summary = t(`From ${start} to ${best}.`, `由 ${start} 调至 ${best}。`);
  return card(
    `${name} = ${best}`,
    html("p", { class: "quiet" }, summary),
    is_unread &&
      html("p", { class: "notice" }, t("The bot seems not to read it.", "程序似乎没有读取此参数。")),
    drawPlot({
      description: `${name}: ${summary}`,
      points,
      lastCount: tuning.planned_games,
      countLabel: counted(tuning.planned_games, "game", "局"),
      levels: [
        ...[low, high].map((value) => ({ value, label: hasRoom(value) ? `${value}` : "" })),
        { value: best, label: `${best}` },
      ],
    }),
  );
}

/** @param {TuningDuel} duel */
function duelCard({ folder, pairs, elo, error }) {
  const figure = eloWithError(elo, error);
  return card(
    t("The found values against the start", "调得的值对阵初始值"),
    html(
      "p",
      { id: "elo" },
      html("b", {}, `Elo ${figure}`),
      ` · ${counted(pairs, "pair", "对")} · `,
      html("a", { href: `${folder}/report.html` }, t("The games", "查看对局")),
    ),
  );
}

function draw() {
  const unfinished = tuning.games < tuning.planned_games ? t(" · unfinished", " · 未结束") : "";
  document.title = tuning.title;
  drawMasthead({ title: tuning.title, subtitle: counted(tuning.games, "game", "局") + unfinished }, draw);
  const legend = t(
    "The line is the centre of the search, and the band is how far the tried values lie from it. The found value is the mean of the line's second half.",
    "曲线是搜索的中心，色带表示试验值与中心的距离。调得的值是曲线后半段的平均值。",
  );
  fill(
    byId("main"),
    tuning.duel && duelCard(tuning.duel),
    html("p", { class: "quiet" }, legend),
    tuning.parameters.map(parameterCard),
  );
}

draw();
