// One contestant: their results, what their program used, their forfeits and their build.

import { contestantNamed, gamesOf, replayOf, report } from "#web/report/data.js";
import { gradeCard, gradeText } from "#web/report/grade.js";
import { historyCard } from "#web/report/history.js";
import { forfeitOf, opponentsIn, rivalriesOf } from "#web/report/matches.js";
import { gameChip, verdict } from "#web/report/pair.js";
import {
  SEARCHABLE,
  address,
  duration,
  facts,
  forfeitChip,
  gameAddress,
  listing,
  nameLink,
  paged,
  placeName,
  signed,
  size,
  statusChip,
  table,
} from "#web/report/parts.js";
import { searchField } from "#web/report/place.js";
import { eloText, rangeText } from "#web/report/ratings.js";
import { stageReached, tiebreakName } from "#web/report/schedule.js";
import { byeChip, record } from "#web/report/standings.js";
import { card, classes, fill, html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";

/** @import { Game } from "#web/report/data.js" */
/** @import { ShownContestant, PrivateDetails } from "#web/shared/types.d.ts" */

/** The rest of an opponent's matches are on the pair's page. */
const MATCHES_SHOWN = 6;

/**
 * @param {string} label
 * @param {number} used
 * @param {number} limit
 * @param {(amount: number) => string} format
 * @param {number} [spare] How far it may pass the limit.
 */
function gauge(label, used, limit, format, spare = 0) {
  const over = used > limit + spare && html("span", { class: "chip loss" }, t("over the limit", "超限"));
  return html(
    "div",
    { class: classes("gauge", over && "loss") },
    html(
      "div",
      { class: "bar apart" },
      label,
      html(
        "span",
        {},
        over,
        " ",
        html("b", {}, format(used)),
        html("span", { class: "quiet" }, ` / ${format(limit)}`),
      ),
    ),
    html("div", { class: "track" }, html("i", { style: `width: ${Math.min(100, (100 * used) / limit)}%` })),
  );
}

/** @param {PrivateDetails} details */
function timeGauges({ usage, limits: { time_ms, first_turn_ms, bank_ms, clock } }) {
  const mean = t("Mean move", "平均每步");
  const slowest = t("Slowest move", "最慢一步");
  const meanMs = usage.total_ms / usage.moves;
  const slowestMs = Math.max(usage.first_peak_ms, usage.later_peak_ms);
  if (clock)
    return facts([
      [t("Clock, in seconds", "棋钟（秒）"), clock],
      [mean, duration(meanMs)],
      [slowest, duration(slowestMs)],
    ]);
  const meanGauge = gauge(mean, meanMs, time_ms, duration, Infinity);
  if (first_turn_ms === time_ms || usage.first_peak_ms === 0)
    return [meanGauge, gauge(slowest, slowestMs, time_ms, duration, bank_ms)];
  return [
    meanGauge,
    gauge(t("Slowest first move", "最慢的首步"), usage.first_peak_ms, first_turn_ms, duration, bank_ms),
    gauge(t("Slowest later move", "其余最慢一步"), usage.later_peak_ms, time_ms, duration, bank_ms),
  ];
}

/** @param {PrivateDetails} details */
function usageCard(details) {
  const { usage, limits } = details;
  const title = t("Time and memory", "时间与内存");
  if (usage.moves === 0)
    return card(title, html("p", { class: "quiet" }, t("No move was measured.", "没有测量记录。")));
  return card(
    title,
    timeGauges(details),
    gauge(t("Peak memory", "内存峰值"), usage.peak_kib, limits.memory_kib, size),
    html("p", { class: "quiet" }, t("Over ", "共 "), counted(usage.moves, "move", "步")),
  );
}

/** @param {PrivateDetails} details */
function statsCard({ stats }) {
  const rounded = (/** @type {number} */ mean) =>
    mean.toLocaleString(
      "en",
      Math.abs(mean) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 },
    );
  const means = Object.entries(stats);
  return (
    means.length > 0 &&
    card(
      t("Means over its games", "各局平均值"),
      facts(means.map(([name, mean]) => [name, rounded(mean ?? 0)])),
    )
  );
}

/** @param {PrivateDetails} details */
function programCard({ id, alias, language, source, version, notes, build_log }) {
  return card(
    t("Program", "程序"),
    facts([
      [t("Id", "学号"), id],
      [t("Alias", "化名"), alias],
      [t("Language", "语言"), language],
      [t("Source", "来源"), source],
      [t("Version", "版本"), version],
    ]),
    notes.map((note) => html("p", { class: "notice" }, note)),
    listing(t("Build log", "编译日志"), build_log || undefined),
  );
}

