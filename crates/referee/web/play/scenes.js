// Playing a game that has no drawing of its own: the person's view or request, their choices, and a field for any other reply.

import { html } from "#web/shared/dom.js";
import { PERSON, forfeitName, t } from "#web/shared/language.js";
import { drawPicture, gridOf, seatPiece } from "#web/shared/picture.js";

/** @import { Desk, GameView } from "#web/play/server.js" */
/** @import { MatchState, SceneTable } from "#web/shared/types.d.ts" */

/** Past this many, a choice is typed. */
const MOST_BUTTONS = 200;

/** What has been typed for this request. It outlasts a refusal and a change of language. */
let draft = { turn: "", text: "" };

/**
 * The choices that have a cell of the grid to themselves.
 * @param {SceneTable} table
 * @returns {Map<string, string>} By "column,row".
 */
function clickableChoices({ picture, choices }) {
  const rows = gridOf(picture)?.grid.map((row) => [...row]) ?? [];
  /** @type {Map<string, Set<string>>} */
  const byCell = new Map();
  for (const { text, cells } of choices) {
    for (const [x, y] of cells.filter(([x, y]) => x < rows[y]?.length))
      byCell.set(`${x},${y}`, (byCell.get(`${x},${y}`) ?? new Set()).add(text));
  }
  return new Map([...byCell].flatMap(([cell, [text, other]]) => (other === undefined ? [[cell, text]] : [])));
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
 * @param {Pick<Desk, "move">} desk
 * @returns {GameView}
 */
export function scenesView({ id, number, moves, thinking, result }, table, { move }) {
  const { picture, request, choices, lines } = table;
  const isAsked = request !== null && !thinking;
  const turn = `${id} ${number} ${moves}`;
  if (isAsked && draft.turn !== turn) draft = { turn, text: "" };

  const clickable = isAsked ? clickableChoices(table) : new Map();
  const choiceAt = (/** @type {number} */ x, /** @type {number} */ y) => {
    const text = clickable.get(`${x},${y}`);
    return text === undefined ? undefined : { text, choose: () => move(text) };
  };
  const onGrid = new Set(clickable.values());
  const listed = isAsked ? choices.filter(({ text }) => !onGrid.has(text)) : [];
  const buttons = listed
    .slice(0, MOST_BUTTONS)
    .map(({ text }) => html("button", { onclick: () => move(text) }, text));
  const unlisted = listed.length - buttons.length;
  const shown = picture ?? request;
  const prompt =
    choices.length === 0
      ? t("Your move. Type it as a bot would write it.", "轮到你了。请按程序的输出格式输入着法。")
      : onGrid.size > 0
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
