// The front page: the podium and the standings.

import { report } from "#web/report/data.js";
import { duelCards } from "#web/report/duel.js";
import { SEARCHABLE, forfeitChip, nameLink, signed, statusChip, table } from "#web/report/parts.js";
import { searchField } from "#web/report/place.js";
import { rangeText } from "#web/report/ratings.js";
import { stageReached, tiebreakName } from "#web/report/schedule.js";
import { card, fill, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { ShownContestant } from "#web/shared/types.d.ts" */

/** @param {ShownContestant} contestant */
export function record({ wins, draws, losses }) {
  return `${wins}–${draws}–${losses}`;
}

/** @param {ShownContestant} contestant */
function recordBar({ wins, draws, losses }) {
  const parts = Object.entries({ win: wins, draw: draws, loss: losses }).filter(([, count]) => count);
  return html(
    "span",
    { class: "shares", "aria-hidden": "true" },
    parts.map(([tone, count]) => html("i", { class: tone, style: `flex: ${count}` })),
  );
}

/** @param {ShownContestant} contestant In a Swiss tournament, a bye gives points that the record does not show. */
export function byeChip({ bye, bracket }) {
  return bye && !bracket && html("span", { class: "chip" }, t("Bye", "轮空"));
}

/** Only for a final result, and never showing one of two who share a place without the other. */
function podium() {
  const placed = report.contestants.filter(
    ({ rank, house, disqualified }) => rank <= 3 && !house && !disqualified,
  );
  const leaders = placed.length <= 4 ? placed : placed.filter(({ rank }) => rank < placed[4].rank);
  if (!report.complete || report.ranked < 3 || leaders.length === 0) return null;
  const step = (/** @type {ShownContestant} */ contestant) =>
    html(
      "li",
      { class: `card place${contestant.rank}` },
      html("span", { class: "medal" }, contestant.rank),
      html(
        "div",
        {},
        nameLink(contestant),
        html(
          "p",
          { class: "quiet" },
          html(
            "span",
            {},
            contestant.bracket
              ? stageReached(contestant)
              : t(`${signed(contestant.points)} points`, `积分 ${signed(contestant.points)}`),
          ),
          " · ",
          html("span", {}, t("score ", "得分 "), contestant.score),
        ),
      ),
    );
  return html("ol", { class: "podium" }, leaders.map(step));
}

/** @param {ShownContestant[]} contestants */
function standingsTable(contestants) {
  const forfeits = (/** @type {ShownContestant} */ c) =>
    Object.entries(c.forfeits).map(([kind, count]) => forfeitChip(kind, count));
  /** @type {import("#web/report/parts.js").Column<ShownContestant>[]} */
  const deciding =
    report.schedule === "knockout"
      ? [[t("Reached", "到达轮次"), "figure strong optional", stageReached]]
      : [[t("Points", "积分"), "figure strong", (c) => signed(c.points)]];
  for (const tiebreak of report.tiebreaks.filter((name) => name !== "wins"))
    deciding.push([tiebreakName(tiebreak), "figure roomy", (c) => c.tiebreaks[tiebreak]]);
  /** @type {typeof deciding} */
  const luck = report.contestants.some(rangeText)
    ? [[t("In a rerun", "重赛名次"), "figure roomy", rangeText]]
    : [];
  /** @type {typeof deciding} */
  const grade = report.contestants.some(({ details }) => details?.grade)
    ? [[t("Grade", "成绩"), "figure strong", (c) => c.details?.grade?.grade]]
    : [];
  return table(contestants, [
    [t("Rank", "名次"), "rank", (c) => !c.house && c.rank],
    [
      t("Contestant", "选手"),
      "grow",
      (c) => html("div", { class: "bar" }, nameLink(c), statusChip(c), byeChip(c), forfeits(c)),
    ],
    ["", "roomy", (c) => report.players > 1 && recordBar(c)],
    [
      report.players > 1 ? t("W–D–L", "胜–平–负") : "",
      "figure optional",
      (c) => report.players > 1 && record(c),
    ],
    ...deciding,
    [t("Score", "得分"), "figure", (c) => !c.house && c.score],
    ...grade,
    ...luck,
  ]);
}

function absentCard() {
  const absent = report.organizers?.absent ?? [];
  if (absent.length === 0) return null;
  const list = table(absent, [
    [t("Name", "姓名"), "grow", ({ name }) => html("bdi", {}, name)],
    [t("Id", "学号"), "figure", ({ id }) => id],
  ]);
  list.id = "absent";
  return card(t("On the roster, with no submission", "名单中未提交者"), list);
}

/** @returns {import("#web/report/parts.js").View} */
export function standingsView() {
  const found = html("div", { id: "standings" });
  const search = searchField("search", t("Find a contestant", "查找选手"), (matches) =>
    fill(found, standingsTable(report.contestants.filter(({ name }) => matches?.(name) ?? true))),
  );
  const unfinished = t(
    "This tournament is not finished. These are the standings so far.",
    "比赛尚未结束，以下为当前排名。",
  );
  return {
    title: t("Standings", "排名"),
    content: [
      !report.complete && html("p", { class: "notice" }, unfinished),
      ...(report.organizers?.warnings ?? []).map((warning) =>
        html("p", { class: "notice" }, html("b", {}, t("Warning: ", "警告：")), warning),
      ),
      ...(report.duel ? duelCards(report.duel) : [podium()]),
      html("section", { class: "card" }, report.contestants.length > SEARCHABLE && search, found),
      absentCard(),
    ],
  };
}
