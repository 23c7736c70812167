// Choosing the game, the level and who moves first.

import { MENUS } from "#web/play/games.js";
import { ignoringPresses } from "#web/play/presses.js";
import { html, range } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { Level, Menu, MenuChoice, MenuGame } from "#web/shared/types.d.ts" */

/**
 * The words for one game of the menu.
 * @typedef {object} GameMenu
 * @property {() => string} title
 * @property {() => string} about
 * @property {() => Record<Level, string>} levels How the computer plays at each.
 * @property {() => {id: string, about: string, label: (value: number) => string}[]} numbers Those of a variant.
 */

/** @type {MenuChoice & {variants: Record<string, string>} | undefined} Here `game` has no variant. */
let form;
/** Whether the person has been asked if they mean to discard their match. */
let hasAsked = false;

/** @param {Level} level */
function levelName(level) {
  return {
    easy: t("Easy", "简单"),
    medium: t("Medium", "中等"),
    hard: t("Hard", "困难"),
    expert: t("Expert", "专家"),
    master: t("Master", "大师"),
  }[level];
}

/**
 * @param {{id: string, about: string, label: (value: number) => string}} field
 * @param {number[]} values
 * @param {number | null} chosen
 * @param {(value: number) => void} choose
 */
function select({ id, about, label }, values, chosen, choose) {
  return html(
    "select",
    { id, "aria-label": about, onchange: (event) => choose(Number(event.target.value)) },
    values.map((value) => html("option", { value, selected: value === chosen }, label(value))),
  );
}

/**
 * A list for each number of a variant. The second offers only what goes with the first.
 * @param {MenuGame} game
 * @param {string} chosen
 * @param {(variant: string) => void} choose
 */
function variantChooser({ name, variants }, chosen, choose) {
  const { numbers } = variants.find((variant) => variant.name === chosen) ?? variants[0];
  const lists = MENUS[name].numbers().map((field, i) => {
    const offered = variants.filter((variant) => i === 0 || variant.numbers[0] === numbers[0]);
    const values = [...new Set(offered.map((variant) => variant.numbers[i]))];
    return select(field, values, numbers[i], (value) => {
      const fitting = offered.filter((variant) => variant.numbers[i] === value);
      choose((fitting.findLast((variant) => variant.numbers[1] <= numbers[1]) ?? fitting[0]).name);
    });
  });
  const legend = html("legend", {}, t("Board", "棋盘"));
  return lists.length > 0 && html("fieldset", {}, legend, html("div", { class: "bar" }, lists));
}

/**
 * @param {Menu} menu
 * @param {{start: (choice: MenuChoice) => void, back: (() => void) | null, redraw: () => void}} actions
 * @param {boolean} isInMatch Whether starting a match discards an unfinished one.
 */
export function drawMenu({ choice, against, games, players }, { start, back, redraw }, isInMatch) {
  hasAsked &&= isInMatch;
  const last = games.find(({ variants }) => variants.some(({ name }) => name === choice.game))?.name ?? "";
  const chosen = (form ??= { ...choice, game: last, variants: { [last]: choice.game } });
  const game = games.find(({ name }) => name === chosen.game);
  const fixedVariant = against ? null : game?.levels.find(({ level }) => level === chosen.level)?.variant;
  const variant = fixedVariant ?? chosen.variants[chosen.game] ?? game?.usual;
  if (players > 2) chosen.seat ??= chosen.first === "me" ? 0 : players - 1;
  if (players === 2 && chosen.seat !== null)
    Object.assign(chosen, { first: chosen.seat ? "computer" : "me", seat: null });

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

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    hasAsked = isInMatch && !hasAsked;
    if (hasAsked) return ignoringPresses(async () => (redraw(), true));
    start({ game: variant, level: chosen.level, first: chosen.first, seat: chosen.seat });
  }

  const seatField = {
    id: "seat",
    about: t("Your seat", "你的座位"),
    label: (/** @type {number} */ seat) => t(`Your seat: ${seat}`, `你的座位：${seat} 号`),
  };
  return html(
    "form",
    { class: "card menu", onsubmit },
    game &&
      group(
        "game",
        t("Game", "游戏"),
        games.map(({ name }) => [name, MENUS[name].title(), MENUS[name].about()]),
      ),
    against && html("p", {}, t("You play against ", "你的对手是 "), html("b", {}, html("bdi", {}, against))),
    game &&
      against === null &&
      group(
        "level",
        t("Level", "难度"),
        game.levels.map(({ level, bot }) => [level, levelName(level), MENUS[game.name].levels()[level], bot]),
      ),
    game &&
      !fixedVariant &&
      variantChooser(game, variant, (name) =>
        change({ variants: { ...chosen.variants, [game.name]: name } }),
      ),
    players > 2 &&
      html(
        "div",
        {},
        select(seatField, range(players), chosen.seat, (seat) => change({ seat })),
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
