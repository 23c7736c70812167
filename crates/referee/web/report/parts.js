// Links, figures and tables that several views share.

import { report } from "#web/report/data.js";
import { keep, kept } from "#web/report/place.js";
import { stageName } from "#web/report/schedule.js";
import { html } from "#web/shared/dom.js";
import { forfeitName, inText, locale, outcomeLetter, outcomeWord, t } from "#web/shared/language.js";

/** @import { Game } from "#web/report/data.js" */
/** @import { ShownContestant } from "#web/shared/types.d.ts" */
/** @import { Child } from "#web/shared/dom.js" */
/** @import { Outcome } from "#web/shared/language.js" */

/** @typedef {{title: string, content: Child, keys?: Record<string, () => unknown>}} View */

/** Past this many contestants, one needs help to find a name. */
export const SEARCHABLE = 20;

/** @param {(string | number)[]} parts */
export function address(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {Game} game Named by its place at its table, so a link outlives a late entry or a rejudge. */
export function gameAddress({ seats, round, match, number }) {
  return address("game", ...seats.map(({ name }) => name), `${round}.${match}.${number}`);
}

/** @param {ShownContestant} contestant */
export function nameLink({ name }) {
  if (report.owner !== null && report.owner !== name)
    return html("b", { class: "name" }, html("bdi", {}, name));
  return html("a", { href: address("contestant", name), class: "name" }, html("bdi", {}, name));
}

/** @param {string} name A contestant who is called "you" must not be taken for the reader. */
export function named(name) {
  return /^you$/i.test(name) ? `“${name}”` : inText(name);
}

/** @param {{round: number, match: number, number?: number}} place */
export function placeName({ round, match, number }) {
  const parts = [
    report.schedule === "knockout"
      ? stageName(round)
      : (report.rounds > 1 || round > 1) && t(`Round ${round}`, `第 ${round} 轮`),
    t(`Match ${match}`, `第 ${match} 场`),
    number && report.best_of > 1 && t(`Game ${number}`, `第 ${number} 局`),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {number} points */
export function signed(points) {
  return points > 0 ? `+${points}` : String(points).replace("-", "−");
}

/** @param {number} ms */
export function duration(ms) {
  return ms >= 1000 ? `${Number((ms / 1000).toFixed(3))} s` : `${Number(ms.toFixed(ms < 100 ? 1 : 0))} ms`;
}

/** What a search shows in place of an empty table. */
export function nobodyFound() {
  return html("p", { class: "quiet" }, t("Nobody has that name.", "没有这个名字的选手。"));
}

/** @param {string | number} time In RFC 3339, or in milliseconds since 1970. */
export function moment(time) {
  return new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
}

/** @param {ShownContestant} contestant Says why it has no place. */
export function statusChip({ house, disqualified }) {
  if (house) return html("span", { class: "chip" }, t("House bot", "基准程序"));
  return disqualified && html("span", { class: "chip loss" }, t("Disqualified", "取消资格"));
}

/** @param {number} kib */
export function size(kib) {
  return `${Number((kib / 1024).toFixed(1))} MiB`;
}

/** @param {Outcome | null} outcome */
export function outcomeChip(outcome) {
  if (!outcome) return html("span", { class: "chip" }, t("Unfinished", "未完"));
  return html("span", { class: `chip ${outcome}`, title: outcomeWord(outcome) }, outcomeLetter(outcome));
}

/**
 * @param {string} kind
 * @param {number} [count]
 */
export function forfeitChip(kind, count) {
  return html("span", { class: "chip loss" }, forfeitName(kind), count && ` ×${count}`);
}

/** @param {[string, Child][]} entries Those without a value are left out. */
export function facts(entries) {
  const known = entries.filter(([, value]) => value || value === 0);
  return html(
    "dl",
    { class: "facts" },
    known.map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value))),
  );
}

/**
 * @param {string} title
 * @param {string | undefined} text Nothing is drawn without one.
 * @param {"ending"} [style] Shows the end of a long text first.
 */
export function listing(title, text, style) {
  return text === undefined
    ? null
    : html(
        "div",
        { class: "listing" },
        html("h3", {}, title),
        html("pre", { tabindex: 0, class: style }, text),
      );
}

/**
 * Draws a long list a page at a time.
 * @template Item
 * @param {Element} parent Receives the drawn items. Its id names the list in the browser's history.
 * @param {Item[]} items
 * @param {number} page
 * @param {(item: Item) => Node} draw
 * @returns {HTMLElement} The button that adds a page, hidden at the end.
 */
export function paged(parent, items, page, draw) {
  let shown = 0;
  const key = `shown ${parent.id} ${page}`;
  const more = html("button", { class: "more", onclick: () => (grow(page), keep(key, shown)) });
  /** @param {number} count */
  function grow(count) {
    parent.append(...items.slice(shown, (shown += count)).map((item) => draw(item)));
    const left = items.length - shown;
    more.hidden = left <= 0;
    more.textContent = t(`Show more (${left} left)`, `显示更多（还有 ${left} 项）`);
  }
  grow(kept(key) ?? page);
  return more;
}

/**
 * @template Row
 * @typedef {[heading: Child, style: string, cell: (row: Row) => Child]} Column
 */

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>[]} columns
 */
export function table(rows, columns, page = 250) {
  if (rows.length === 0) return nobodyFound();
  const head = html(
    "tr",
    {},
    columns.map(([heading, style]) => html("th", { class: style, scope: "col" }, heading)),
  );
  const body = html("tbody");
  const more = paged(body, rows, page, (row) =>
    html(
      "tr",
      {},
      columns.map(([, style, cell]) => html("td", { class: style }, cell(row))),
    ),
  );
  return html(
    "div",
    { class: "scroll" },
    html("table", { class: "list" }, html("thead", {}, head), body),
    more,
  );
}
