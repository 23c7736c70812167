// The report's entry: the address after `#` chooses a view.

import { aboutView } from "#web/report/about.js";
import { bracketView } from "#web/report/bracket.js";
import { contestantView } from "#web/report/contestant.js";
import { crossView } from "#web/report/cross.js";
import { report } from "#web/report/data.js";
import { follow } from "#web/report/follow.js";
import { drawing, reportTitle } from "#web/report/game.js";
import { pairView } from "#web/report/pair.js";
import { address } from "#web/report/parts.js";
import { restorePlace } from "#web/report/place.js";
import { ratingsView } from "#web/report/ratings.js";
import { replayView } from "#web/report/replay.js";
import { roundsView } from "#web/report/rounds.js";
import { standingsView } from "#web/report/standings.js";
import { byId, dispatchKey, fill, html, keepingFocus } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";
import { drawMasthead } from "#web/shared/masthead.js";

/** @import { View } from "#web/report/parts.js" */

/** @type {Map<string, (parts: string[]) => View | undefined | Promise<View | undefined>>} */
const VIEWS = new Map(
  Object.entries({
    ...(report.owner === null
      ? {
          "": standingsView,
          ...(report.schedule === "swiss" && { rounds: roundsView }),
          ...(report.schedule === "knockout" && { bracket: bracketView }),
          cross: crossView,
          ...(report.rated && { ratings: ratingsView }),
        }
      : { "": () => contestantView([report.owner ?? ""]) }),
    about: aboutView,
    contestant: contestantView,
    pair: pairView,
    game: replayView,
  }),
);

/** @type {View | undefined} */
let current;
/** Counts drawings, so that one which waited for a file cannot replace a later one. */
let drawings = 0;

/**
 * @param {string} name
 * @param {string[]} parts
 * @returns {Promise<View>}
 */
async function viewAt(name, parts) {
  let problem = t("This report has nothing at that address.", "报告中没有这个页面。");
  try {
    const view = await VIEWS.get(name)?.(parts.map(decodeURIComponent));
    if (view) return view;
  } catch (error) {
    if (error instanceof Error && !(error instanceof URIError)) problem = error.message;
  }
  return { title: t("Not found", "未找到"), content: html("p", { class: "notice", role: "alert" }, problem) };
}

/** @param {string} open The view that is shown. */
function masthead(open) {
  const tabs = Object.entries({
    "": report.owner === null ? t("Standings", "排名") : t("Your result", "你的成绩"),
    rounds: t("Rounds", "各轮"),
    bracket: t("Bracket", "对阵图"),
    ...(report.players > 1 && report.schedule !== "knockout" && { cross: t("Cross table", "对阵表") }),
    ratings: t("Ratings", "等级分"),
    about: t("Details", "详情"),
  }).filter(([name]) => VIEWS.has(name));
  const links = tabs.map(([name, title]) =>
    html(
      "a",
      { id: `tab-${name || "standings"}`, href: address(name), "aria-current": name === open && "page" },
      title,
    ),
  );
  const subtitle = [
    ...[drawing.title()].filter((title) => title !== reportTitle()),
    counted(report.ranked, "contestant", "名选手"),
    counted(report.games, "game", "局"),
    ...(report.complete ? [] : [t("unfinished", "未结束")]),
  ];
  drawMasthead(
    { title: reportTitle(), subtitle: subtitle.join(" · "), below: html("nav", { class: "tabs" }, links) },
    draw,
  );
}

async function draw() {
  const number = ++drawings;
  const [, name = "", ...parts] = location.hash.split("/");
  const view = await viewAt(name, parts);
  if (number !== drawings) return;
  current = view;
  document.title = `${view.title} · ${reportTitle()}`;
  keepingFocus(() => {
    masthead(name);
    fill(byId("main"), view.content);
  });
}

addEventListener("keydown", (event) => dispatchKey(event, current?.keys ?? {}));
addEventListener("hashchange", async () => {
  await draw();
  restorePlace();
  if (document.activeElement === document.body) byId("main").focus({ preventScroll: true });
});
draw().then(restorePlace).then(follow);
