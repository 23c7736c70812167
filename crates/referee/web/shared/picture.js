// Drawing what a judge shows: a grid, an image or text. The referee has read it, and all of it is data.

import { html } from "#web/shared/dom.js";
import { drawGrid, drawPiece } from "#web/shared/grid.js";
import { t } from "#web/shared/language.js";

/** @import { ChoiceAt } from "#web/shared/grid.js" */
/** @import { Picture } from "#web/shared/types.d.ts" */

/** @param {Picture | null | undefined} picture */
export function gridOf(picture) {
  return picture && typeof picture === "object" && "scene" in picture && "grid" in picture.scene
    ? picture.scene
    : undefined;
}

/** @param {string} reason */
function refusal(reason) {
  return html(
    "p",
    { class: "notice" },
    t("The judge's scene is not drawn: ", "无法绘制裁判给出的画面："),
    reason,
  );
}

/**
 * In an `img`, a browser runs none of an image's scripts, and fetches nothing for it.
 * @param {string} source
 * @param {string | undefined} caption
 */
function image(source, caption) {
  return html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(source)}`,
    alt: caption ?? t("The board", "棋盘"),
    onerror: (event) =>
      event.target.replaceWith(refusal(t("this browser cannot read its svg", "浏览器无法读取其 svg"))),
  });
}

/**
 * @param {Picture} picture
 * @param {ChoiceAt} [choiceAt]
 */
export function drawPicture(picture, choiceAt) {
  if (typeof picture === "string")
    return html("div", { class: "display" }, html("pre", { tabindex: 0 }, picture));
  if ("refused" in picture) return refusal(picture.refused);
  const { scene } = picture;
  return html(
    "figure",
    { class: "scene" },
    html("div", {}, "grid" in scene ? drawGrid(scene, choiceAt) : image(scene.svg, scene.caption)),
    scene.caption && html("figcaption", {}, scene.caption),
  );
}

/**
 * The piece that stands for a seat in this picture.
 * @param {Picture | null | undefined} picture
 * @param {number} seat
 */
export function seatPiece(picture, seat) {
  const piece = Object.values(gridOf(picture)?.legend ?? {}).find((piece) => piece.seat === seat);
  return drawPiece({
    seat,
    color: piece?.color,
    shape: piece?.text === undefined && piece ? piece.shape : "disc",
  });
}
