// A pick-15 bot. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
"use strict";

const fs = require("node:fs");

/**
 * IMPROVE HERE: this takes a win when it sees one, but never stops the opponent's.
 * @param {number[]} mine
 * @param {number[]} theirs
 * @returns {number}
 */
function choose(mine, theirs) {
  const free = [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((n) => !mine.includes(n) && !theirs.includes(n));
  return free.find((number) => wins(mine, number)) ?? pick(free);
}

/**
 * Whether the number makes 15 with two numbers of the hand.
 * @param {number[]} hand
 * @param {number} number
 * @returns {boolean}
 */
function wins(hand, number) {
  return hand.some((a) => hand.some((b) => a < b && a + b + number === 15));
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
  // Either line may be empty.
  const lines = fs.readFileSync("game.in", "utf8").split("\n");
  const [mine, theirs] = lines.map((line) => line.split(" ").filter(Boolean).map(Number));
  fs.writeFileSync("game.out", `${choose(mine, theirs)}\n`);
}

main();
