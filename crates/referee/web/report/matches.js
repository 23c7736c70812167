// Games grouped into matches, as one contestant sees them.

import { gamesOf, report } from "#web/report/data.js";

/** @import { Game } from "#web/report/data.js" */
/** @import { ShownContestant } from "#web/shared/types.d.ts" */
/** @import { Outcome } from "#web/shared/language.js" */

/** @typedef {{games: Game[], won: number, lost: number, outcome: Outcome | null}} Match No outcome while unfinished. */
/** @typedef {{matches: Match[], points: number, won: number, lost: number, forfeits: number, outcome: Outcome | null}} Rivalry */

/**
 * How a game went for `contestant` against one other player of it.
 * @param {Game} game
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 * @returns {Outcome}
 */
export function outcomeOf(game, contestant, opponent) {
  const lead = placeOf(game, opponent) - placeOf(game, contestant);
  if (lead !== 0) return lead > 0 ? "win" : "loss";
  return forfeitOf(game, contestant) ? "loss" : "draw";
}

/**
 * @param {Game} game
 * @param {ShownContestant} contestant
 */
export function placeOf(game, contestant) {
  return game.places[game.seats.indexOf(contestant)];
}

/**
 * @param {Game} game
 * @param {ShownContestant} contestant
 */
export function opponentsIn(game, contestant) {
  return game.seats.filter((seated) => seated !== contestant);
}

/**
 * @param {Game} game
 * @param {ShownContestant} contestant
 */
export function forfeitOf(game, contestant) {
  return game.forfeits[game.seats.indexOf(contestant)];
}

/**
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key[]} keysOf An item goes into the group of each.
 */
function groups(items, keysOf) {
  /** @type {Map<Key, Item[]>} */
  const grouped = new Map();
  for (const item of items) {
    for (const key of keysOf(item)) if (!grouped.get(key)?.push(item)) grouped.set(key, [item]);
  }
  return grouped;
}

/**
 * @param {Game[]} games
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 * @returns {Match}
 */
function scoreMatch(games, contestant, opponent) {
  const won = games.filter((game) => placeOf(game, contestant) < placeOf(game, opponent)).length;
  const lost = games.filter((game) => placeOf(game, contestant) > placeOf(game, opponent)).length;
  const endsEarly = report.players === 2 && !report.scoring.by;
  const left = report.best_of - games.length;
  if (left > 0 && (!endsEarly || Math.abs(won - lost) <= left)) return { games, won, lost, outcome: null };
  if (won < lost || (won === 0 && games.every((game) => outcomeOf(game, contestant, opponent) === "loss")))
    return { games, won, lost, outcome: "loss" };
  return { games, won, lost, outcome: won > lost ? "win" : "draw" };
}

/**
 * @param {Game[]} games All that two contestants played.
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 * @returns {Rivalry}
 */
function scoreRivalry(games, contestant, opponent) {
  const table = (/** @type {Game} */ { seats }) => JSON.stringify(seats.map(({ name }) => name).sort());
  const grouped = groups(games, (game) => [`${game.round} ${game.match} ${table(game)}`]);
  const matches = [...grouped.values()].map((match) => scoreMatch(match, contestant, opponent));
  const sum = (/** @type {(match: Match) => number} */ of) =>
    matches.reduce((total, match) => total + of(match), 0);
  const lead = sum(({ outcome }) => Number(outcome === "win") - Number(outcome === "loss"));
  return {
    matches,
    points: sum(({ outcome }) => (outcome ? report.scoring[outcome] : 0)),
    won: sum((match) => match.won),
    lost: sum((match) => match.lost),
    forfeits: games.filter((game) => forfeitOf(game, contestant)).length,
    outcome: !matches.some(({ outcome }) => outcome) ? null : lead > 0 ? "win" : lead < 0 ? "loss" : "draw",
  };
}

/**
 * @param {ShownContestant} contestant
 * @returns {Map<ShownContestant, Rivalry>} By opponent.
 */
export function rivalriesOf(contestant) {
  const byOpponent = groups(gamesOf(contestant), (game) => opponentsIn(game, contestant));
  return new Map(
    [...byOpponent].map(([opponent, games]) => [opponent, scoreRivalry(games, contestant, opponent)]),
  );
}

/**
 * The seats of a game of two, from left to right. In a match of several games, each contestant keeps one side.
 * @param {string[]} names By seat.
 */
export function seatsFromLeft(names) {
  return report.best_of > 1 && names[1] < names[0] ? [1, 0] : [0, 1];
}
