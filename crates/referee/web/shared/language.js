// English and Chinese. Each phrase is written where it is used, in both, so neither can be forgotten.

import { recall, remember } from "#web/shared/storage.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
let chinese = /^zh/i.test(recall("language") ?? preferred);

/**
 * @template T
 * @param {T} en
 * @param {T} zh
 */
export function t(en, zh) {
  return chinese ? zh : en;
}

export function locale() {
  return t("en", "zh-CN");
}

export function switchLanguage() {
  chinese = !chinese;
  remember("language", locale());
}

/**
 * @param {number} count
 * @param {string} noun In the singular.
 * @param {string} zh The measure word and the noun.
 */
export function counted(count, noun, zh) {
  const ending = count === 1 ? "" : noun.endsWith("ch") ? "es" : "s";
  return `${count.toLocaleString("en")} ${t(noun + ending, zh)}`;
}

/**
 * A name for use inside a sentence. One that is written from right to left does not move the words around it.
 * @param {string} name
 */
export function inText(name) {
  return /[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufeff]/.test(name)
    ? `\u2068${name}\u2069`
    : name;
}

/** The name of the person in a match of `referee play`. */
export const PERSON = "you";

/** @typedef {import("#web/shared/types.d.ts").Outcome} Outcome */

/** @param {Outcome} outcome */
export function outcomeLetter(outcome) {
  return { win: t("W", "胜"), draw: t("D", "平"), loss: t("L", "负") }[outcome];
}

/** @param {Outcome} outcome */
export function outcomeWord(outcome) {
  return { win: t("Win", "胜"), draw: t("Draw", "平"), loss: t("Loss", "负") }[outcome];
}

/** @param {string} kind */
export function forfeitName(kind) {
  /** @type {Record<string, string>} */
  const names = {
    time: t("Out of time", "超时"),
    memory: t("Out of memory", "内存超限"),
    crash: t("Crashed", "运行出错"),
    "no-output": t("No output", "没有输出"),
    "bad-output": t("Bad output", "输出格式错误"),
    "illegal-move": t("Illegal move", "违规着法"),
    "broke-judge": t("Broke the judge", "致使裁判出错"),
    build: t("Did not build", "编译失败"),
  };
  return names[kind] ?? kind;
}
