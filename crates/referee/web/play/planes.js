// The plane game's three phases: placing, shooting, and looking back.

import { drawPad } from "#web/play/pad.js";
import { ask } from "#web/play/server.js";
import { Sketch } from "#web/play/sketch.js";
import { html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";
import { formatPlanes, planesTitle } from "#web/shared/planes.js";
import { answerWord, cellName, drawSky, skyLegend } from "#web/shared/sky.js";
import { recall, remember } from "#web/shared/storage.js";

/** @import { Desk, GameView } from "#web/play/server.js" */
/** @import { Child } from "#web/shared/dom.js" */
/** @import { Cell } from "#web/shared/planes.js" */
/** @import { FiredShot, MatchState, PlacedPlane, PlaneBoard, PlanesTable } from "#web/shared/types.d.ts" */

/** @type {{game: string, layout: Sketch, guesses: Sketch, pencilling: boolean} | undefined} */
let drawings;

/**
 * @param {string} title
 * @param {string} aside
 * @param {Child[]} children
 */
function figure(title, aside, ...children) {
  return html(
    "figure",
    {},
    html("figcaption", {}, title, html("span", { class: "quiet" }, aside)),
    ...children,
  );
}

/**
 * @param {string} id
 * @param {string} title
 * @param {() => unknown} onclick
 * @param {import("#web/shared/dom.js").Attributes} [more]
 */
function tool(id, title, onclick, more) {
  return html("button", { id, onclick, ...more }, title);
}

/**
 * @param {string} label
 * @param {PlaneBoard} board
 * @param {PlacedPlane[]} planes
 * @param {FiredShot[]} shots
 */
function stillSky(label, board, planes, shots) {
  return figure(
    label,
    counted(shots.length, "shot", "次射击"),
    drawSky({ board, label, planes, shots, ringLast: true }),
  );
}

/** @param {Sketch} sketch */
function movedNote({ moved }) {
  if (!moved) return "";
  const [from, to] = [moved.from, moved.to].map(cellName);
  return t(`It does not fit at ${from}, so its head is at ${to}. `, `${from} 处放不下，机头已移到 ${to}。`);
}

/**
 * @param {Sketch} sketch
 * @param {Desk} desk
 * @returns {GameView}
 */
function placing(sketch, { move, explain, redraw }) {
  const label = t("Your planes", "你的飞机");
  const { element, turn } = drawPad({ label, sketch, shoot: null, redraw });
  const placed = sketch.planes.length;
  const wanted = sketch.board.planes;
  const overlap = sketch.planes.some((plane) => sketch.clashes(plane));
  const prompt = overlap
    ? t("Planes may touch, but not overlap. Move or turn one.", "飞机可以相邻，但不能重叠。请移动或旋转。")
    : placed < wanted && t("Choose the cell for a plane's head.", "请选择机头所在的格子。");
  const shuffle = () =>
    ask("random").then(
      (planes) => (sketch.set(planes), redraw()),
      (error) => explain(error.message),
    );
  const ready = () => (prompt ? explain(prompt) : move(formatPlanes(sketch.planes)));
  const tools = html(
    "div",
    { class: "tools" },
    tool("turn", t("Turn ↻", "旋转 ↻"), turn),
    tool("random", t("Random", "随机"), shuffle),
    tool("ready", t("Ready", "就绪"), ready, { class: "primary", disabled: Boolean(prompt) }),
  );
  const help = t(
    "Arrows and Enter place. R or a right click turns. Choose a head to lift its plane.",
    "方向键与回车放置，R 或右键旋转，点击机头可拿起飞机。",
  );
  return {
    status: movedNote(sketch) + (prompt || t("Happy with it? Press Ready.", "摆好了就点“就绪”。")),
    content: [
      html("div", { class: "skies" }, figure(label, `${placed} / ${wanted}`, element, tools)),
      html("p", { class: "quiet keys" }, help),
    ],
    keys: { r: turn },
  };
}

/**
 * @param {PlanesTable} skies
 * @param {NonNullable<typeof drawings>} drawn
 * @param {Desk} desk
 * @returns {GameView}
 */
function shooting(
  { board, points_up, my_planes, my_shots, their_shots, targets },
  drawn,
  { hint, toggleHint, move, explain, redraw },
) {
  const { guesses, pencilling } = drawn;
  /** @param {Cell} cell */
  function shoot(cell) {
    if (targets.some(([x, y]) => x === cell.x && y === cell.y)) move(`${cell.x} ${cell.y}`);
    else
      explain(
        t(
          `You have shot at ${cellName(cell)} already. Choose another cell.`,
          `${cellName(cell)} 已经打过了，请换一格。`,
        ),
      );
  }
  const label = t("The computer's board", "电脑的棋盘");
  const { element, turn } = drawPad({
    label,
    sketch: guesses,
    style: "pencil",
    shoot: pencilling ? null : shoot,
    shots: my_shots,
    chances: hint?.chances,
    redraw,
  });
  function pencil() {
    drawn.pencilling = !pencilling;
    remember("pencil", drawn.pencilling && drawn.game);
    redraw();
  }
  const tools = html(
    "div",
    { class: "tools" },
    tool("hint", t("Hint", "提示"), toggleHint, { "aria-pressed": String(Boolean(hint)) }),
    tool("pencil", t("Pencil", "铅笔"), pencil, { "aria-pressed": String(pencilling) }),
    pencilling && tool("turn", t("Turn ↻", "旋转 ↻"), turn),
    guesses.planes.length > 0 && tool("erase", t("Erase", "擦除"), () => (guesses.set([]), redraw())),
  );
  const down = t(", a plane is down", "，击落一架");
  const told = (/** @type {string} */ who, /** @type {FiredShot | undefined} */ shot) =>
    shot
      ? `${who}${cellName(shot)} ${answerWord(shot.answer)}${shot.answer === 2 ? down : ""}${t(". ", "。")}`
      : "";
  const news =
    told(t("You: ", "你："), my_shots.at(-1)) + told(t("Computer: ", "电脑："), their_shots.at(-1));
  const left = board.planes - my_shots.filter(({ answer }) => answer === 2).length;
  const aside = points_up
    ? t("its plane points up ↑", "机头朝上 ↑")
    : t(`${counted(left, "head", "")} to find`, `还剩 ${left} 个机头`);
  const note =
    hint &&
    html(
      "p",
      { class: "quiet" },
      t("Each figure is the chance that the cell is a head.", "数字为该格是机头的概率。"),
    );
  const help = t(
    "Arrows aim and Enter shoots. H hint, P pencil, R turn.",
    "方向键瞄准，回车射击。H 提示，P 铅笔，R 旋转。",
  );
  return {
    status: pencilling
      ? movedNote(guesses) +
        t("Pencil in a guess. Put the pencil down to shoot.", "画出你猜测的飞机。再点“铅笔”即可继续射击。")
      : news + t("Your shot.", "请射击。"),
    content: [
      html(
        "div",
        { class: "skies" },
        figure(label, aside, element, tools, note),
        stillSky(t("Your board", "你的棋盘"), board, my_planes, their_shots),
      ),
      skyLegend(),
      html("p", { class: "quiet keys" }, help),
    ],
    keys: { h: toggleHint, p: pencil, r: turn },
  };
}

/**
 * @param {PlanesTable} skies
 * @returns {GameView}
 */
function lookingBack({ board, my_planes, their_planes, my_shots, their_shots, hunter_shots }) {
  const mine = my_shots.length;
  const hunters = hunter_shots.length;
  const boards = [
    stillSky(t("Your shots", "你的射击"), board, their_planes, my_shots),
    hunters > 0 &&
      stillSky(t("plane-hunter's way", "plane-hunter 的打法"), board, their_planes, hunter_shots),
    stillSky(t("Your board", "你的棋盘"), board, my_planes, their_shots),
  ];
  const comparison = t(
    `You fired ${counted(mine, "shot", "")}; plane-hunter would have needed ${hunters}.`,
    `你射击了 ${mine} 次，plane-hunter 需要 ${hunters} 次。`,
  );
  return {
    status: hunters > 0 ? comparison : "",
    content: [html("div", { class: "skies" }, boards), skyLegend()],
    keys: {},
  };
}

/**
 * @param {MatchState} match
 * @param {PlanesTable} skies
 * @param {Desk} desk
 * @returns {GameView}
 */
export function planesView(match, skies, desk) {
  const game = `${match.id} ${match.number}`;
  if (drawings?.game !== game) {
    drawings = {
      game,
      layout: new Sketch(skies.board, "layout", game),
      guesses: new Sketch(skies.board, "guesses", game),
      pencilling: recall("pencil") === game,
    };
  }
  const isPlacing = skies.my_planes.length === 0;
  const title = planesTitle(skies.board);
  if (match.result) return { ...lookingBack(skies), title };
  if (isPlacing) return { ...placing(drawings.layout, desk), title, phase: "placing" };
  return { ...shooting(skies, drawings, desk), title };
}

/** @type {import("#web/play/menu.js").GameMenu} */
export const planesMenu = {
  title: () => t("Planes", "炸飞机"),
  about: () =>
    t(
      "Hide your planes, then find the heads of the computer's before it finds yours.",
      "藏好自己的飞机，抢先找出电脑的所有机头。",
    ),
  levels: () => ({
    easy: t("7×7. The computer's plane points up.", "7×7，电脑的机头朝上。"),
    medium: t("7×7, any heading.", "7×7，朝向任意。"),
    hard: t("11×11, two planes.", "11×11，两架飞机。"),
    expert: t("Looks ahead, on any board.", "提前推演，棋盘任选。"),
    master: t("Also hides well, on any board.", "还善于隐藏，棋盘任选。"),
  }),
  numbers: () => [
    { id: "size", about: t("Size", "大小"), label: (size) => `${size}×${size}` },
    { id: "planes", about: t("Planes", "飞机数"), label: (planes) => counted(planes, "plane", "架飞机") },
  ],
};
