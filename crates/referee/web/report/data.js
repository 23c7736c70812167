// What the referee wrote into the page: the summary, an index of every game, and the replays.

import { keep, kept } from "#web/report/place.js";
import { byId, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { Picture } from "#web/shared/picture.js" */

/** @typedef {{time_ms: number, first_turn_ms: number, bank_ms: number, memory_kib: number}} Limits */

/**
 * On a contestant's own page, the others have only `name` and `house`.
 * @typedef {object} Contestant
 * @property {string} name
 * @property {boolean} house A house bot has no rank and no score.
 * @property {boolean} disqualified
 * @property {number} rank
 * @property {number} points
 * @property {number} score
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {Record<string, number>} forfeits Games, by kind.
 * @property {boolean} bye
 * @property {{seed: number, round_reached: number} | null} bracket In a knockout. Both are 0 outside its bracket.
 * @property {Record<string, number>} tiebreaks
 * @property {{elo: number | null, elo_error: number | null, rank_range: [number, number] | null} | null} rating
 * @property {{time: string, rank: number, of: number, is_new: boolean}[]} history Oldest first.
 * @property {Details | null} details Only for the organizer and the contestant.
 */

/**
 * @typedef {object} Details
 * @property {string | null} id
 * @property {string | null} alias Their name in public.
 * @property {string | null} reason Why they are disqualified.
 * @property {string | null} language
 * @property {string} source
 * @property {string} version
 * @property {string} build_log
 * @property {string[]} notes
 * @property {Limits} limits
 * @property {{moves: number, total_ms: number, first_peak_ms: number, later_peak_ms: number, peak_kib: number}} usage
 */

/**
 * @typedef {object} Pairing
 * @property {(string | null)[]} names A bye has only the first, and in a bracket either may not be known yet.
 * @property {boolean} bye
 * @property {number[]} wins
 * @property {number} draws
 * @property {number[]} points
 * @property {boolean} complete
 * @property {string} [winner] In a bracket.
 */

/**
 * What only the organizer sees.
 * @typedef {object} Organizers
 * @property {string[]} sandbox
 * @property {[string, string][]} toolchains
 * @property {{name: string, time: string, reason: string}[]} changes The rejudges and rescorings.
 * @property {string[]} warnings
 * @property {string | null} advice_on_luck
 * @property {{id: string, name: string}[]} absent
 */

/**
 * @typedef {object} Report
 * @property {string} name
 * @property {string} game Its title.
 * @property {import("#web/shared/planes.js").Board | null} board
 * @property {boolean} has_scenes Whether its records hold each request and scene. Other games have drawings of their own.
 * @property {number} players In each game.
 * @property {boolean} sampled Whether only some of the possible tables play.
 * @property {boolean} complete
 * @property {number} games
 * @property {number} moves
 * @property {"round-robin" | "gauntlet" | "swiss" | "knockout"} schedule
 * @property {number} rounds In a knockout, the pairs of matches of a tie.
 * @property {number} extra_pairs The most that a level tie gets.
 * @property {number} drawn_rounds Of a Swiss tournament so far, or of a bracket.
 * @property {Pairing[][] | null} pairings By round. A contestant's own page has none.
 * @property {string[]} tiebreaks
 * @property {boolean} rated
 * @property {number} best_of
 * @property {string} io
 * @property {Record<import("#web/shared/language.js").Outcome, number> & {by?: "score"}} scoring
 * @property {Limits} limits
 * @property {number} ranked The contestants who are not house bots.
 * @property {string | null} owner On a contestant's own page, their name.
 * @property {Organizers | null} organizers
 * @property {string | null} version What `report-version.js` says until the report is written again.
 * @property {Contestant[]} contestants In the order of the standings.
 * @property {string[]} forfeit_kinds What the index's codes stand for, from 1.
 * @property {{starts: number[], files: string[]}} replays Each batch's first row, and its file if it is not in the page.
 */

/**
 * A row of the index.
 * @typedef {object} Game
 * @property {number} row
 * @property {Contestant[]} seats
 * @property {number} round
 * @property {number} match
 * @property {number} number Its place in the match.
 * @property {number[]} places For each seat, from 1. Seats that are level share one.
 * @property {Contestant | undefined} winner Whoever was alone in first place, and did not forfeit.
 * @property {(string | undefined)[]} forfeits The kind, for each seat.
 * @property {number} moves
 * @property {boolean} endless Whether it was drawn for its length.
 */

/** @typedef {{request?: string, debug?: string, display?: Picture, stderr?: string}} Exchange What a move may also have. */
/** @typedef {Exchange & {seat: number, text: string, time_ms: number, memory_kib: number}} Move */

/**
 * @typedef {object} Forfeit
 * @property {string} by
 * @property {string} kind
 * @property {string} detail
 * @property {string} [request] Under a judge.
 * @property {string} [response] The one that the judge refused.
 * @property {string} [judge_stderr]
 * @property {string} [output]
 * @property {string} [stderr]
 * @property {string} [exit]
 * @property {number} [cpu_ms]
 * @property {number} [asleep_ms]
 * @property {number} [wall_ms]
 * @property {number} [memory_kib]
 */

/** @typedef {{id: string, moves: Move[], forfeits: Forfeit[], opening?: Picture, scores: string[]}} Replay */
/** @typedef {[string, [number, string, number, number, Exchange?][], Forfeit[], Picture | null, string[]]} PackedReplay */

/** @param {string} id */
const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/** @type {Report} */
export const report = embedded("summary");

/** @type {number[]} Rows end to end, since a million small arrays would be slow to load. */
const index = embedded("index");
/** A row has the round, match, number and length of a game and whether it was endless, and then each seat's player, place and forfeit. */
const [OF_GAME, OF_SEAT] = [5, 3];
const COLUMNS = OF_GAME + OF_SEAT * report.players;

/** @type {Map<Contestant, number[]>} */
const rowsOf = new Map(report.contestants.map((contestant) => [contestant, []]));
const rowLists = [...rowsOf.values()];
for (let row = 0; row * COLUMNS < index.length; row++) {
  for (let column = OF_GAME; column < COLUMNS; column += OF_SEAT)
    rowLists[index[row * COLUMNS + column]].push(row);
}

/**
 * @param {number} row
 * @returns {Game}
 */
function gameAt(row) {
  const [round, match, number, moves, endless, ...bySeat] = index.slice(row * COLUMNS, (row + 1) * COLUMNS);
  const column = (/** @type {number} */ offset) => bySeat.filter((_, i) => i % OF_SEAT === offset);
  const seats = column(0).map((player) => report.contestants[player]);
  const places = column(1);
  const forfeits = column(2).map((code) => report.forfeit_kinds[code - 1]);
  const best = seats.filter((_, seat) => places[seat] === 1 && !forfeits[seat]);
  const winner = best.length === 1 && seats.length > 1 ? best[0] : undefined;
  return { row, seats, round, match, number, places, winner, forfeits, moves, endless: endless === 1 };
}

/** @param {string | undefined} name */
export function contestantNamed(name) {
  return report.contestants.find((contestant) => contestant.name === name);
}

/**
 * @param {Contestant} contestant
 * @returns {Game[]} By round, match and number, whatever order they ended in.
 */
export function gamesOf(contestant) {
  const games = (rowsOf.get(contestant) ?? []).map(gameAt);
  return games.sort((a, b) => a.round - b.round || a.match - b.match || a.number - b.number);
}

/** @type {Map<number, Promise<PackedReplay[]>>} */
const batches = new Map();

/**
 * A page opened from disk may not fetch a file, but may run one as a script. That hands its
 * replays to its own script element.
 * @param {number} batch
 * @returns {Promise<PackedReplay[]>}
 */
function loadBatch(batch) {
  const src = report.replays.files[batch];
  if (!src) return Promise.resolve(embedded(`replays-${batch}`));
  return new Promise((resolve, reject) => {
    const onerror = () => {
      batches.delete(batch);
      // A later run may have replaced this report and its files.
      if (kept("missing") !== src) {
        keep("missing", src);
        return location.reload();
      }
      reject(
        new Error(
          t(
            `Cannot load ${src}. This report's replays are in a folder, which must be kept beside it.`,
            `无法加载 ${src}。本报告的回放存放在单独的文件夹中，请将它与报告放在一起。`,
          ),
        ),
      );
    };
    document.head.append(html("script", { src, onerror, onload: (event) => resolve(event.target.replays) }));
  });
}

/**
 * @param {Game} game
 * @returns {Promise<Replay>}
 */
export async function replayOf({ row, round, match, number }) {
  const { starts } = report.replays;
  const batch = starts.findLastIndex((start) => start <= row);
  const loading = batches.get(batch) ?? loadBatch(batch);
  batches.set(batch, loading);
  const [id, packed, forfeits, opening, scores] = (await loading)[row - starts[batch]];
  if (!id.endsWith(`.r${round}m${match}g${number}`))
    throw new Error(t("The replays beside this report belong to another.", "旁边的回放文件不属于本报告。"));
  const moves = packed.map(([seat, text, time_ms, memory_kib, exchange]) => ({
    seat,
    text,
    time_ms,
    memory_kib,
    ...exchange,
  }));
  return { id, moves, forfeits, opening: opening ?? undefined, scores };
}
