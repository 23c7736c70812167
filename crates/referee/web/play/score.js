// The score, which stays in view, and the words for how a game or the match ended.

import { html } from "#web/shared/dom.js";
import { PERSON, forfeitName, inText, outcomeLetter, t } from "#web/shared/language.js";

/** @import { MatchForfeit, MatchState, Outcome } from "#web/shared/types.d.ts" */

/**
 * @param {MatchState} match
 * @param {number} players
 */
export function drawScore({ results, number, best_of, wins_needed, opponent }, players) {
  const [won, lost] = ["win", "loss"].map((outcome) => results.filter((result) => result === outcome).length);
  const progress = wins_needed
    ? t(`Game ${number} · first to ${wins_needed}`, `第 ${number} 局 · 先胜 ${wins_needed} 局者赢`)
    : players === 2
      ? t(`Game ${number} · best of ${best_of}`, `第 ${number} 局 · 至多 ${best_of} 局`)
      : t(`Game ${number} of ${best_of}`, `第 ${number} 局 · 共 ${best_of} 局`);
  const history = results.map((result) => html("span", { class: `chip ${result}` }, outcomeLetter(result)));
  return html(
    "section",
    { class: "scoreboard", "aria-label": t("Score", "比分") },
    players === 2 && [
      html("b", {}, t("You", "你")),
      html("strong", { id: "score" }, `${won} : ${lost}`),
      html("b", { title: opponent }, html("bdi", {}, opponent)),
    ],
    best_of > 1 && html("div", { class: "quiet" }, html("span", {}, progress), players > 1 && history),
  );
}

/**
 * @param {MatchState} match
 * @param {Outcome} result
 * @param {number} players
 */
function verdict({ outcome, best_of, place }, result, players) {
  if (players !== 2) {
    if (players === 1) return t("The game is over.", "本局结束。");
    if (result === "draw") return t("You share first place.", "你并列第一。");
    if (result === "loss")
      return t(`You take place ${place} of ${players}.`, `你在 ${players} 人中排第 ${place}。`);
  } else if (outcome && best_of > 1) {
    return {
      win: t("You win the match!", "你赢得了比赛！"),
      draw: t("The match is drawn.", "比赛战平。"),
      loss: t("The computer wins the match.", "电脑赢得了比赛。"),
    }[outcome];
  }
  return {
    win: t("You win this game!", "本局你赢了！"),
    draw: t("This game is drawn.", "本局战平。"),
    loss: t("The computer wins this game.", "本局电脑获胜。"),
  }[result];
}

/** @param {MatchForfeit} forfeit */
function drawForfeit({ by, kind, detail, stderr }) {
  const who =
    by === PERSON
      ? t("You forfeit. ", "你被判负。")
      : t(`${inText(by)} forfeits. `, `${inText(by)} 被判负。`);
  return [
    html("p", {}, who, `${forfeitName(kind)}: ${detail}`),
    stderr && html("pre", { tabindex: 0, class: "ending" }, stderr),
  ];
}

/**
 * @param {MatchState} match
 * @param {number} players
 */
export function ending(match, players) {
  const { result, outcome, forfeits, endless } = match;
  if (!result) return null;
  return [
    html(
      "h2",
      { id: "ending", class: (players === 2 && outcome) || result },
      verdict(match, result, players),
    ),
    endless && html("p", {}, t("It passed the limit on a game's length.", "对局长度超过了上限。")),
    ...forfeits.flatMap(drawForfeit),
  ];
}

/** @param {MatchState} match */
export function recording({ recorded_in, recording_failure }) {
  if (recording_failure) {
    const warning = t("The match goes on, but is no longer recorded: ", "比赛继续，但已无法记录：");
    return html("p", { id: "recording", class: "notice", role: "alert" }, warning, recording_failure);
  }
  const where = t(`The games are recorded in ${recorded_in}.`, `对局已记录在 ${recorded_in}。`);
  return recorded_in && html("p", { id: "recording", class: "quiet" }, where);
}

/** @param {MatchState} match */
export function earlierForfeits({ earlier_forfeits }) {
  const one = (/** @type {MatchForfeit} */ forfeit) =>
    html("li", {}, html("h3", {}, t(`Game ${forfeit.game}`, `第 ${forfeit.game} 局`)), drawForfeit(forfeit));
  const title = html("h2", {}, t("Forfeits in earlier games", "此前各局的判负"));
  return (
    earlier_forfeits.length > 0 &&
    html(
      "section",
      { id: "earlier-forfeits", class: "card" },
      title,
      html("ul", {}, earlier_forfeits.map(one)),
    )
  );
}
