// One round of a Swiss tournament: who met whom, and with what points.

import { contestantNamed, report } from "#web/report/data.js";
import { SEARCHABLE, address, nameLink, signed, table } from "#web/report/parts.js";
import { searchField } from "#web/report/place.js";
import { classes, fill, html, range } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { NamedPairing } from "#web/shared/types.d.ts" */

/** @param {NamedPairing[][]} rounds */
function pointsAfter(rounds) {
  /** @type {Map<string | null, number>} */
  const totals = new Map();
  for (const { names, points } of rounds.flat())
    names.forEach((name, side) => totals.set(name, (totals.get(name) ?? 0) + points[side]));
  return totals;
}

/** @param {NamedPairing} pairing */
function result({ names, bye, wins, draws, complete }) {
  if (bye) return html("span", { class: "chip" }, t("Bye", "轮空"));
  const scores = wins.map((won) => won + draws / 2);
  const href = address("pair", names[0] ?? "", names[1] ?? "");
  return complete
    ? html("a", { href, class: "chip" }, scores.join("–"))
    : html("span", { class: "chip" }, "…");
}

/**
 * @param {NamedPairing[]} pairings
 * @param {Map<string | null, number>} before The points that each brought to the round.
 */
function pairingsTable(pairings, before) {
  const side = (/** @type {NamedPairing} */ { names, wins, complete }, /** @type {number} */ i) => {
    const contestant = contestantNamed(names[i] ?? undefined);
    return (
      contestant &&
      html(
        "span",
        { class: classes(complete && wins[i] < wins[1 - i] && "beaten") },
        nameLink(contestant),
        " ",
        html("span", { class: "quiet" }, signed(before.get(names[i]) ?? 0)),
      )
    );
  };
  return table(pairings, [
    [t("Contestant", "选手"), "half left", (pairing) => side(pairing, 0)],
    [t("Result", "比分"), "rank figure", result],
    [t("Contestant", "选手"), "half", (pairing) => side(pairing, 1)],
  ]);
}

/**
 * @param {string[]} parts The round's number. Without one it is the latest.
 * @returns {import("#web/report/parts.js").View | undefined}
 */
export function roundsView([number]) {
  const rounds = report.pairings ?? [];
  const shown = number ? Number(number) : rounds.length;
  const pairings = rounds[shown - 1];
  if (!pairings) return undefined;
  const before = pointsAfter(rounds.slice(0, shown - 1));
  const found = html("div", { id: "pairings" });
  const search = searchField("search", t("Find a contestant", "查找选手"), (matches) => {
    const wanted = pairings.filter(({ names }) => names.some((name) => name && (matches?.(name) ?? true)));
    fill(found, pairingsTable(wanted, before));
  });
  const go = (/** @type {number} */ round) => rounds[round - 1] && location.replace(address("rounds", round));
  const buttons = range(report.rounds, 1).map((round) =>
    html(
      "button",
      {
        id: `round-${round}`,
        "aria-pressed": String(round === shown),
        disabled: round > rounds.length,
        onclick: () => go(round),
      },
      round,
    ),
  );
  const title = t(`Round ${shown}`, `第 ${shown} 轮`);
  return {
    title,
    keys: { ArrowLeft: () => go(shown - 1), ArrowRight: () => go(shown + 1) },
    content: html(
      "section",
      { class: "card" },
      html("div", { class: "bar apart" }, html("h2", {}, title), html("div", { class: "bar" }, buttons)),
      html(
        "p",
        { class: "quiet" },
        t("Beside each name are its points before this round.", "名字旁为本轮之前的积分。"),
      ),
      report.ranked > SEARCHABLE && search,
      found,
    ),
  };
}
