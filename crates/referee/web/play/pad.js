// A board that takes input: a button on each cell, walked with the arrow keys, and a sketch under the pointer.

import { dispatchKey, fill, html, range, svg } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { isAt } from "#web/shared/planes.js";
import { answerWord, cellName, drawChances, drawPlane, drawSky } from "#web/shared/sky.js";

/** @import { Sketch } from "#web/play/sketch.js" */
/** @import { Cell } from "#web/shared/planes.js" */
/** @import { FiredShot, HeadChance } from "#web/shared/types.d.ts" */

/** The one cell that Tab stops at. It outlasts a redraw. */
let cursor = { x: 4, y: 4 };

/**
 * @param {object} pad
 * @param {string} pad.label
 * @param {Sketch} pad.sketch
 * @param {string} [pad.style] Of the sketch's planes.
 * @param {((cell: Cell) => void) | null} pad.shoot Without it, choosing a cell edits the sketch.
 * @param {FiredShot[]} [pad.shots]
 * @param {HeadChance[]} [pad.chances]
 * @param {() => void} pad.redraw
 * @returns {{element: HTMLElement, turn: () => void}}
 */
export function drawPad({ label, sketch, style, shoot, shots = [], chances = [], redraw }) {
  const { board } = sketch;
  const { size } = board;
  const onBoard = (/** @type {number} */ n) => Math.max(1, Math.min(n, size));
  cursor = { x: onBoard(cursor.x), y: onBoard(cursor.y) };

  /** @type {Cell | null} Where the next plane is previewed. */
  let pointed = null;
  const ghost = svg("g");
  /** @param {Cell | null} cell */
  function point(cell) {
    pointed = shoot || (cell && sketch.planes.some(isAt(cell))) ? null : cell;
    fill(ghost, pointed && drawPlane(sketch.nextAt(pointed), board, "ghost"));
  }

  function turn() {
    if (pointed) sketch.turnNext();
    else sketch.turnLast();
    if (pointed) point(pointed);
    else redraw();
  }

  /** @param {Cell} cell */
  function choose(cell) {
    cursor = cell;
    if (shoot) return shoot(cell);
    sketch.toggle(cell);
    redraw();
  }

  /** @param {Cell} cell */
  function button(cell) {
    const shot = shots.find(isAt(cell));
    const chance = chances.find(isAt(cell))?.chance;
    const notes = [
      shot && answerWord(shot.answer),
      chance && `${Math.round(100 * chance)}%`,
      sketch.planes.some(isAt(cell)) && t("a plane's head is drawn here", "此处画有机头"),
    ];
    return html("button", {
      id: `cell-${cell.x}-${cell.y}`,
      tabindex: isAt(cell)(cursor) ? 0 : -1,
      "aria-label": [cellName(cell), ...notes].filter(Boolean).join(" "),
      onclick: () => choose(cell),
      onpointermove: (event) => event.pointerType === "mouse" && point(cell),
    });
  }

  const buttons = range(size).flatMap((row) => range(size, 1).map((x) => button({ x, y: size - row })));
  const buttonAt = (/** @type {Cell} */ { x, y }) => buttons[(size - y) * size + x - 1];
  const walk = (/** @type {number} */ dx, /** @type {number} */ dy) => () => {
    buttonAt(cursor).tabIndex = -1;
    cursor = { x: onBoard(cursor.x + dx), y: onBoard(cursor.y + dy) };
    buttonAt(cursor).tabIndex = 0;
    buttonAt(cursor).focus();
    point(cursor);
  };
  const arrows = {
    ArrowLeft: walk(-1, 0),
    ArrowRight: walk(1, 0),
    ArrowUp: walk(0, 1),
    ArrowDown: walk(0, -1),
  };
  const grid = html(
    "div",
    {
      class: shoot ? "pad aiming" : "pad",
      role: "group",
      "aria-label": label,
      onkeydown: (event) => dispatchKey(event, arrows),
      onpointerleave: () => point(null),
      onfocusout: () => point(null),
      oncontextmenu: shoot ? null : (event) => (event.preventDefault(), turn()),
    },
    buttons,
  );
  const planes = sketch.planes.map((plane) =>
    drawPlane(plane, board, sketch.clashes(plane) ? "clash" : style),
  );
  const element = drawSky({
    board,
    label,
    shots,
    ringLast: true,
    layers: [...planes, ...drawChances(chances), ghost],
  });
  element.append(grid);
  return { element, turn };
}
