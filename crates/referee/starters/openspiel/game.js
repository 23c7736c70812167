// A bot for any of OpenSpiel's games. It runs once for each move: it reads game.in and writes game.out. See RULES.md.
"use strict";

const fs = require("fs");

/**
 * IMPROVE HERE: this takes any legal action.
 * @param {{seat: number, legal: number[], history: number[], knowledge: string}} turn
 */
function choose({ legal }) {
  return legal[Math.floor(Math.random() * legal.length)];
}

/** @param {string} line It may be empty. */
function numbers(line) {
  return line.split(" ").filter(Boolean).map(Number);
}

const [seat, legal, history, ...rest] = fs.readFileSync("game.in", "utf8").split("\n");
const turn = { seat: Number(seat), legal: numbers(legal), history: numbers(history), knowledge: rest.join("\n") };
fs.writeFileSync("game.out", `${choose(turn)}\n`);
