// How this report's game is drawn. Everywhere, `count` is the number of moves made so far.

import { report } from "#web/report/data.js";
import { pick15Drawing } from "#web/report/pick15.js";
import { planesDrawing } from "#web/report/planes.js";
import { scenesDrawing } from "#web/report/scenes.js";

/**
 * @typedef {object} Drawing
 * @property {() => string} title The game's.
 * @property {() => string[]} exchange The headings of what a bot was given, and of what it answered.
 * @property {(name: string) => string} opener Says that this player had the first seat.
 * @property {(replay: import("#web/report/data.js").Replay, names: string[], places: number[]) => Steps} steps
 */

/**
 * @typedef {object} Steps
 * @property {(count: number) => import("#web/shared/dom.js").Child} draw
 * @property {(count: number) => string | undefined} input What the next mover was given.
 * @property {(count: number) => string} label The next move, in brief.
 * @property {(count: number) => {sign: string, text: string} | undefined} [mistake] Of the next move.
 */

/** @param {import("#web/shared/types.d.ts").ReplayDrawing} drawing */
function scriptFor(drawing) {
  switch (drawing.game) {
    case "pick15":
      return pick15Drawing(drawing);
    case "planes":
      return planesDrawing(drawing);
    case "scenes":
      return scenesDrawing(report.game);
  }
}

export const drawing = scriptFor(report.drawing);

/** A tournament that is named after its game gets the game's title. */
export function reportTitle() {
  return [report.game, report.drawing.game].includes(report.name) ? drawing.title() : report.name;
}
