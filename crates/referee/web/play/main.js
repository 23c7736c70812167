// The entry of the page for playing: it draws the referee's state, and sends the person's choices back.

import { gameView } from "#web/play/games.js";
import { drawMenu } from "#web/play/menu.js";
import { ignoringPresses, isBusy } from "#web/play/presses.js";
import { drawScore, earlierForfeits, ending, recording } from "#web/play/score.js";
import { ask } from "#web/play/server.js";
import { announce, byId, classes, dispatchKey, fill, html, keepingFocus } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";
import { drawMasthead } from "#web/shared/masthead.js";
import { recall, remember } from "#web/shared/storage.js";

/** @import { Desk, GameView } from "#web/play/server.js" */
/** @import { Hint, MatchState, PlayState } from "#web/shared/types.d.ts" */

/** A bot that answers sooner than this is not shown as thinking. */
const THINKING_MS = 80;

/** @type {PlayState | undefined} */
let state;
/** @type {Hint | null} */
let hint = null;
/** @type {Record<string, () => unknown>} */
let keys = {};
/** @type {string | undefined} The id of the control that was in use, until the focus has a new place. */
let lostFocus;
/** @type {string | undefined} Of the game that is drawn. */
let phase;
let hinting = Boolean(recall("hint"));
let choosing = false;
let problem = "";

/** Differs between any two screens on which a press has different meanings. */
function screen() {
  const match = state?.match;
  return state && [choosing, match?.id, match?.number, match?.result, phase].join();
}

/** The next drawing takes this away. */
function showBuilding() {
  const notice = html("p", { id: "building", class: "notice", role: "status" }, t("Building…", "正在编译…"));
  document.activeElement?.closest("main .bar, #news")?.after(notice);
  if (!notice.isConnected) byId("main").prepend(notice);
}

/** Brings the state to where the person is asked, or the game is over. */
async function letBotsMove() {
  if (!state?.match?.thinking) return;
  const timer = setTimeout(draw, THINKING_MS);
  state = await ask("think", {}).finally(() => clearTimeout(timer));
}

/**
 * @param {string} action
 * @param {object} [body] It changes the match, unless another tab has done so since this state.
 */
function send(action, body) {
  const before = screen();
  return ignoringPresses(async () => {
    try {
      const timer = action === "start" ? setTimeout(showBuilding, THINKING_MS) : undefined;
      state = await ask(action, body && { ...body, at: state?.at }).finally(() => clearTimeout(timer));
      [choosing, hint] = [false, null];
      await letBotsMove();
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      state = await ask("state").catch(() => state);
      await letBotsMove().catch(() => {});
      problem = reason;
    }
    hint = hinting && state?.match && !state.match.result ? await ask("hint").catch(() => null) : null;
    draw();
    return before !== undefined && before !== screen();
  });
}

/** @type {Omit<Desk, "hint">} */
const desk = {
  move: (text) => send("move", { text }),
  redraw: draw,
  explain(text) {
    problem = text;
    draw();
  },
  toggleHint() {
    hinting = !hinting;
    remember("hint", hinting);
    send("state");
  },
};

/** @param {boolean} open */
function showMenu(open) {
  choosing = open;
  return ignoringPresses(async () => (draw(), true));
}

/**
 * @param {MatchState} match
 * @param {GameView} view
 * @param {PlayState} shown
 */
function drawMatch(match, view, { menu }) {
  keys = view.keys;
  const onward = html(
    "button",
    {
      id: "next",
      class: "primary",
      onclick: () => (match.outcome ? send("start", menu.choice) : send("next", {})),
    },
    match.outcome ? t("Play again", "再来一场") : t("Next game", "下一局"),
  );
  const thinking = match.thinking && t("The computer is thinking…", "电脑正在思考…");
  const status = html("p", { id: "status", class: problem && "refusal" }, problem || thinking || view.status);
  const change = menu.title ? t("New match", "新的比赛") : t("Change game or level", "更换游戏或难度");
  return [
    html(
      "div",
      { class: classes(!match.result && "pinned") },
      drawScore(match, menu.players),
      html("div", { id: "news" }, ending(match, menu.players), status, match.result && onward),
    ),
    html("section", { class: "card table" }, view.content),
    earlierForfeits(match),
    recording(match),
    html("div", { class: "tools" }, html("button", { id: "menu", onclick: () => showMenu(true) }, change)),
  ];
}

/**
 * When the control in use is gone, the keyboard goes to whatever is wanted next.
 * @param {boolean} scrollToIt
 */
function restoreFocus(scrollToIt) {
  if (lostFocus !== undefined && document.activeElement === document.body) {
    const next = "#next, #begin, .pad [tabindex='0'], #row-5, .grid button, .choices button, #reply";
    const wanted = (lostFocus && document.getElementById(lostFocus)) || document.querySelector(next);
    if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: !scrollToIt });
  }
  lostFocus = undefined;
}

function draw() {
  const match = choosing ? null : state?.match;
  const title = state?.menu.title ?? t("Play the computer", "人机对战");
  const view = match && gameView(match, { ...desk, hint });
  phase = view?.phase;
  const subtitle = view ? (view.title ?? "") : t("Choose a match", "选择比赛");
  document.title = `${title} · referee`;
  keys = {};
  if (byId("main").contains(document.activeElement)) lostFocus = document.activeElement?.id;
  keepingFocus(() => {
    drawMasthead({ title, subtitle }, draw);
    if (state && match && view) return fill(byId("main"), drawMatch(match, view, state));
    const back = state?.match ? () => showMenu(false) : null;
    const menu =
      state &&
      drawMenu(
        state.menu,
        { start: (choice) => send("start", choice), back, redraw: draw },
        Boolean(state.match && !state.match.outcome),
      );
    return fill(byId("main"), problem && html("p", { class: "notice", role: "alert" }, problem), menu);
  });
  if (!match?.thinking) restoreFocus(Boolean(match?.result));
  announce(document.getElementById("news")?.innerText ?? "");
  problem = "";
}

addEventListener("keydown", (event) => isBusy() || dispatchKey(event, keys));
send("state");
