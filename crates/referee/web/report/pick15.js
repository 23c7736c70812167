// Replays of pick-15.

import { report } from "#web/report/data.js";
import { fillForm } from "#web/report/form.js";
import { html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { drawNumbers, drawSquare, handOf, pick15Title } from "#web/shared/numbers.js";

/** @import { Drawing, Steps } from "#web/report/game.js" */
/** @typedef {Extract<import("#web/shared/types.d.ts").ReplayDrawing, {game: "pick15"}>} Pick15 */

/**
 * @param {Pick15} game
 * @returns {Drawing}
 */
export function pick15Drawing(game) {
  return {
    title: pick15Title,
    exchange: () => report.files,
    opener: (name) => t(`${name} first`, `${name} 先手`),
    steps: (replay, names, places) => steps(game, replay, names, places),
  };
}

/**
 * @param {Pick15} game
 * @param {import("#web/report/data.js").Replay} replay
 * @param {string[]} names
 * @param {number[]} places
 * @returns {Steps}
 */
function steps({ square, input_form }, { moves, notes }, names, places) {
  const taken = moves.map(({ text }) => Number(text));
  const [triple, mistakes] = Array.isArray(notes) ? notes : [[], []];
  return {
    draw(count) {
      const table = {
        taken: taken.slice(0, count),
        triple: count === taken.length ? triple : [],
        square,
        names,
      };
      return html("div", { class: "pick15" }, drawNumbers(table), drawSquare(table));
    },
    input(count) {
      const hand = (/** @type {number} */ turn) => handOf(taken.slice(0, count), turn % 2).join(" ");
      return fillForm(input_form, { mine: hand(count), theirs: hand(count + 1) });
    },
    label: (count) => moves[count].text,
    mistake(count) {
      const mistake = mistakes.find(([before]) => before === count);
      if (!mistake) return undefined;
      const [, loses, better] = mistake;
      const advice = t(` Better: ${better.join(", ")}.`, `应取 ${better.join("、")}。`);
      if (!loses) return { sign: "?", text: t("This move missed a win.", "这一步错失胜机。") + advice };
      if (mistake !== mistakes.at(-1) || places[count % 2] === 1)
        return {
          sign: "?",
          text: t("This move loses against best play.", "若对手应对正确，这一步必败。") + advice,
        };
      return { sign: "??", text: t("This move lost the game.", "这一步是败着。") + advice };
    },
  };
}
