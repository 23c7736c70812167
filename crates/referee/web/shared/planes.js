// The plane game's cells and planes. Cells count from 1, with x to the right and y up.

import { counted, t } from "#web/shared/language.js";

/** @import { PlacedPlane, PlaneBoard } from "#web/shared/types.d.ts" */

/** @typedef {{x: number, y: number}} Cell */

/** Clockwise. */
export const HEADINGS = ["U", "R", "D", "L"];

/** @param {PlaneBoard} board */
export function planesTitle({ size, planes }) {
  return `${t("Planes", "炸飞机")} · ${size}×${size} · ${counted(planes, "plane", "架飞机")}`;
}

/**
 * @param {PlacedPlane} plane
 * @param {PlaneBoard} board
 * @returns {Cell[]}
 */
export function cellsOf({ x, y, heading }, { shapes }) {
  return (shapes[heading] ?? []).map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
}

/** @param {Cell} cell */
export function isAt(cell) {
  return (/** @type {Cell} */ other) => other.x === cell.x && other.y === cell.y;
}

/**
 * @param {string} text A placement, as in `game.out`.
 * @returns {PlacedPlane[]}
 */
export function parsePlanes(text) {
  const lines = text.split("\n").map((line) => line.split(" "));
  return lines.map(([x, y, heading]) => ({ x: Number(x), y: Number(y), heading }));
}

/** @param {PlacedPlane[]} planes */
export function formatPlanes(planes) {
  return planes.map(({ x, y, heading }) => `${x} ${y} ${heading}`).join("\n");
}
