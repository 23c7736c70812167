// How each kind of game is shown in a replay. Everywhere, `count` is the number of moves made so far.

import { report } from "#web/report/data.js";
import { html } from "#web/shared/dom.js";
import { PERSON, counted, t } from "#web/shared/language.js";
import { drawNumbers, drawSquare } from "#web/shared/numbers.js";
import { freeNumbers, handOf, valueOfLastMove } from "#web/shared/pick15.js";
import { drawPicture, seatPiece } from "#web/shared/picture.js";
import { parsePlanes, shoot } from "#web/shared/planes.js";
import { answerWord, cellName, drawSky, skyLegend } from "#web/shared/sky.js";

/** @import { Game, Move, Replay } from "#web/report/data.js" */

/**
 * @typedef {object} Scene
 * @property {(count: number) => import("#web/shared/dom.js").Child} draw
 * @property {(count: number) => string | undefined} input What the next mover was given.
 * @property {(count: number) => string} label The next move, in brief.
 * @property {(count: number) => {sign: string, text: string} | undefined} [mistake] Of the next move.
 */

/**
 * @param {Move[]} moves
 * @param {string[]} names
 * @param {number[]} places
 * @returns {Scene}
 */
function pick15Scene(moves, names, places) {
  const taken = moves.map(({ text }) => Number(text));
  const values = taken.map((_, i) => valueOfLastMove(taken.slice(0, i + 1)));
  const better = taken.map((_, i) => {
    const before = taken.slice(0, i);
    return freeNumbers(before).filter((number) => valueOfLastMove([...before, number]) > values[i]);
  });
  const lastMistake = better.findLastIndex((numbers) => numbers.length > 0);
  return {
    draw(count) {
      const table = { taken: taken.slice(0, count), names };
      return html("div", { class: "pick15" }, drawNumbers(table), drawSquare(table));
    },
    input: (count) =>
      [count, count + 1].map((turn) => `${handOf(taken.slice(0, count), turn % 2).join(" ")}\n`).join(""),
    label: (count) => moves[count].text,
    mistake(count) {
      if (better[count].length === 0) return undefined;
      const advice = t(` Better: ${better[count].join(", ")}.`, `应取 ${better[count].join("、")}。`);
      if (values[count] === 0)
        return { sign: "?", text: t("This move let a win slip.", "这一步错失胜机。") + advice };
      if (count < lastMistake || places[count % 2] === 1)
        return {
          sign: "?",
          text: t("This move loses against best play.", "若对手应对正确，这一步必败。") + advice,
        };
      return { sign: "??", text: t("This move threw the game.", "这一步是败着。") + advice };
    },
  };
}

/**
 * @param {Move[]} moves
 * @param {string[]} names
 * @param {import("#web/shared/planes.js").Board} board
 * @returns {Scene}
 */
function planesScene(moves, names, board) {
  const layouts = moves.slice(0, 2).map(({ text }) => parsePlanes(text));
  const shots = moves.slice(2).map(({ seat, text }) => {
    const [x, y] = text.split(" ").map(Number);
    return shoot(layouts[1 - seat], { x, y });
  });
  const firedBy = (/** @type {number} */ seat, /** @type {number} */ count) =>
    shots.filter((_, i) => i + 2 < count && i % 2 === seat);
  return {
    draw(count) {
      const side = (/** @type {string} */ name, /** @type {number} */ seat) => {
        const label = name === PERSON ? t("Your board", "你的棋盘") : t(`${name}'s board`, `${name} 的棋盘`);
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
            size: board.size,
            label,
            planes: count > seat ? layouts[seat] : [],
            shots: taken,
            ringLast: count % 2 === seat,
          }),
        );
      };
      return [
        html("div", { class: board.size <= 9 ? "skies small" : "skies" }, names.map(side)),
        skyLegend(),
      ];
    },
    input(count) {
      const lists = [count % 2, 1 - (count % 2)].map((seat) => firedBy(seat, count));
      const lines = lists.flatMap((list) => [
        list.length,
        ...list.map(({ x, y, answer }) => `${x} ${y} ${answer}`),
      ]);
      return [`${board.size} ${board.planes}`, Number(count >= 2), ...lines, ""].join("\n");
    },
    label: (count) =>
      count < 2
        ? t("places", "布阵")
        : `${cellName(shots[count - 2])} ${answerWord(shots[count - 2].answer)}`,
  };
}

/**
 * @param {Replay} replay
 * @param {string[]} names
 * @returns {Scene}
 */
function judgedScene({ moves, opening }, names) {
  return {
    draw(count) {
      const display =
        moves.slice(0, count).findLast((move) => move.display !== undefined)?.display ?? opening;
      if (display === undefined)
        return html(
          "p",
          { class: "quiet centred display" },
          t("The judge has shown nothing yet.", "裁判尚未给出画面。"),
        );
      const key = names.map((name, seat) =>
        html("span", {}, seatPiece(display, seat), html("bdi", {}, name)),
      );
      return [drawPicture(display), typeof display !== "string" && html("p", { class: "legend" }, key)];
    },
    input: (count) => moves[count]?.request,
    label: (count) => moves[count].text.slice(0, 40),
  };
}

/**
 * @param {Replay} replay
 * @param {Game} game
 */
export function sceneOf(replay, { seats, places }) {
  const names = seats.map(({ name }) => name);
  if (report.has_scenes) return judgedScene(replay, names);
  const { moves } = replay;
  return report.board ? planesScene(moves, names, report.board) : pick15Scene(moves, names, places);
}
