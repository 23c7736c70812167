// Talking to the referee, which holds the match. The page's own address carries the token.

import { t } from "#web/shared/language.js";

/**
 * What a game's view may do.
 * @typedef {object} Desk
 * @property {import("#web/shared/types.d.ts").Hint | null} hint
 * @property {() => void} toggleHint
 * @property {(text: string) => void} move
 * @property {(problem: string) => void} explain Says why something cannot be done.
 * @property {() => void} redraw
 */

/**
 * @typedef {object} GameView
 * @property {string} [title] Of the game, unless the menu has it.
 * @property {string} [phase] It changes when a press gets another meaning.
 * @property {string} status
 * @property {import("#web/shared/dom.js").Child} content
 * @property {Record<string, () => unknown>} keys
 */

/**
 * @param {string} action
 * @param {object} [body] Makes it a POST.
 * @returns {Promise<any>} Rejects with an error that is fit to show.
 */
export async function ask(action, body) {
  const options = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(action, options).catch(() => {
    throw new Error(
      t(
        "The referee does not answer. Is referee play still running?",
        "无法连接裁判。referee play 还在运行吗？",
      ),
    );
  });
  if (!response.ok) {
    const reason = await response.text();
    const inChinese = { 409: "对局已在别的标签页中继续。", 422: `这一步不合规则（${reason}）` }[
      response.status
    ];
    throw new Error(t(reason, inChinese ?? `裁判出错：${reason}`));
  }
  return response.json();
}
