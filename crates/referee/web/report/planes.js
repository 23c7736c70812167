// Replays of the plane game.

import { report } from "#web/report/data.js";
import { fillForm } from "#web/report/form.js";
import { seatsFromLeft } from "#web/report/matches.js";
import { named } from "#web/report/parts.js";
import { html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";
import { parsePlanes, planesTitle } from "#web/shared/planes.js";
import { answerWord, cellName, drawSky, skyLegend } from "#web/shared/sky.js";

/** @import { Drawing, Steps } from "#web/report/game.js" */
/** @typedef {Extract<import("#web/shared/types.d.ts").ReplayDrawing, {game: "planes"}>} Planes */

/**
 * @param {Planes} game
 * @returns {Drawing}
 */
export function planesDrawing(game) {
  return {
    title: () => planesTitle(game.board),
    exchange: () => report.files,
    opener: (name) => t(`${name} first`, `${name} 先手`),
    steps: (replay, names) => steps(game, replay, names),
  };
}

/**
 * @param {Planes} game
 * @param {import("#web/report/data.js").Replay} replay
 * @param {string[]} names
 * @returns {Steps}
 */
function steps({ board, input_form, shot_form }, { moves, notes }, names) {
  const layouts = moves.slice(0, 2).map(({ text }) => parsePlanes(text));
  const shots = moves.slice(2).map(({ text }, i) => {
    const [x, y] = text.split(" ").map(Number);
    return { x, y, answer: Number(notes?.[i] ?? 0) };
  });
  const firedBy = (/** @type {number} */ seat, /** @type {number} */ count) =>
    shots.filter((_, i) => i + 2 < count && i % 2 === seat);
  return {
    draw(count) {
      const side = (/** @type {string} */ name, /** @type {number} */ seat) => {
        const label =
          name === report.person
            ? t("Your board", "你的棋盘")
            : t(`${named(name)}'s board`, `${named(name)} 的棋盘`);
        const taken = firedBy(1 - seat, count);
        return html(
          "figure",
          {},
          html(
            "figcaption",
            {},
            html("bdi", {}, label),
            html("span", { class: "quiet" }, counted(taken.length, "shot", "次射击")),
          ),
          drawSky({
            board,
            label,
            planes: count > seat ? layouts[seat] : [],
            shots: taken,
            ringLast: count % 2 === seat,
          }),
        );
      };
      return [
        html(
          "div",
          { class: board.size <= 9 ? "skies small" : "skies" },
          seatsFromLeft(names).map((seat) => side(names[seat], seat)),
        ),
        skyLegend(),
      ];
    },
    input(count) {
      const mine = firedBy(count % 2, count);
      const theirs = firedBy(1 - (count % 2), count);
      const lines = (/** @type {typeof shots} */ fired) =>
        fired.map((shot) => fillForm(shot_form, shot)).join("");
      return fillForm(input_form, {
        size: board.size,
        planes: board.planes,
        shooting: Number(count >= 2),
        my_count: mine.length,
        my_shots: lines(mine),
        their_count: theirs.length,
        their_shots: lines(theirs),
      });
    },
    label: (count) =>
      count < 2
        ? t("places", "布阵")
        : `${cellName(shots[count - 2])} ${answerWord(shots[count - 2].answer)}`,
  };
}
