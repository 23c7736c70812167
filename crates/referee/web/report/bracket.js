// A knockout's bracket. Its results can be hidden, and revealed round by round before an audience.

import { contestantNamed, report } from "#web/report/data.js";
import { address } from "#web/report/parts.js";
import { stageName } from "#web/report/schedule.js";
import { byId, classes, fill, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { NamedPairing } from "#web/shared/types.d.ts" */

const rounds = report.pairings ?? [];

/** From this many rounds, a wide screen has the final in the middle, and half of the bracket on each side. */
const TWO_SIDED = 4;
const LARGEST_TYPE_PX = 72;
const SMALLEST_TYPE_PX = 10;

/**
 * @param {number} round From 0.
 * @param {number} position From the top.
 * @param {number} revealed How many rounds show their results.
 */
function tieBox(round, position, revealed) {
  const { names, bye, wins, winner, complete } = rounds[round][position];
  const isShown = round < revealed && !bye;
  const line = (/** @type {number} */ side) => {
    const isKnown = round <= revealed || rounds[round - 1][2 * position + side].bye;
    const contestant = isKnown && contestantNamed(names[side] ?? undefined);
    if (!contestant) return html("span", { class: "side" }, html("i"), bye && t("Bye", "轮空"));
    const hasScore = isShown && names.every(Boolean) && (complete || wins.some(Boolean));
    const fate = isShown && winner && (winner === contestant.name ? "through" : "beaten");
    return html(
      "span",
      { class: classes("side", fate), title: contestant.name },
      html("i", {}, contestant.bracket?.seed),
      html("bdi", {}, contestant.name),
      hasScore && html("b", {}, wins[side], fate === "through" && wins[0] === wins[1] && "*"),
    );
  };
  const style = classes("tie", bye && "bye", round === revealed - 1 && "latest");
  const href = isShown && complete && address("pair", names[0] ?? "", names[1] ?? "");
  return html(href ? "a" : "div", { class: style, href }, line(0), line(1));
}

/**
 * A tie, with all that leads to it.
 * @param {number} round
 * @param {number} position
 * @param {number} revealed
 * @returns {HTMLElement}
 */
function branch(round, position, revealed) {
  const earlier = round > 0 && [0, 1].map((side) => branch(round - 1, 2 * position + side, revealed));
  return html(
    "div",
    { class: "branch" },
    earlier && html("div", { class: "earlier" }, earlier),
    tieBox(round, position, revealed),
  );
}

/** @param {number} revealed */
function tree(revealed) {
  const last = rounds.length - 1;
  const winner = revealed > last && rounds[last][0].winner;
  const final = html(
    "div",
    { class: "final" },
    html(
      "p",
      { id: "champion" },
      winner && [html("small", {}, stageName(last + 2)), html("bdi", {}, winner)],
    ),
    tieBox(last, 0, revealed),
  );
  const halves = last > 0 ? [0, 1].map((side) => branch(last - 1, side, revealed)) : [];
  return html(
    "div",
    {
      class: classes("bracket", rounds.length >= TWO_SIDED && "two-sided"),
      style: `--rounds: ${rounds.length}; --ties: ${rounds[0].length}`,
    },
    halves.length > 0 && html("div", { class: "earlier" }, halves),
    final,
  );
}

/**
 * At full screen, gives the bracket the largest type at which all of it fits. It measures the bracket with all
 * results shown, so that the size stays the same while they are revealed.
 */
function fitToScreen() {
  const frame = document.querySelector("main:fullscreen .stage .scroll");
  if (!(frame instanceof HTMLElement)) return;
  const shown = [...frame.children];
  fill(frame, tree(rounds.length));
  const overflows = (/** @type {Element} */ part) => part.scrollWidth > part.clientWidth;
  const fits = () =>
    frame.scrollHeight <= frame.clientHeight && ![frame, ...frame.querySelectorAll("bdi")].some(overflows);
  let size = LARGEST_TYPE_PX;
  do frame.style.setProperty("--type", `${size}px`);
  while (!fits() && --size >= SMALLEST_TYPE_PX);
  fill(frame, shown);
}

addEventListener("resize", fitToScreen);
addEventListener("fullscreenchange", fitToScreen);

function switchFullScreen() {
  return document.fullscreenElement ? document.exitFullscreen() : byId("main").requestFullscreen();
}

/**
 * @param {string[]} parts How many rounds show their results. Without a number, all do.
 * @returns {import("#web/report/parts.js").View | undefined}
 */
export function bracketView([number]) {
  const revealed = number ? Number(number) : rounds.length;
  if (rounds.length === 0 || (revealed !== 0 && !rounds[revealed - 1])) return undefined;
  const reveal = (/** @type {number} */ count) => () =>
    location.replace(address("bracket", Math.max(0, Math.min(rounds.length, count))));
  const [none, fewer, more, all] = [0, revealed - 1, revealed + 1, rounds.length].map(reveal);
  const next = revealed < rounds.length && stageName(revealed + 1);
  const controls = html(
    "div",
    { class: "bar" },
    html("button", { id: "hide", onclick: none, disabled: revealed === 0 }, t("Hide results", "隐藏结果")),
    html(
      "button",
      { id: "reveal", class: "primary", onclick: more, disabled: !next },
      next ? t(`Reveal: ${next}`, `揭晓：${next}`) : t("Reveal", "揭晓"),
    ),
    document.fullscreenEnabled &&
      html("button", { id: "full-screen", onclick: switchFullScreen }, t("Full screen", "全屏")),
  );
  const isBySeed = (/** @type {NamedPairing} */ { bye, winner, wins }) =>
    !bye && winner && wins[0] === wins[1];
  const key =
    t("The figures are seeds, and matches won.", "数字为种子序号与获胜场数。") +
    (rounds.slice(0, revealed).flat().some(isBySeed)
      ? t(" * Tied, so the higher seed goes on.", " * 战平，种子靠前者晋级。")
      : "");
  // The view is in the page by the next frame.
  requestAnimationFrame(fitToScreen);
  return {
    title: t("Bracket", "对阵图"),
    keys: {
      ArrowLeft: fewer,
      ArrowRight: more,
      PageUp: fewer,
      PageDown: more,
      Home: none,
      End: all,
      f: switchFullScreen,
    },
    content: html(
      "section",
      { class: "card stage" },
      html("div", { class: "bar apart" }, html("h2", {}, report.name), controls),
      html("div", { class: "scroll" }, tree(revealed)),
      html("p", { class: "quiet" }, key),
    ),
  };
}
