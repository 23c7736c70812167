// Stepping through a game. Step 0 is the start. Each later step is a move, or the forfeits that came at one point.

import { drawForfeit } from "#web/report/forfeit.js";
import { drawing } from "#web/report/game.js";
import { duration, gameAddress, listing, named, size } from "#web/report/parts.js";
import { announce, card, fill, html, range, svg } from "#web/shared/dom.js";
import { forfeitName, t } from "#web/shared/language.js";

/** @import { Game, Replay } from "#web/report/data.js" */
/** @import { Steps } from "#web/report/game.js" */

const STEP_MS = 900;
const ICONS = {
  start: "M4 4h2v12H4zM16 4v12l-9-6z",
  back: "M13 3l1.6 1.6L9.2 10l5.4 5.4L13 17l-7-7z",
  play: "M6 3.5v13L17 10z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  forward: "M7 3L5.4 4.6 10.8 10l-5.4 5.4L7 17l7-7z",
  end: "M14 4h2v12h-2zM4 4v12l9-6z",
};

/** @param {keyof ICONS} name */
function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 20 20", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @typedef {object} Step
 * @property {number} count The moves made when it is over.
 * @property {Replay["moves"][number]} [move]
 * @property {Replay["forfeits"]} forfeits
 */

/**
 * @param {Replay} replay
 * @returns {Step[]}
 */
function timeline({ moves, forfeits }) {
  return range(moves.length + 1).flatMap((count) => {
    const now = forfeits.filter(({ after_moves }) => after_moves === count);
    const moved = { count, move: moves[count - 1], forfeits: [] };
    return now.length > 0 ? [moved, { count, forfeits: now }] : [moved];
  });
}

/**
 * What the mover was given at a step, and what came of it.
 * @param {Game} game
 * @param {Steps} steps
 * @param {Step} step
 */
function stepDetail({ seats }, steps, { count, move, forfeits }) {
  if (!move && forfeits.length === 0)
    return html(
      "p",
      { class: "quiet" },
      t("Step forward to see what each move read and wrote.", "前进一步即可查看每一步的输入与输出。"),
    );
  const [asked, answered] = drawing.exchange();
  if (!move) {
    const lacksInput = seats.length === 2 && forfeits.every(({ kind }) => kind !== "build");
    return [...forfeits.map(drawForfeit), lacksInput && listing(asked, steps.input(count))];
  }
  const input = listing(asked, steps.input(count - 1));
  const mistake = steps.mistake?.(count - 1);
  const cost =
    move.memory_kib > 0 &&
    html("span", { class: "quiet" }, `${duration(move.time_ms)} · ${size(move.memory_kib)}`);
  return [
    html(
      "div",
      { class: "bar apart" },
      html("h2", {}, t(`Move ${count}: `, `第 ${count} 步：`), html("bdi", {}, seats[move.seat].name)),
      cost,
    ),
    mistake && html("p", { class: "notice" }, html("b", {}, mistake.sign), " ", mistake.text),
    html("div", { class: "exchange" }, input, listing(answered, move.text)),
    listing(t("Debug", "调试信息"), move.debug),
    listing(t("End of standard error", "标准错误的末尾"), move.stderr, "ending"),
  ];
}

/**
 * A step in one line, for a screen reader and for a screen too narrow to show its detail.
 * @param {Game} game
 * @param {Steps} steps
 * @param {Step} step
 */
function stepSummary({ seats }, steps, { count, move, forfeits }) {
  if (!move) {
    const lines = forfeits.map(
      ({ by, kind, detail }) => `${forfeitName(kind)} · ${named(by)}${detail && `: ${detail}`}`,
    );
    return lines.join(" ") || t("The start", "开局");
  }
  const name = named(seats[move.seat].name);
  const label = steps.label(count - 1).trim();
  const mistake = steps.mistake?.(count - 1);
  const played = t(`Move ${count}, ${name}: ${label}`, `第 ${count} 步，${name}：${label}`);
  return mistake ? `${played} ${mistake.sign} ${mistake.text}` : played;
}

