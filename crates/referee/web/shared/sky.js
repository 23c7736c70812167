// Drawing one side's board of the plane game. One unit of the picture is one cell.

import { classes, html, range, svg } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { HEADINGS, cellsOf } from "#web/shared/planes.js";

/** @import { Attributes, Child } from "#web/shared/dom.js" */
/** @import { Cell } from "#web/shared/planes.js" */
/** @import { FiredShot, HeadChance, PlacedPlane, PlaneBoard } from "#web/shared/types.d.ts" */

const OUTLINE = `M0-.42C.24-.36.34-.1.34.2V.56L2.24.8Q2.42.83 2.42 1V1.36H.34L.26 2.58L1.26 2.82Q1.42 2.86 1.42 3V3.38
  H-1.42V3Q-1.42 2.86-1.26 2.82L-.26 2.58L-.34 1.36H-2.42V1Q-2.42.83-2.24.8L-.34.56V.2C-.34-.1-.24-.36 0-.42Z`;
/** A larger board has a number at every second row and column. */
const MOST_LABELS = 16;
const BURST = range(16).map((i) => {
  const radius = i % 2 ? 0.22 : 0.42;
  const angle = (i * Math.PI) / 8;
  return `${radius * Math.sin(angle)},${radius * Math.cos(angle)}`;
});

/** @param {number} answer */
export function answerWord(answer) {
  return [t("miss", "未中"), t("hit", "击中"), t("head", "机头")][answer];
}

/** @param {Cell} cell */
export function cellName({ x, y }) {
  return `(${x}, ${y})`;
}

/** @param {number} answer Each has a shape of its own. */
function mark(answer) {
  if (answer === 0) return svg("circle", { class: "miss", r: 0.15 });
  if (answer === 1) return svg("path", { class: "hit", d: "M-.18-.18L.18.18M.18-.18L-.18.18" });
  return svg("polygon", { class: "head", points: BURST.join(" ") });
}

/** @param {Attributes} [attributes] */
function square(attributes) {
  return svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1, ...attributes });
}

/**
 * @param {Cell} cell
 * @param {Child[]} children Drawn around the origin.
 */
function at({ x, y }, ...children) {
  return svg("g", { transform: `translate(${x} ${-y})` }, ...children);
}

/**
 * A browser misplaces text whose size is under one unit, so this is sized in hundredths of a cell.
 * @param {string} style
 * @param {number} x
 * @param {number} y
 * @param {Child[]} children
 */
function writing(style, x, y, ...children) {
  return svg("text", { class: style, transform: `translate(${x} ${y}) scale(0.01)` }, ...children);
}

/**
 * @param {PlacedPlane} plane
 * @param {PlaneBoard} board
 * @param {string} [style] `pencil`, `ghost` or `clash`.
 */
export function drawPlane(plane, board, style) {
  const turned = `rotate(${90 * HEADINGS.indexOf(plane.heading)})`;
  return svg(
    "g",
    { class: classes("plane", style) },
    cellsOf(plane, board).map((cell) => at(cell, square())),
    at(plane, svg("path", { d: OUTLINE, transform: turned })),
  );
}

/** @param {HeadChance[]} chances Of a head, each written in its cell and shaded. */
export function drawChances(chances) {
  const best = Math.max(...chances.map(({ chance }) => chance));
  return chances.map(({ chance, ...cell }) =>
    at(
      cell,
      square({ class: "heat", opacity: (0.6 * chance) / best }),
      writing(
        classes("chance", chance === best && "best"),
        0,
        0,
        chance < 0.01 ? "<1" : Math.round(100 * chance),
        "%",
      ),
    ),
  );
}

/**
 * @param {object} sky
 * @param {PlaneBoard} sky.board
 * @param {string} sky.label
 * @param {PlacedPlane[]} [sky.planes]
 * @param {FiredShot[]} [sky.shots] Fired at this board, oldest first.
 * @param {boolean} [sky.ringLast] Whether the last shot is singled out.
 * @param {Node[]} [sky.layers] Drawn between the planes and the shots.
 */
export function drawSky({ board, label, planes = [], shots = [], ringLast = false, layers = [] }) {
  const { size } = board;
  const lines = range(size - 1).map((i) => `M${i + 1.5} -.5v${-size}M.5 ${-i - 1.5}h${size}`);
  const labelled = range(size, 1).filter((i) => size <= MOST_LABELS || i % 2 === 0);
  const picture = svg(
    "svg",
    { viewBox: `-0.25 ${-size - 0.5} ${size + 0.75} ${size + 0.75}`, role: "img", "aria-label": label },
    svg("rect", { class: "field", x: 0.5, y: -size - 0.5, width: size, height: size, rx: 0.12 }),
    svg("path", { class: "lines", d: lines.join("") }),
    labelled.map((i) => [writing("axis", i, -0.05, i), writing("axis left", 0.35, -i, i)]),
    planes.map((plane) => drawPlane(plane, board)),
    layers,
    shots.map((shot, i) =>
      at(
        shot,
        ringLast &&
          i === shots.length - 1 &&
          square({ class: "latest", x: -0.46, y: -0.46, width: 0.92, height: 0.92, rx: 0.12 }),
        mark(shot.answer),
        writing("order", -0.44, -0.28, i + 1),
      ),
    ),
  );
  return html("div", { class: "sky", style: `--size: ${size}` }, picture);
}

export function skyLegend() {
  const key = (/** @type {number} */ answer) =>
    html(
      "span",
      {},
      svg("svg", { viewBox: "-.5 -.5 1 1", "aria-hidden": "true" }, mark(answer)),
      answerWord(answer),
    );
  return html("p", { class: "legend" }, range(3).map(key));
}
