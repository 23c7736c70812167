// The cross table: what each row's contestant took from each column's.

import { report } from "#web/report/data.js";
import { rivalriesOf } from "#web/report/matches.js";
import { address, nobodyFound, signed } from "#web/report/parts.js";
import { keep, kept, searchField } from "#web/report/place.js";
import { classes, fill, html, range } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";

/** @import { ShownContestant } from "#web/shared/types.d.ts" */

/** A larger field is shown in blocks of this many places, so the table opens at once at any size. */
const BLOCK = 20;
/** Up to this many columns have room for names that are written across. */
const NAMED = 10;

/**
 * @param {ShownContestant} contestant
 * @param {ShownContestant} opponent
 * @param {import("#web/report/matches.js").Rivalry | undefined} rivalry
 */
function cell(contestant, opponent, rivalry) {
  if (!rivalry) return html("td", { class: contestant === opponent ? "self" : "unplayed" });
  const { outcome, points, won, lost, forfeits, matches } = rivalry;
  const swept = outcome !== "draw" && matches.every((match) => match.outcome === outcome);
  const label = `${contestant.name} ${t("against", "对")} ${opponent.name}: ${signed(points)}`;
  const title = forfeits ? `${label}, ${counted(forfeits, "forfeit", "次判负")}` : label;
  return html(
    "td",
    {},
    html(
      "a",
      {
        href: address("pair", contestant.name, opponent.name),
        class: classes(outcome, outcome && swept && "swept", forfeits > 0 && "flagged"),
        title,
        "aria-label": title,
      },
      outcome ? signed(points) : "…",
      report.best_of > 1 && html("small", {}, `${won}–${lost}`),
    ),
  );
}

/** @param {string} name One that is too long loses its middle, since names often differ only at the end. */
function shortenable(name) {
  const letters = Array.from(new Intl.Segmenter().segment(name), ({ segment }) => segment);
  return html("bdi", {}, html("i", {}, letters.slice(0, -3).join("")), letters.slice(-3).join(""));
}

/** @param {KeyboardEvent} event Arrow keys walk from cell to cell. */
function walk(event) {
  const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
  const from = event.target instanceof Element && event.target.closest("td, th");
  if (!step || event.altKey || !(from instanceof HTMLTableCellElement)) return;
  const rows = from.closest("table")?.rows ?? [];
  const row = from.closest("tr")?.rowIndex ?? 0;
  const links = range(BLOCK, 1).map((n) =>
    rows[row + n * step[0]]?.cells[from.cellIndex + n * step[1]]?.querySelector("a"),
  );
  const next = links.find(Boolean);
  next?.focus({ preventScroll: true });
  // The column of names stays put, so the margin of a cell keeps it from under that.
  next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  event.preventDefault();
}

/**
 * The choice of the rows or of the columns: a search, and one block of those who match it.
 * @param {{id: string, label: string, searchId: string, searchLabel: string}} names
 * @param {number} block Of all contestants, as the address gives it.
 * @param {(block: number) => void} go Changes the address.
 * @param {(shown: ShownContestant[]) => void} show
 */
function axisChoice({ id, label, searchId, searchLabel }, block, go, show) {
  const select = html("select", { id });
  let isNew = true;
  const search = searchField(searchId, searchLabel, (matches) => {
    const found = report.contestants.filter(({ name }) => matches?.(name) ?? true);
    const showBlock = (/** @type {number} */ chosen) => {
      select.selectedIndex = chosen;
      show(found.slice(chosen * BLOCK, (chosen + 1) * BLOCK));
    };
    const option = (/** @type {number} */ at) =>
      html("option", {}, `${at * BLOCK + 1}–${Math.min((at + 1) * BLOCK, found.length)}`);
    fill(select, range(Math.ceil(found.length / BLOCK)).map(option));
    select.onchange = () => {
      keep(id, select.selectedIndex);
      if (!matches) {
        block = select.selectedIndex;
        go(block);
      }
      showBlock(select.selectedIndex);
    };
    if (!isNew) keep(id, matches ? 0 : block);
    isNew = false;
    showBlock(kept(id) ?? block);
  });
  return html("div", { class: "axis-choice" }, html("label", { class: "bar" }, label, select), search);
}

