// Planes that the person moves about: their own before a game, and pencilled guesses during it.

import { HEADINGS, cellsOf, isAt } from "#web/shared/planes.js";
import { recall, remember } from "#web/shared/storage.js";

/** @import { Cell } from "#web/shared/planes.js" */
/** @import { PlaneBoard, PlacedPlane } from "#web/shared/types.d.ts" */

/** From a plane's head to its wing, by heading. A plane turns about the middle of its wing. */
const TO_WING = [
  [0, -1],
  [-1, 0],
  [0, 1],
  [1, 0],
];

export class Sketch {
  /** @type {PlacedPlane[]} Oldest first. */
  planes = [];
  /** Of the next plane. */
  heading = "U";
  /** @type {{from: Cell, to: Cell} | undefined} Of the latest plane's head, if it did not fit where it was put. */
  moved;

  /**
   * @param {PlaneBoard} board
   * @param {string} purpose Where it is kept across a reload.
   * @param {string} game A sketch kept from another game is dropped.
   */
  constructor(board, purpose, game) {
    this.board = board;
    this.purpose = purpose;
    this.game = game;
    const kept = recall(purpose);
    if (kept?.game === game) this.set(kept.planes);
  }

  /** @param {PlacedPlane[]} planes */
  set(planes) {
    this.planes = planes;
    this.moved = undefined;
    this.heading = planes.at(-1)?.heading ?? this.heading;
    remember(this.purpose, { game: this.game, planes });
  }

  /**
   * @param {Cell} cell
   * @returns {PlacedPlane} The next plane, with its head as near to the cell as the board allows.
   */
  nextAt({ x, y }) {
    const cells = cellsOf({ x, y, heading: this.heading }, this.board);
    const inward = (/** @type {number[]} */ along) =>
      Math.max(0, 1 - Math.min(...along)) + Math.min(0, this.board.size - Math.max(...along));
    return {
      x: x + inward(cells.map((cell) => cell.x)),
      y: y + inward(cells.map((cell) => cell.y)),
      heading: this.heading,
    };
  }

  /**
   * Lifts the plane whose head is on the cell, or else puts one there. With all planes down, the last one moves.
   * @param {Cell} cell
   */
  toggle(cell) {
    const lifted = this.planes.find(isAt(cell));
    if (lifted) return this.set(this.planes.filter((plane) => plane !== lifted));
    const plane = this.nextAt(cell);
    this.set([...this.planes.slice(0, this.board.planes - 1), plane]);
    if (!isAt(cell)(plane)) this.moved = { from: cell, to: plane };
  }

  /** Turns the plane that is about to be put down. */
  turnNext() {
    this.heading = HEADINGS[(HEADINGS.indexOf(this.heading) + 1) % 4];
  }

  /** Turns the plane that was put down last, where it lies. */
  turnLast() {
    const last = this.planes.at(-1);
    this.heading = last?.heading ?? this.heading;
    const from = TO_WING[HEADINGS.indexOf(this.heading)];
    this.turnNext();
    const to = TO_WING[HEADINGS.indexOf(this.heading)];
    if (last)
      this.set([
        ...this.planes.slice(0, -1),
        this.nextAt({ x: last.x + from[0] - to[0], y: last.y + from[1] - to[1] }),
      ]);
  }

  /** @param {PlacedPlane} plane */
  clashes(plane) {
    const others = this.planes
      .filter((other) => other !== plane)
      .flatMap((other) => cellsOf(other, this.board));
    return cellsOf(plane, this.board).some((cell) => others.some(isAt(cell)));
  }
}