/** @param {ShownContestant} contestant */
function forfeitsCard(contestant) {
  const games = gamesOf(contestant).filter((game) => forfeitOf(game, contestant));
  if (games.length === 0) return null;
  const line = (/** @type {Game} */ game) => {
    const reason = html("span");
    replayOf(game).then(
      ({ forfeits }) => reason.append(forfeits.find(({ by }) => by === contestant.name)?.detail ?? ""),
      (error) => reason.append(error.message),
    );
    const opponents = opponentsIn(game, contestant)
      .map(({ name }, i) => [i > 0 && ", ", html("bdi", {}, name)])
      .flat();
    const where = [
      ...(opponents.length > 0 ? [t("against ", "对 "), ...opponents, " · "] : []),
      placeName(game),
    ];
    return html(
      "a",
      { href: `${gameAddress(game)}/end`, class: "game" },
      forfeitChip(forfeitOf(game, contestant) ?? ""),
      reason,
      html("small", { class: "quiet" }, where),
    );
  };
  const list = html("div", { id: "forfeits" });
  return card(`${t("Forfeits", "判负")} (${games.length})`, list, paged(list, games, 8, line));
}

/**
 * Every game in turn, where a list by opponent would not show what each game gave.
 * @param {ShownContestant} contestant
 */
function gameListCard(contestant) {
  const line = (/** @type {Game} */ game) => {
    const number = html("b");
    const seat = game.seats.indexOf(contestant);
    replayOf(game).then(
      ({ scores }) => number.append(scores[seat] ?? "–"),
      (error) => number.append(error.message),
    );
    const where = `${placeName(game)} · ${counted(game.moves, "move", "步")}`;
    return html(
      "a",
      { href: gameAddress(game), class: "game" },
      number,
      html("span", {}, verdict(game)),
      html("small", { class: "quiet" }, where),
    );
  };
  const games = gamesOf(contestant);
  const list = html("div", { id: "games" });
  return (
    games.length > 0 &&
    card(t("Games, with the judge's number", "对局及裁判给分"), list, paged(list, games, 20, line))
  );
}

/** @param {ShownContestant} contestant */
function gamesCard(contestant) {
  if (report.players !== 2 || report.scoring.by) return gameListCard(contestant);
  const rivalries = rivalriesOf(contestant);
  const rows = report.contestants.flatMap((opponent) => {
    const rivalry = rivalries.get(opponent);
    return rivalry ? [{ opponent, href: address("pair", contestant.name, opponent.name), ...rivalry }] : [];
  });
  const chips = (/** @type {typeof rows[0]} */ { matches, href, opponent }) =>
    html(
      "div",
      { class: "bar" },
      matches.slice(0, MATCHES_SHOWN).map(({ games }) =>
        html(
          "span",
          { class: "run" },
          games.map((game) => gameChip(game, contestant, opponent)),
        ),
      ),
      matches.length > MATCHES_SHOWN && html("a", { href }, t("more", "更多")),
    );
  const listOf = (/** @type {typeof rows} */ found) =>
    table(
      found,
      [
        [t("Opponent", "对手"), "opponent", ({ opponent }) => nameLink(opponent)],
        [t("Games", "对局"), "grow", chips],
        [t("Points", "积分"), "figure strong", ({ href, points }) => html("a", { href }, signed(points))],
      ],
      report.best_of > 1 ? 50 : 250,
    );
  const list = html("div", { id: "opponents" });
  const search = searchField("search", t("Find an opponent", "查找对手"), (matches) =>
    fill(list, listOf(rows.filter(({ opponent }) => matches?.(opponent.name) ?? true))),
  );
  return rows.length > 0 && card(t("Games", "对局"), rows.length >= SEARCHABLE && search, list);
}

/**
 * @param {string[]} names
 * @returns {import("#web/report/parts.js").View | undefined}
 */
export function contestantView([name]) {
  const contestant = contestantNamed(name);
  if (!contestant || (report.owner !== null && report.owner !== name)) return undefined;
  const { house, details } = contestant;
  /** @type {[string, number][]} */
  const tiebreaks = Object.entries(contestant.tiebreaks).map(([name, value]) => [tiebreakName(name), value]);
  const headline = facts([
    [t("Rank", "名次"), !house && `${contestant.rank} / ${report.ranked}`],
    [t("Reached", "到达轮次"), contestant.bracket && stageReached(contestant)],
    [t("Points", "积分"), !contestant.bracket && signed(contestant.points)],
    ...tiebreaks,
    [t("Score", "得分"), !house && contestant.score],
    [t("Grade", "成绩"), gradeText(contestant)],
    [t("W–D–L", "胜–平–负"), report.players > 1 && record(contestant)],
    ["Elo", eloText(contestant)],
    [t("In a rerun", "重赛名次"), rangeText(contestant)],
  ]);
  return {
    title: name,
    content: [
      html(
        "section",
        { class: "card headline" },
        html("h2", {}, html("bdi", {}, name), " ", statusChip(contestant), byeChip(contestant)),
        headline,
      ),
      details?.reason && html("p", { class: "notice" }, details.reason),
      gradeCard(contestant),
      details && html("div", { class: "columns" }, usageCard(details), programCard(details)),
      details && statsCard(details),
      historyCard(contestant),
      forfeitsCard(contestant),
      gamesCard(contestant),
    ],
  };
}