function legend() {
  const key = (/** @type {string} */ style, /** @type {string} */ sign, /** @type {string} */ text) =>
    html("span", {}, html("span", { class: `chip ${style}` }, sign), text);
  const pairs = report.schedule === "swiss" ? 1 : report.rounds;
  const { win, draw, loss } = report.scoring;
  const matches = report.players === 2 ? 2 * pairs : 1;
  return html(
    "p",
    { class: "legend" },
    key("win swept", signed(win * matches), t("ahead", "占优")),
    key("draw", signed(draw * matches), t("tied", "持平")),
    key("loss swept", signed(loss * matches), t("behind", "落后")),
    key("flagged", "\u00a0", t("forfeited a game", "有判负")),
  );
}

/**
 * @param {ShownContestant[]} rows
 * @param {ShownContestant[]} columns
 */
function crossTable(rows, columns) {
  if (rows.length === 0 || columns.length === 0) return nobodyFound();
  const heading = (/** @type {ShownContestant} */ { name, rank, house }) =>
    html("th", { scope: "col", title: name }, shortenable(name), house ? "–" : rank);
  const row = (/** @type {ShownContestant} */ contestant) => {
    const rivalries = rivalriesOf(contestant);
    return html(
      "tr",
      {},
      html(
        "th",
        { scope: "row", title: contestant.name },
        html(
          "div",
          {},
          html("span", { class: "quiet" }, contestant.house ? "–" : contestant.rank),
          html(
            "a",
            { href: address("contestant", contestant.name), class: "name" },
            shortenable(contestant.name),
          ),
        ),
      ),
      columns.map((opponent) => cell(contestant, opponent, rivalries.get(opponent))),
      html("td", { class: "total" }, signed(contestant.points)),
    );
  };
  const total = html("th", { scope: "col", class: "total" }, t("Points", "积分"));
  return html(
    "table",
    { class: classes("cross", report.contestants.length <= NAMED && "named"), onkeydown: walk },
    html("thead", {}, html("tr", {}, html("td"), columns.map(heading), total)),
    html("tbody", {}, rows.map(row)),
  );
}

/**
 * @param {string[]} blocks Of the rows and of the columns, from 0.
 * @returns {import("#web/report/parts.js").View}
 */
export function crossView(blocks) {
  const chosen = [0, 1].map((i) => (report.contestants[Number(blocks[i]) * BLOCK] ? Number(blocks[i]) : 0));
  const grid = html("div", { class: "scroll" });
  /** @type {ShownContestant[][]} The rows and the columns. */
  const shown = [[], []];
  const axes = [
    {
      id: "rows",
      label: t("Rows", "行"),
      searchId: "search-0",
      searchLabel: t("Find a contestant", "查找选手"),
    },
    {
      id: "columns",
      label: t("Columns", "列"),
      searchId: "search-1",
      searchLabel: t("Find an opponent", "查找对手"),
    },
  ].map((names, axis) =>
    axisChoice(
      names,
      chosen[axis],
      (block) => {
        chosen[axis] = block;
        history.replaceState(history.state, "", address("cross", ...chosen));
      },
      (contestants) => {
        shown[axis] = contestants;
        fill(grid, crossTable(shown[0], shown[1]));
      },
    ),
  );
  const byScore = t(
    "Wins and losses of each row against each column. The standings go by the judge's numbers instead.",
    "每格为该行选手对该列选手的胜负积分；排名则按裁判给分计算。",
  );
  const byResult = t(
    "The points that each row took from each column. Choose a cell to see its games.",
    "每格为该行选手对该列选手所得的积分。点击可查看对局。",
  );
  return {
    title: t("Cross table", "对阵表"),
    content: html(
      "section",
      { class: "card" },
      html("p", { class: "quiet" }, report.scoring.by ? byScore : byResult),
      report.contestants.length > BLOCK && html("div", { class: "columns" }, axes),
      grid,
      legend(),
    ),
  };
}
