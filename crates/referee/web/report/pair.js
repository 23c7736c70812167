// The games between two contestants.

import { contestantNamed, report } from "#web/report/data.js";
import { drawing } from "#web/report/game.js";
import { outcomeOf, rivalriesOf } from "#web/report/matches.js";
import { gameAddress, nameLink, named, outcomeChip, paged, placeName } from "#web/report/parts.js";
import { classes, html } from "#web/shared/dom.js";
import { counted, forfeitName, outcomeLetter, t } from "#web/shared/language.js";

/** @import { Game } from "#web/report/data.js" */
/** @import { ShownContestant } from "#web/shared/types.d.ts" */
/** @import { Match } from "#web/report/matches.js" */

/** @param {Game} game */
export function verdict({ seats, places, winner, forfeits, endless }) {
  if (endless && !winner) return t("Drawn: it passed the limit on its length", "平局：对局长度超过上限");
  if (seats.length === 1) return forfeits[0] ? forfeitName(forfeits[0]) : t("Played to its end", "已完成");
  if (seats.length > 2) {
    const ranked = seats
      .map(({ name }, seat) => ({ name, place: places[seat] }))
      .sort((a, b) => a.place - b.place);
    return ranked.map(({ name, place }) => `${place}. ${named(name)}`).join(", ");
  }
  if (forfeits.every(Boolean)) return t("Both forfeit", "双方判负");
  if (!winner) return t("Drawn", "平局");
  const wins =
    winner.name === report.person
      ? t("You win", "你获胜")
      : t(`${named(winner.name)} wins`, `${named(winner.name)} 获胜`);
  const seat = 1 - seats.indexOf(winner);
  const loser = seats[seat].name;
  const kind = forfeits[seat];
  if (!kind) return wins;
  const forfeit =
    loser === report.person
      ? t("you forfeit", "你被判负")
      : t(`${named(loser)} forfeits`, `${named(loser)} 被判负`);
  return t(
    `${wins}; ${forfeit} (${forfeitName(kind).toLowerCase()})`,
    `${wins}；${forfeit}（${forfeitName(kind)}）`,
  );
}

/**
 * A link to a game, lettered with how it went for `contestant`.
 * @param {Game} game
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 */
export function gameChip(game, contestant, opponent) {
  const outcome = outcomeOf(game, contestant, opponent);
  const title = `${placeName(game)}: ${verdict(game)}`;
  const style = classes("chip", outcome, game.forfeits.some(Boolean) && "flagged");
  return html(
    "a",
    { href: gameAddress(game), class: style, title, "aria-label": title },
    outcomeLetter(outcome),
  );
}

/**
 * @param {ShownContestant[]} sides
 * @param {string} between
 */
export function versus(sides, between) {
  return html("h2", { class: "versus" }, nameLink(sides[0]), html("span", {}, between), nameLink(sides[1]));
}

/**
 * @param {Match} match
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 */
function matchCard({ games, won, lost, outcome }, contestant, opponent) {
  const line = (/** @type {Game} */ game) =>
    html(
      "a",
      { href: gameAddress(game), class: "game" },
      outcomeChip(outcomeOf(game, contestant, opponent)),
      html("span", {}, report.best_of > 1 && `${game.number}. `, verdict(game)),
      html(
        "small",
        { class: "quiet" },
        drawing.opener(game.seats[0].name === report.person ? report.person : named(game.seats[0].name)),
        " · ",
        counted(game.moves, "move", "步"),
      ),
    );
  const score =
    report.best_of > 1 &&
    html("span", { class: "bar" }, html("b", {}, `${won}–${lost}`), outcomeChip(outcome));
  const title = html("h2", {}, placeName({ round: games[0].round, match: games[0].match }));
  return html(
    "section",
    { class: "card" },
    html("div", { class: "bar apart" }, title, score),
    html("div", {}, games.map(line)),
  );
}

/**
 * @param {string[]} names
 * @returns {import("#web/report/parts.js").View | undefined}
 */
export function pairView(names) {
  const [contestant, opponent] = names.map(contestantNamed);
  const rivalry = contestant && opponent && rivalriesOf(contestant).get(opponent);
  if (!rivalry) return undefined;
  const matches = html("div", { class: "columns" });
  const more = paged(matches, rivalry.matches, 40, (match) => matchCard(match, contestant, opponent));
  const side = t(
    `Games won. The letters below are ${named(contestant.name)}'s results.`,
    `比分为获胜局数。以下胜负均就 ${named(contestant.name)} 而言。`,
  );
  return {
    title: `${contestant.name} – ${opponent.name}`,
    content: [
      html(
        "section",
        { class: "card" },
        versus([contestant, opponent], `${rivalry.won}–${rivalry.lost}`),
        html("p", { class: "quiet centred" }, side),
      ),
      matches,
      more,
    ],
  };
}
