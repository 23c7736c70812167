// Which script draws which game.

import { pick15Menu, pick15View } from "#web/play/pick15.js";
import { planesMenu, planesView } from "#web/play/planes.js";
import { scenesView } from "#web/play/scenes.js";

/** @type {Record<string, import("#web/play/menu.js").GameMenu>} */
export const MENUS = { pick15: pick15Menu, planes: planesMenu };

/**
 * @param {import("#web/shared/types.d.ts").MatchState} match
 * @param {import("#web/play/server.js").Desk} desk
 */
export function gameView(match, desk) {
  const { table } = match;
  switch (table.game) {
    case "pick15":
      return pick15View(match, table, desk);
    case "planes":
      return planesView(match, table, desk);
    case "scenes":
      return scenesView(match, table, desk);
  }
}
