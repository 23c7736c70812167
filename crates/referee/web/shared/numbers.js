// Drawing pick-15 both ways: as a row of numbers, and as tic-tac-toe on the magic square.

import { classes, html, range, svg } from "#web/shared/dom.js";
import { outcomeWord, t } from "#web/shared/language.js";

/**
 * @typedef {object} Controls
 * @property {string[]} names First mover first.
 * @property {(number: number) => void} [take] Makes the numbers buttons.
 * @property {import("#web/shared/types.d.ts").Hint["values"]} [values]
 */

/** @typedef {Omit<import("#web/shared/types.d.ts").Pick15Table, "free"> & Controls} Table */

export function pick15Title() {
  return t("Pick-15", "凑十五");
}

/**
 * @param {number[]} taken
 * @param {number} seat
 */
export function handOf(taken, seat) {
  return taken.filter((_, i) => i % 2 === seat).sort();
}

/** @param {number} seat A cross for the first mover, a ring for the second. */
export function seatMark(seat) {
  const shape =
    seat === 0 ? svg("path", { d: "M4 4L16 16M16 4L4 16" }) : svg("circle", { cx: 10, cy: 10, r: 7 });
  return svg("svg", { class: `mark seat${seat}`, viewBox: "0 0 20 20", "aria-hidden": "true" }, shape);
}

/**
 * @param {Table} table
 * @param {string} style
 * @param {number[]} order
 */
function tiles({ taken, triple, names, take, values }, style, order) {
  const tile = (/** @type {number} */ number) => {
    const seat = taken.indexOf(number) % 2;
    const value = values?.[number];
    const note = seat >= 0 ? names[seat] : value && outcomeWord(value);
    return html(
      take ? "button" : "div",
      {
        id: `${style}-${number}`,
        class: classes(
          "tile",
          seat >= 0 && `seat${seat}`,
          triple.includes(number) && "winning",
          number === taken.at(-1) && "latest",
        ),
        role: !take && "img",
        "aria-label": note ? `${number}: ${note}` : number,
        onclick: take && (() => take(number)),
      },
      html("b", {}, number),
      seat >= 0 ? seatMark(seat) : html("small", { class: value }, value && outcomeWord(value)),
    );
  };
  return html("div", { class: style }, order.map(tile));
}

/** @param {Table} table */
export function drawNumbers(table) {
  const hand = (/** @type {number} */ seat) => {
    const held = handOf(table.taken, seat);
    const hasWon = held.includes(table.triple[0]);
    return html(
      "div",
      { class: "hand" },
      html("span", { class: "holder" }, seatMark(seat), html("bdi", {}, table.names[seat])),
      html(
        "span",
        { class: "held" },
        held.map((number) => html("b", { class: `seat${seat}` }, number)),
      ),
      hasWon && html("strong", { class: "sum" }, `${table.triple.join(" + ")} = 15`),
    );
  };
  return html("div", { class: "numbers" }, tiles(table, "row", range(9, 1)), hand(0), hand(1));
}

/** @param {Table} table */
export function drawSquare(table) {
  const caption = t("Every line of the magic square sums to 15.", "幻方的每条线之和都是 15。");
  return html(
    "figure",
    { class: "magic" },
    tiles(table, "square", table.square),
    html("figcaption", { class: "quiet" }, caption),
  );
}
