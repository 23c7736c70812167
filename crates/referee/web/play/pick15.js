// Playing pick-15, on the row of numbers or on the magic square.

import { html, range } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { drawNumbers, drawSquare, pick15Title } from "#web/shared/numbers.js";

/**
 * @param {import("#web/shared/types.d.ts").MatchState} match
 * @param {import("#web/shared/types.d.ts").Pick15Table} position
 * @param {import("#web/play/server.js").Desk} desk
 * @returns {import("#web/play/server.js").GameView}
 */
export function pick15View({ seat, result }, position, { hint, toggleHint, move, explain }) {
  const names = [t("You", "你"), t("Computer", "电脑")];
  const { taken, free } = position;
  if (seat === 1) names.reverse();
  if (result) {
    const table = { ...position, names };
    return {
      title: pick15Title(),
      status: "",
      content: html("div", { class: "pick15" }, drawNumbers(table), drawSquare(table)),
      keys: {},
    };
  }

  /** @param {number} number */
  function take(number) {
    if (free.includes(number)) move(String(number));
    else explain(t(`${number} is taken. Choose another number.`, `${number} 已被取走，请换一个数。`));
  }
  const table = { ...position, names, take, values: hint?.values };
  const news = taken.length > 0 ? t(`The computer took ${taken.at(-1)}. `, `电脑取了 ${taken.at(-1)}。`) : "";
  return {
    title: pick15Title(),
    status: news + t("Take a number: three that sum to 15 win.", "请取一个数：三数之和为 15 即胜。"),
    content: [
      html("div", { class: "pick15" }, drawNumbers(table), hint && drawSquare(table)),
      html(
        "div",
        { class: "tools" },
        html(
          "button",
          { id: "hint", "aria-pressed": String(Boolean(hint)), onclick: toggleHint },
          t("Hint", "提示"),
        ),
      ),
      hint &&
        html(
          "p",
          { class: "quiet" },
          t(
            "Under each number is where it leads if both sides play their best.",
            "数字下方为双方都不失误时的结果。",
          ),
        ),
      html("p", { class: "quiet keys" }, t("Keys 1 to 9 take a number. H hint.", "按 1 至 9 取数，H 提示。")),
    ],
    keys: { h: toggleHint, ...Object.fromEntries(range(9, 1).map((number) => [number, () => take(number)])) },
  };
}

/** @type {import("#web/play/menu.js").GameMenu} */
export const pick15Menu = {
  title: pick15Title,
  about: () =>
    t(
      "Take numbers from 1 to 9 in turn. Three that sum to 15 win.",
      "轮流从 1 到 9 中取数，先凑出三数之和为 15 者胜。",
    ),
  levels: () => ({
    easy: t("Takes the largest number.", "总取最大的数。"),
    medium: t("Only wins and blocks.", "只会取胜和拦截。"),
    hard: t("Follows rules that never lose.", "按定式行棋，从不输。"),
    expert: t("Never loses, and sets traps.", "从不输，还会设陷阱。"),
    master: t("The same: no play is better.", "同上，已是最优。"),
  }),
  numbers: () => [],
};
