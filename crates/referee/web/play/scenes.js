// Playing a game that has no drawing of its own: the person's view or request, their choices, and a field for any other reply.

import { html } from "#web/shared/dom.js";
import { PERSON, forfeitName, t } from "#web/shared/language.js";
import { drawPicture, gridOf, seatPiece } from "#web/shared/picture.js";

/** @import { Desk, GameView } from "#web/play/server.js" */
/** @import { ListedChoice, MatchState, SceneTable } from "#web/shared/types.d.ts" */

/** Past this many, a choice is typed. */
const MOST_BUTTONS = 200;

/** What has been typed for this request, and the cell that is picked. Both outlast a refusal and a change of language. */
let draft = { turn: "", text: "", picked: "" };

/**
 * The choices that have a cell of the grid to themselves.
 * @param {SceneTable} table
 * @returns {Map<string, ListedChoice>} By "column,row".
 */
function clickableChoices({ picture, choices }) {
  const rows = gridOf(picture)?.grid.map((row) => [...row]) ?? [];
  /** @type {Map<string, Set<ListedChoice>>} */
  const byCell = new Map();
  for (const choice of choices) {
    for (const [x, y] of choice.cells.filter(([x, y]) => x < rows[y]?.length))
      byCell.set(`${x},${y}`, (byCell.get(`${x},${y}`) ?? new Set()).add(choice));
  }
  return new Map([...byCell].flatMap(([cell, [only, other]]) => (other === undefined ? [[cell, only]] : [])));
}

/** @param {SceneTable} table */
function drawSeats({ names, picture, scores, forfeits }) {
  const seat = (/** @type {string} */ name, /** @type {number} */ i) => {
    const forfeit = forfeits[i];
    return html(
      "span",
      {},
      seatPiece(picture, i),
      name === PERSON ? html("b", {}, t("You", "你")) : html("bdi", {}, name),
      names.length > 2 && t(`(seat ${i})`, `（${i} 号位）`),
      scores[i] && html("b", {}, scores[i]),
      forfeit && html("span", { class: "chip loss" }, forfeitName(forfeit)),
    );
  };
  return html("p", { id: "seats", class: "legend" }, names.map(seat));
}

/**
 * @param {number} lines
 * @param {(text: string) => void} move
 */
function replyForm(lines, move) {
  const label = t("Type a reply", "输入着法");
  const send = html("button", { id: "send" }, t("Send", "发送"));
  /** @param {KeyboardEvent} event Enter sends a reply that has its lines, and Shift with Enter adds one. */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || draft.text.split("\n").length < lines)
      return;
    event.preventDefault();
    send.click();
  }
  const field = html(
    "textarea",
    {
      id: "reply",
      rows: Math.min(lines, 8),
      placeholder: label,
      "aria-label": label,
      autocapitalize: "off",
      spellcheck: "false",
      oninput: (event) => (draft.text = event.target.value),
      onkeydown,
    },
    draft.text,
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (draft.text.trim()) move(draft.text.trim());
  }
  return html("form", { class: "reply", onsubmit }, field, send);
}

/**
 * @param {MatchState} match
 * @param {SceneTable} table
 * @param {Pick<Desk, "move" | "redraw">} desk
 * @returns {GameView}
 */
export function scenesView({ id, number, moves, thinking, result }, table, { move, redraw }) {
  const { picture, request, choices, lines } = table;
  const isAsked = request !== null && !thinking;
  const turn = `${id} ${number} ${moves}`;
  if (isAsked && draft.turn !== turn) draft = { turn, text: "", picked: "" };

  // A choice with a `from` on the grid is offered once that cell is picked.
  const rows = gridOf(picture)?.grid.map((row) => [...row]) ?? [];
  const sourceOf = (/** @type {ListedChoice} */ { from }) =>
    from && from[0] < rows[from[1]]?.length ? String(from) : "";
  const sources = new Set(isAsked ? choices.map(sourceOf).filter(Boolean) : []);
  const offered = isAsked ? choices.filter((choice) => ["", draft.picked].includes(sourceOf(choice))) : [];
  const clickable = clickableChoices({ ...table, choices: offered });
  /** @type {import("#web/shared/grid.js").ChoiceAt} */
  const choiceAt = (x, y) => {
    const cell = `${x},${y}`;
    const choice = clickable.get(cell);
    if (choice) return { text: choice.label ?? choice.text, choose: () => move(choice.text) };
    if (!sources.has(cell)) return undefined;
    const isPicked = cell === draft.picked;
    function choose() {
      draft.picked = isPicked ? "" : cell;
      redraw();
    }
    const names = choices.filter((it) => sourceOf(it) === cell).map((it) => it.label ?? it.text);
    return { text: names.join(", "), choose, role: isPicked ? "picked" : "source" };
  };
  const onGrid = new Set(clickable.values());
  const listed = offered.filter((choice) => !onGrid.has(choice));
  const buttons = listed
    .slice(0, MOST_BUTTONS)
    .map(({ text, label }) => html("button", { onclick: () => move(text) }, label ?? text));
  const unlisted = listed.length - buttons.length;
  const shown = picture ?? request;
  const prompt =
    choices.length === 0
      ? t("Your move. Type it as a bot would write it.", "轮到你了。请按程序的输出格式输入着法。")
      : onGrid.size + sources.size > 0
        ? t("Your move. Choose a cell with a dot.", "轮到你了。请选择带圆点的格子。")
        : t("Your move.", "轮到你了。");
  return {
    status: isAsked ? prompt : "",
    content: [
      shown !== null && drawPicture(shown, choiceAt),
      buttons.length > 0 && html("div", { class: "tools choices" }, buttons),
      unlisted > 0 &&
        html(
          "p",
          { class: "quiet" },
          t(`${unlisted} more can be typed.`, `另有 ${unlisted} 种着法可直接输入。`),
        ),
      drawSeats(table),
      !result && replyForm(lines, move),
    ],
    keys: {},
  };
}
