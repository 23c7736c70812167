// A planes bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
"use strict";

const fs = require("node:fs");

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{direction: string, cells: Cell[]}} Plane Its head is its first cell. */

// The answer to a shot is 0 for a miss, 1 for a hit and 2 for a head.
const HIT = 1;

// Each direction's letter, and one step that way.
const STEPS = { U: [0, 1], D: [0, -1], L: [-1, 0], R: [1, 0] };

// The cells of a plane, as steps back from its head and steps to the side.
const SHAPE = [[0, 0], [1, -2], [1, -1], [1, 0], [1, 1], [1, 2], [2, 0], [3, -1], [3, 0], [3, 1]];

/**
 * IMPROVE HERE: this shoots next to a hit, or else anywhere. It knows nothing of a plane's shape.
 * Try keeping those of allPlanes that fit every answer, and shooting where most have their head.
 * @param {number} size
 * @param {Map<number, number>} shots The answer at the key of each cell that we have shot.
 * @returns {Cell}
 */
function shoot(size, shots) {
  const fresh = allCells(size).filter((cell) => !shots.has(key(cell)));
  const promising = fresh.filter(([x, y]) =>
    Object.values(STEPS).some(([dx, dy]) => shots.get(key([x + dx, y + dy])) === HIT),
  );
  return pick(promising.length > 0 ? promising : fresh);
}

/**
 * Starting afresh after an overlap keeps all layouts equally likely.
 * @param {number} size
 * @param {number} count
 * @returns {Plane[]}
 */
function place(size, count) {
  const options = allPlanes(size);
  const planes = [];
  const taken = new Set();
  while (planes.length < count) {
    const plane = pick(options);
    planes.push(plane);
    plane.cells.forEach((cell) => taken.add(key(cell)));
    if (taken.size < SHAPE.length * planes.length) {
      planes.length = 0;
      taken.clear();
    }
  }
  return planes;
}

/**
 * A number that stands for the cell in a Map or a Set.
 * @param {Cell} cell
 * @returns {number}
 */
function key(cell) {
  return 32 * cell[0] + cell[1];
}

/**
 * @param {number} size
 * @returns {Cell[]}
 */
function allCells(size) {
  return Array.from({ length: size * size }, (_, i) => [1 + (i % size), 1 + Math.floor(i / size)]);
}

/**
 * Every way to put one plane on the board.
 * @param {number} size
 * @returns {Plane[]}
 */
function allPlanes(size) {
  const planes = [];
  for (const [x, y] of allCells(size)) {
    for (const [direction, [dx, dy]] of Object.entries(STEPS)) {
      /** @type {Cell[]} */
      const cells = SHAPE.map(([back, side]) => [x - back * dx + side * dy, y - back * dy + side * dx]);
      if (cells.flat().every((n) => n >= 1 && n <= size)) planes.push({ direction, cells });
    }
  }
  return planes;
}

/**
 * One of the items, at random.
 * @template T
 * @param {T[]} items
 * @returns {T}
 */
function pick(items) {
  return items[Math.floor(Math.random() * items.length)];
}

function main() {
  const lines = fs.readFileSync("game.in", "utf8").split("\n");
  const [[size, planeCount], [shooting], [shotCount], ...rest] = lines.map((line) =>
    line.split(" ").map(Number),
  );
  const shots = new Map(rest.slice(0, shotCount).map(([x, y, answer]) => [key([x, y]), answer]));
  // The opponent's shots come next. This bot does not use them.

  const reply = shooting
    ? [shoot(size, shots)]
    : place(size, planeCount).map((plane) => [...plane.cells[0], plane.direction]);
  fs.writeFileSync("game.out", reply.map((words) => `${words.join(" ")}\n`).join(""));
}

main();
