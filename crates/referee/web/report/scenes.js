// Replays of a game whose records hold each request and scene.

import { html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { drawPicture, seatPiece } from "#web/shared/picture.js";

/** @import { Drawing, Steps } from "#web/report/game.js" */

/**
 * @param {string} title
 * @returns {Drawing}
 */
export function scenesDrawing(title) {
  return {
    title: () => title,
    exchange: () => [t("Request", "请求"), t("Response", "回应")],
    opener: (name) => t(`${name} in seat 0`, `${name} 坐 0 号位`),
    steps,
  };
}

/**
 * @param {import("#web/report/data.js").Replay} replay
 * @param {string[]} names
 * @returns {Steps}
 */
function steps({ moves, opening }, names) {
  return {
    draw(count) {
      const display =
        moves.slice(0, count).findLast((move) => move.display !== undefined)?.display ?? opening;
      if (display === null)
        return html("p", { class: "quiet centred display" }, t("There is no picture yet.", "尚无画面。"));
      const key = names.map((name, seat) =>
        html("span", {}, seatPiece(display, seat), html("bdi", {}, name)),
      );
      return [drawPicture(display), typeof display !== "string" && html("p", { class: "legend" }, key)];
    },
    input: (count) => moves[count]?.request,
    label: (count) => (moves[count].label ?? moves[count].text).slice(0, 40),
  };
}