/**
 * @param {Steps} steps
 * @param {Step} step
 * @param {string} summary
 * @param {() => void} onclick
 */
function moveButton(steps, { count, move }, summary, onclick) {
  if (!move) return html("button", { class: "loss", title: summary, onclick }, t("Forfeit", "判负"));
  const mistake = steps.mistake?.(count - 1);
  const sign = mistake && html("b", { class: "chip loss" }, mistake.sign);
  return html(
    "button",
    { class: `seat${move.seat}`, title: summary, "aria-label": summary, onclick },
    html("small", {}, count),
    html("span", {}, steps.label(count - 1)),
    sign,
  );
}

/**
 * @param {Game} game
 * @param {Replay} replay
 * @param {number} opening The step to show first.
 */
export function player(game, replay, opening) {
  const steps = drawing.steps(
    replay,
    game.seats.map(({ name }) => name),
    game.places,
  );
  const all = timeline(replay);
  const last = all.length - 1;
  let step = 0;
  let timer = 0;

  const stage = html("div", { id: "stage" });
  const detail = html("section", { id: "step", class: "card" });
  const counter = html("span", { id: "counter", class: "quiet" });
  const slider = html("input", {
    type: "range",
    max: last,
    "aria-label": t("Step", "步数"),
    oninput: (event) => jump(event.target.valueAsNumber),
  });
  const summaryAt = (/** @type {number} */ at) => stepSummary(game, steps, all[at]);
  const summary = html("p", { id: "step-summary" });
  const moves = range(last, 1).map((at) => moveButton(steps, all[at], summaryAt(at), () => jump(at)));
  const moveList = html("div", { class: "moves" }, moves);
  const control = (
    /** @type {keyof ICONS} */ id,
    /** @type {string} */ title,
    /** @type {() => void} */ onclick,
  ) => html("button", { id, title, "aria-label": title, onclick }, icon(id));
  const keys = {
    Home: () => jump(0),
    ArrowLeft: () => jump(step - 1),
    ArrowRight: () => jump(step + 1),
    End: () => jump(last),
    p: () => autoplay(!timer),
  };
  const play = control("play", t("Play or pause", "播放或暂停"), keys.p);

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.max(0, Math.min(wanted, last));
    fill(stage, steps.draw(all[step].count));
    fill(detail, stepDetail(game, steps, all[step]));
    slider.valueAsNumber = step;
    counter.textContent = `${step} / ${last}`;
    moves.forEach((button, i) => button.setAttribute("aria-current", String(i + 1 === step)));
    summary.textContent = summaryAt(step);
    announce(summaryAt(step));
    // The list is in the page only after the first call.
    requestAnimationFrame(
      () => (moveList.scrollTop = (moves[step - 1]?.offsetTop ?? 0) - moveList.clientHeight / 2),
    );
    history.replaceState(history.state, "", gameAddress(game) + (step ? `/${step}` : ""));
  }

  /** @param {number} wanted */
  function jump(wanted) {
    autoplay(false);
    show(wanted);
  }

  /** @param {boolean} on */
  function autoplay(on) {
    clearInterval(timer);
    const advance = () => (step + 1 < last ? show(step + 1) : jump(last));
    timer = on ? setInterval(() => (stage.isConnected ? advance() : autoplay(false)), STEP_MS) : 0;
    fill(play, icon(on ? "pause" : "play"));
    if (on) show(step === last ? 0 : step + 1);
  }

  show(opening);
  const controls = html(
    "div",
    { class: "controls" },
    summary,
    control("start", t("Start", "开局"), keys.Home),
    control("back", t("Back", "上一步"), keys.ArrowLeft),
    play,
    control("forward", t("Forward", "下一步"), keys.ArrowRight),
    control("end", t("End", "终局"), keys.End),
    html("div", {}, slider, counter),
  );
  const help = t(
    "Keys: ← and → step, Home and End jump, P plays.",
    "按键：← → 单步，Home、End 跳到两端，P 播放。",
  );
  const list = card(t("Moves", "着法"), moveList, html("p", { class: "quiet keys" }, help));
  return { stage, controls, panels: html("div", { class: "panels" }, list, detail), keys };
}
