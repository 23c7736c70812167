// A forfeit, with the evidence that an appeal needs.

import { duration, facts, forfeitChip, listing, size } from "#web/report/parts.js";
import { html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @param {import("#web/shared/types.d.ts").ShownForfeit} forfeit */
export function drawForfeit({ by, kind, detail, request, response, judge_stderr, evidence }) {
  const { output, stderr, exit, cpu_ms, asleep_ms, wall_ms, memory_kib } = evidence ?? {};
  const time = (/** @type {number | undefined} */ ms) => ms !== undefined && duration(ms);
  return html(
    "div",
    { class: "forfeit" },
    html("p", {}, forfeitChip(kind), " ", html("b", {}, html("bdi", {}, by)), detail && `: ${detail}`),
    facts([
      [t("CPU time", "CPU 时间"), time(cpu_ms)],
      [t("Asleep", "休眠时间"), time(asleep_ms)],
      [t("Wall time", "实际耗时"), time(wall_ms)],
      [t("Peak memory", "内存峰值"), memory_kib !== undefined && size(memory_kib)],
      [t("Exit", "退出状态"), exit],
    ]),
    listing(t("Request", "请求"), request),
    listing(t("What it wrote", "程序输出"), response ?? (output || undefined)),
    listing(t("The judge's standard error", "裁判的标准错误"), judge_stderr, "ending"),
    listing(t("End of standard error", "标准错误的末尾"), stderr || undefined, "ending"),
  );
}
