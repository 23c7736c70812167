// Talking to the referee, which holds the match. The page's own address carries the token.

import { t } from "#web/shared/language.js";

/** @import { Outcome } from "#web/shared/language.js" */
/** @import { Board, Cell, Plane, Shot } from "#web/shared/planes.js" */

/** @typedef {"easy" | "medium" | "hard" | "expert" | "master"} Level */
/** @typedef {{game: string, level: Level, first: string, seat?: number | null}} Choice */

/**
 * @typedef {object} Menu
 * @property {Choice} choice The last one made.
 * @property {string | null} against The bots, unless a level chooses one.
 * @property {string | null} title Of a judge's game, which is then the only one.
 * @property {number} players
 * @property {{level: Level, pick15: string, planes: string, board: Board | null}[]} levels
 */

/**
 * @typedef {object} Skies
 * @property {"planes"} game
 * @property {Board} board
 * @property {boolean} points_up Whether the computer's plane is known to.
 * @property {Plane[]} my_planes
 * @property {Plane[]} their_planes Empty until the game is over.
 * @property {Shot[]} my_shots
 * @property {Shot[]} their_shots
 * @property {Shot[]} hunter_shots What plane-hunter fires at their planes. Empty until the game is over.
 */

/**
 * A judge's game. Until it is over, this holds only what the judge gave the person's seat.
 * @typedef {object} Judged
 * @property {"judge"} game
 * @property {number} seat
 * @property {string[]} names By seat.
 * @property {import("#web/shared/picture.js").Picture | null} picture
 * @property {string | null} request
 * @property {{text: string, cells: number[][]}[]} choices
 * @property {number} lines In a reply.
 * @property {{places: number[], scores: string[], forfeits: (string | null)[], endless: boolean} | null} ending
 */

/**
 * @typedef {object} Match
 * @property {string} id
 * @property {string} opponent
 * @property {number} best_of
 * @property {Outcome[]} results Of the games that are over.
 * @property {Outcome | null} outcome Of the match.
 * @property {number} number Of the game in view.
 * @property {number} moves The person's, in that game.
 * @property {boolean} i_am_first
 * @property {Outcome | null} result Of the game in view.
 * @property {{by: string, kind: string, detail: string, stderr: string} | null} forfeit The last of the game in view.
 * @property {boolean} thinking Whether a bot is to move.
 * @property {number | null} wins_needed In a game that cannot be drawn.
 * @property {string | null} recorded_in
 * @property {string | null} recording_failure
 * @property {Skies | Judged | {game: "pick15", taken: number[]}} table
 */

/** @typedef {{menu: Menu, match: Match | null, at: string}} State `at` names the match, the game and the move. */
/** @typedef {{chances?: (Cell & {chance: number})[], values?: Record<number, Outcome>}} Hint */

/**
 * What a game's view may do.
 * @typedef {object} Desk
 * @property {Hint | null} hint
 * @property {() => void} toggleHint
 * @property {(text: string) => void} move
 * @property {(problem: string) => void} explain Says why something cannot be done.
 * @property {() => void} redraw
 */

/**
 * @typedef {object} GameView
 * @property {string} status
 * @property {import("#web/shared/dom.js").Child} content
 * @property {Record<string, () => unknown>} keys
 */

/**
 * @param {string} action
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<any>} Rejects with an error that is fit to show.
 */
export async function ask(action, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(action, options).catch(() => {
    throw new Error(
      t(
        "The referee does not answer. Is referee play still running?",
        "无法连接裁判。referee play 还在运行吗？",
      ),
    );
  });
  if (!response.ok) {
    const reason = await response.text();
    const inChinese = { 409: "对局已在别的标签页中继续。", 422: `这一步不合规则（${reason}）` }[
      response.status
    ];
    throw new Error(t(reason, inChinese ?? `裁判出错：${reason}`));
  }
  return response.json();
}
