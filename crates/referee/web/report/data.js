// What the referee wrote into the page: the summary, an index of every game, and the replays.

import { byId, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { Exchange, MoveNotes, PackedReplay, Picture, Report, ShownContestant, ShownForfeit } from "#web/shared/types.d.ts" */

/**
 * A row of the index.
 * @typedef {object} Game
 * @property {number} row
 * @property {ShownContestant[]} seats
 * @property {number} round
 * @property {number} match
 * @property {number} number Its place in the match.
 * @property {number[]} places For each seat, from 1. Seats that are level share one.
 * @property {ShownContestant | undefined} winner Whoever was alone in first place, and did not forfeit.
 * @property {(string | undefined)[]} forfeits The kind, for each seat.
 * @property {number} moves
 * @property {boolean} endless Whether it was drawn for its length.
 */

/** @typedef {Exchange & {seat: number, text: string, time_ms: number, memory_kib: number}} Move */

/**
 * @typedef {object} Replay
 * @property {string} id
 * @property {Move[]} moves
 * @property {ShownForfeit[]} forfeits
 * @property {Picture | null} opening What was shown before the first move.
 * @property {string[]} scores
 * @property {MoveNotes | null} notes
 */

/** @param {string} id */
const embedded = (id) => JSON.parse(byId(id).textContent ?? "");

/** @type {Report} */
export const report = embedded("summary");

/** @type {number[]} Rows end to end, since a million small arrays would be slow to load. */
const index = embedded("index");
/** A row has the round, match, number and length of a game and whether it was endless, and then each seat's player, place and forfeit. */
const [OF_GAME, OF_SEAT] = [5, 3];
const COLUMNS = OF_GAME + OF_SEAT * report.players;

/** @type {Map<ShownContestant, number[]>} */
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
 * @param {ShownContestant} contestant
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
  const [id, packed, forfeits, opening, scores, notes] = (await loading)[row - starts[batch]];
  if (!id.endsWith(`.r${round}m${match}g${number}`))
    throw new Error(t("The replays beside this report belong to another.", "旁边的回放文件不属于本报告。"));
  const moves = packed.map(([seat, text, time_ms, memory_kib, exchange]) => ({
    seat,
    text,
    time_ms,
    memory_kib,
    ...exchange,
  }));
  return { id, moves, forfeits, opening, scores, notes };
}
