// The page of one game: who played it, where it stands in its match, and its replay.

import { contestantNamed, gamesOf, replayOf, report } from "#web/report/data.js";
import { reloadIfReplaced } from "#web/report/follow.js";
import { seatsFromLeft } from "#web/report/matches.js";
import { verdict, versus } from "#web/report/pair.js";
import { address, forfeitChip, gameAddress, nameLink, placeName, table } from "#web/report/parts.js";
import { player } from "#web/report/player.js";
import { html, range } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { Game, Replay } from "#web/report/data.js" */

/**
 * The games that each of two players has won in this match, up to and with this one.
 * @param {Game} game
 * @param {Game[]} games All of theirs.
 */
function runningScore({ seats, round, match, number }, games) {
  const soFar = games.filter(
    (other) => other.round === round && other.match === match && other.number <= number,
  );
  return seatsFromLeft(seats.map(({ name }) => name))
    .map((seat) => soFar.filter(({ winner }) => winner === seats[seat]).length)
    .join("–");
}

/**
 * Who sat where, and what the judge gave each.
 * @param {Game} game
 * @param {Replay} replay
 */
function seating({ seats, forfeits }, { scores }) {
  const player = (/** @type {number} */ seat) =>
    html("div", { class: "bar" }, nameLink(seats[seat]), forfeits[seat] && forfeitChip(forfeits[seat]));
  return table(range(seats.length), [
    [t("Seat", "座位"), "rank", (seat) => seat],
    [t("Contestant", "选手"), "grow", player],
    [t("The judge's number", "裁判给分"), "figure strong", (seat) => scores[seat] ?? "–"],
  ]);
}

/**
 * @param {string[]} parts The names by seat, the game's place, and perhaps a step.
 * @returns {Promise<import("#web/report/parts.js").View | undefined>}
 */
export async function replayView(parts) {
  const names = parts.slice(0, report.players);
  const [place, step] = parts.slice(report.players);
  const contestant = contestantNamed(names[0]);
  const games = contestant
    ? gamesOf(contestant).filter(({ seats }) => seats.every(({ name }) => names.includes(name)))
    : [];
  const found = games.findIndex((game) => gameAddress(game) === address("game", ...names, place));
  const game = games[found];
  if (!game) return undefined;
  const opened = location.hash;
  const replay = await replayOf(game).catch(async (error) => {
    if (!(await reloadIfReplaced())) throw error;
  });
  // The reader may have gone elsewhere while the replay was loading.
  if (!replay || location.hash !== opened) return { title: "", content: null };
  const sides = seatsFromLeft(names);
  const { stage, controls, panels, keys } = player(
    game,
    replay,
    step === "end" ? Infinity : parseInt(step) || 0,
  );
  const neighbour = (/** @type {Game | undefined} */ other, /** @type {string} */ text) =>
    other && html("a", { href: gameAddress(other) }, text);
  const siblings = html(
    "nav",
    { class: "siblings", "aria-label": t("These players' games", "这些选手的对局") },
    html("span", {}, neighbour(games[found - 1], t("← Previous", "← 上一局"))),
    names.length === 2
      ? html("a", { href: address("pair", ...names) }, t("All their games", "双方全部对局"))
      : html("span"),
    html("span", {}, neighbour(games[found + 1], t("Next →", "下一局 →"))),
  );
  const result = html(
    "p",
    { class: "centred" },
    html("b", { id: "verdict" }, verdict(game)),
    game.seats.length === 2 &&
      replay.scores.length > 0 &&
      ` (${sides.map((seat) => replay.scores[seat]).join(" : ")})`,
    html("span", { class: "quiet" }, ` · ${placeName(game)} · ${replay.id}`),
  );
  const board = html(
    "section",
    { class: "card" },
    html(
      "div",
      {},
      game.seats.length === 2 &&
        versus(
          sides.map((seat) => game.seats[seat]),
          report.best_of > 1 ? runningScore(game, games) : t("vs", "对"),
        ),
      result,
    ),
    stage,
    controls,
    game.seats.length !== 2 && seating(game, replay),
  );
  return {
    title: names.join(" – "),
    content: [siblings, html("div", { class: "replay" }, board, panels)],
    keys,
  };
}
