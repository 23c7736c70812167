// Drawing a scene's grid. The referee has checked its shapes, seats and size.

import { classes, html, range, svg } from "#web/shared/dom.js";

/** @import { Grid, Piece } from "#web/shared/types.d.ts" */

/** @typedef {(column: number, row: number) => {text: string, choose: () => void, role?: "source" | "picked"} | undefined} ChoiceAt */

/** @param {number[]} radii A corner for each, clockwise from the top. */
function polygon(radii) {
  const corner = (/** @type {number} */ radius, /** @type {number} */ i) => {
    const angle = (2 * Math.PI * i) / radii.length;
    return `${radius * Math.sin(angle)} ${-radius * Math.cos(angle)}`;
  };
  return `M${radii.map(corner).join("L")}z`;
}

/** @type {Record<string, string>} In a cell that is 40 wide. A piece with no shape takes that of its seat, in this order. */
const SHAPES = {
  disc: "M0-16a16 16 0 0 0 0 32a16 16 0 0 0 0-32",
  ring: "M0-13a13 13 0 0 0 0 26a13 13 0 0 0 0-26",
  square: "M-14-14h28v28h-28z",
  cross: "M-11-11L11 11M11-11L-11 11",
  triangle: "M0-17L17 13H-17z",
  diamond: polygon([18, 18, 18, 18]),
  star: polygon(range(10).map((i) => (i % 2 ? 9.5 : 19))),
  hexagon: polygon(range(6).map(() => 17)),
  fill: "M-20-20h40v40h-40z",
};

/** @param {{shape?: string} & Omit<Piece, "shape">} piece */
export function drawPiece({
  seat,
  text,
  color,
  shape = text === undefined ? Object.keys(SHAPES)[seat ?? -1] : undefined,
}) {
  // A variation selector takes no room. A lone symbol with a colour is the whole piece.
  const length = [...(text ?? " ").replace(/\p{Variation_Selector}/gu, "")].length;
  const fontSize = Math.min(color && !shape ? 36 : 22, (shape ? 44 : 60) / length);
  return svg(
    "svg",
    {
      class: classes("piece", shape, seat !== undefined && `seat${seat}`, color),
      viewBox: "-20 -20 40 40",
      "aria-hidden": "true",
    },
    shape && svg("path", { d: SHAPES[shape] }),
    text && svg("text", { "font-size": fontSize }, text),
  );
}

/**
 * The edges of the board that a cell lies on, where its lines end.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function edgesAt(x, y, width, height) {
  return classes(
    x === 0 && "at-left",
    x === width - 1 && "at-right",
    y === 0 && "at-top",
    y === height - 1 && "at-bottom",
  );
}

/**
 * @param {Grid} scene
 * @param {ChoiceAt} [choiceAt] Makes cells buttons.
 */
export function drawGrid({ grid, board, legend, marks, columns, rows }, choiceAt) {
  const cells = grid.map((row) => [...row]);
  const columnLabels = [...columns];
  const rowLabels = [...rows];
  const width = Math.max(...cells.map((row) => row.length));
  const marked = new Set(marks.map(String));

  const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
    const key = cells[y][x];
    if (key === undefined) return html("span");
    const piece = Object.hasOwn(legend, key) ? legend[key] : /^[.\s]?$/.test(key) ? undefined : { text: key };
    const content = piece && [
      drawPiece(piece),
      html("span", { class: "unseen" }, piece.color ? key : (piece.text ?? key)),
    ];
    const style = classes(
      "cell",
      marked.has(`${x},${y}`) && "marked",
      board === "checkered" && (x + y) % 2 === 1 && "dark",
      board === "lines" && edgesAt(x, y, width, cells.length),
    );
    const choice = choiceAt?.(x, y);
    if (!choice) return html("span", { class: style }, content);
    const { text, choose } = choice;
    return html(
      "button",
      {
        id: `at-${x}-${y}`,
        class: classes(style, choice.role),
        title: text,
        "aria-label": text,
        onclick: choose,
      },
      content,
    );
  };
  const label = (/** @type {string | undefined} */ text, /** @type {string} */ side) =>
    html("span", { class: `label ${side}` }, text);
  return html(
    "div",
    { class: classes("grid", board), style: `--columns: ${width}; --rows: ${cells.length}` },
    columnLabels.length > 0 && [html("span"), ...range(width).map((x) => label(columnLabels[x], "above"))],
    cells.map((_, y) => [label(rowLabels[y], "beside"), ...range(width).map((x) => cell(x, y))]),
  );
}
