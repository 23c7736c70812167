// Choosing the game, the level and who moves first.

import { ignoringPresses } from "#web/play/presses.js";
import { html, range } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";

/** @import { Choice, Level, Menu } from "#web/play/server.js" */

/** @type {{game: string, level: Level, first: string, seat?: number | null, size: number, planes: number} | undefined} */
let form;
/** Whether the person has been asked if they mean to discard their match. */
let hasAsked = false;

/**
 * @param {Level} level
 * @param {boolean} planes
 * @returns {string[]} Its name, and how the computer plays at it.
 */
function describe(level, planes) {
  return {
    easy: [
      t("Easy", "简单"),
      planes
        ? t("7×7. The computer's plane points up.", "7×7，电脑的机头朝上。")
        : t("Takes the largest number.", "总取最大的数。"),
    ],
    medium: [
      t("Medium", "中等"),
      planes ? t("7×7, any heading.", "7×7，朝向任意。") : t("Only wins and blocks.", "只会取胜和拦截。"),
    ],
    hard: [
      t("Hard", "困难"),
      planes
        ? t("11×11, two planes.", "11×11，两架飞机。")
        : t("Follows rules that never lose.", "按定式行棋，从不输。"),
    ],
    expert: [
      t("Expert", "专家"),
      planes
        ? t("Looks ahead, on any board.", "提前推演，棋盘任选。")
        : t("Never loses, and sets traps.", "从不输，还会设陷阱。"),
    ],
    master: [
      t("Master", "大师"),
      planes
        ? t("Also hides well, on any board.", "还善于隐藏，棋盘任选。")
        : t("The same: no play is better.", "同上，已是最优。"),
    ],
  }[level];
}

/**
 * @param {Menu} menu
 * @param {{start: (choice: Choice) => void, back: (() => void) | null, redraw: () => void}} actions
 * @param {boolean} isInMatch Whether starting a match discards an unfinished one.
 */
export function drawMenu({ choice, against, levels, title, players }, { start, back, redraw }, isInMatch) {
  hasAsked &&= isInMatch;
  const [game, size = 7, planes = 1] = choice.game.split(/[-x]/);
  const chosen = (form ??= { ...choice, game, size: Number(size), planes: Number(planes) });
  const isPlanes = chosen.game === "planes";
  const fixedBoard = against ? null : levels.find(({ level }) => level === chosen.level)?.board;
  const mostPlanes = Math.max(1, Math.min(8, Math.floor(chosen.size ** 2 / 32)));
  if (players > 2) chosen.seat ??= chosen.first === "me" ? 0 : players - 1;
  if (players === 2 && typeof chosen.seat === "number")
    Object.assign(chosen, { first: chosen.seat ? "computer" : "me", seat: null });
  chosen.planes = Math.min(chosen.planes, mostPlanes);

  /** @param {object} changes */
  function change(changes) {
    Object.assign(chosen, changes);
    redraw();
  }

  /**
   * @param {"game" | "level" | "first"} name
   * @param {string} legend
   * @param {string[][]} options Each a value, a title, and perhaps a description and a bot's name.
   */
  function group(name, legend, options) {
    const option = (/** @type {string[]} */ [value, title, about, bot]) =>
      html(
        "label",
        { class: "option" },
        html("input", {
          id: `${name}-${value}`,
          type: "radio",
          name,
          checked: chosen[name] === value,
          onchange: () => change({ [name]: value }),
        }),
        html(
          "span",
          {},
          html("b", {}, title),
          about && html("span", { class: "quiet" }, about),
          bot && html("code", {}, bot),
        ),
      );
    return html(
      "fieldset",
      {},
      html("legend", {}, legend),
      html("div", { class: "options" }, options.map(option)),
    );
  }

  /**
   * @param {"size" | "planes" | "seat"} name
   * @param {number[]} values
   * @param {(value: number) => string} label
   */
  function select(name, values, label) {
    const options = values.map((value) =>
      html("option", { value, selected: value === chosen[name] }, label(value)),
    );
    const about = {
      size: t("Size", "大小"),
      planes: t("Planes", "飞机数"),
      seat: t("Your seat", "你的座位"),
    }[name];
    return html(
      "select",
      { id: name, "aria-label": about, onchange: (event) => change({ [name]: Number(event.target.value) }) },
      options,
    );
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    hasAsked = isInMatch && !hasAsked;
    if (hasAsked) return ignoringPresses(async () => (redraw(), true));
    const board = fixedBoard ?? chosen;
    start({
      game: isPlanes ? `planes-${board.size}x${board.planes}` : chosen.game,
      level: chosen.level,
      first: chosen.first,
      seat: chosen.seat,
    });
  }

  const boardChooser = html(
    "fieldset",
    {},
    html("legend", {}, t("Board", "棋盘")),
    html(
      "div",
      { class: "bar" },
      select("size", range(22, 5), (n) => `${n}×${n}`),
      select("planes", range(mostPlanes, 1), (n) => counted(n, "plane", "架飞机")),
    ),
  );
  return html(
    "form",
    { class: "card menu", onsubmit },
    !title &&
      group("game", t("Game", "游戏"), [
        [
          "planes",
          t("Planes", "炸飞机"),
          t(
            "Hide your planes, then find the heads of the computer's before it finds yours.",
            "藏好自己的飞机，抢先找出电脑的所有机头。",
          ),
        ],
        [
          "pick15",
          t("Pick-15", "凑十五"),
          t(
            "Take numbers from 1 to 9 in turn. Three that sum to 15 win.",
            "轮流从 1 到 9 中取数，先凑出三数之和为 15 者胜。",
          ),
        ],
      ]),
    against && html("p", {}, t("You play against ", "你的对手是 "), html("b", {}, html("bdi", {}, against))),
    against === null &&
      group(
        "level",
        t("Level", "难度"),
        levels.map((row) => [
          row.level,
          ...describe(row.level, isPlanes),
          isPlanes ? row.planes : row.pick15,
        ]),
      ),
    isPlanes && !fixedBoard && boardChooser,
    players > 2 &&
      html(
        "div",
        {},
        select("seat", range(players), (seat) => t(`Your seat: ${seat}`, `你的座位：${seat} 号`)),
      ),
    players === 2 &&
      group("first", t("First move", "先手"), [
        ["computer", t("The computer", "电脑")],
        ["me", t("Me", "我")],
        ["alternate", t("In turns", "轮流")],
      ]),
    hasAsked &&
      html(
        "p",
        { class: "notice", role: "alert" },
        t("Your match is not finished. Discard it?", "当前比赛尚未结束，要放弃吗？"),
      ),
    html(
      "div",
      { class: "bar" },
      html(
        "button",
        { id: "begin", class: "primary" },
        hasAsked ? t("Discard it and start", "放弃并开始新比赛") : t("Start the match", "开始比赛"),
      ),
      back &&
        html(
          "button",
          { id: "resume", type: "button", onclick: () => ((hasAsked = false), back()) },
          t("Back to my match", "返回当前比赛"),
        ),
    ),
  );
}
