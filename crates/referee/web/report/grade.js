// A contestant's grade: each part, and how it came about.

import { report } from "#web/report/data.js";
import { table } from "#web/report/parts.js";
import { card, html } from "#web/shared/dom.js";
import { t } from "#web/shared/language.js";

/** @import { GradePart, GradeScale, ShownContestant } from "#web/shared/types.d.ts" */

/** @param {number} number */
const rounded = (number) => String(Number(number.toFixed(2)));
/** @param {number} share */
const percent = (share) => `${rounded(100 * share)}%`;

/**
 * @param {GradeScale} scale
 * @param {(value: number) => string} format
 */
function scaleRule(scale, format) {
  const [none, full] = [scale.none, scale.full].map(format);
  return scale.none === scale.full
    ? t(`All points from ${full}, and none below.`, `达到 ${full} 得满分，否则不得分。`)
    : t(
        `No points up to ${none}, all from ${full}, and in proportion between.`,
        `不超过 ${none} 不得分，达到 ${full} 得满分，其间按比例计分。`,
      );
}

/**
 * @param {GradePart} part
 * @returns {{title: string, reason: string, most?: number}}
 */
function explain(part) {
  switch (part.part) {
    case "place":
      return {
        title: t("Place", "名次"),
        reason: t(`A score of ${part.score} out of 100.`, `得分 ${part.score}（满分 100）。`),
        most: part.of,
      };
    case "against": {
      const { bot, games, wins, draws, scale } = part;
      const share = percent((wins + draws / 2) / Math.max(games, 1));
      const record = t(
        `Won ${wins} and drew ${draws} of ${games}. With a draw as half a win, that is ${share}. `,
        `${games} 局中胜 ${wins} 局、平 ${draws} 局。平局算半胜，胜率为 ${share}。`,
      );
      const title = t(`Against ${bot}`, `对 ${bot}`);
      return { title, reason: record + scaleRule(scale, percent), most: scale.points };
    }
    case "score": {
      const mean = rounded(part.mean);
      const record = t(`A mean of ${mean} in ${part.games} games. `, `${part.games} 局的平均分为 ${mean}。`);
      const title = t("The judge's numbers", "裁判给分");
      return { title, reason: record + scaleRule(part.scale, rounded), most: part.scale.points };
    }
    case "adjust":
      return { title: t("Adjustment", "调整"), reason: part.reason };
  }
}

/** @param {ShownContestant} contestant */
export function gradeText({ details }) {
  return details?.grade && `${details.grade.grade} / ${report.full_marks}`;
}

/** @param {ShownContestant} contestant */
export function gradeCard(contestant) {
  const parts = contestant.details?.grade?.grade_parts;
  if (!parts) return null;
  const title = `${t("Grade", "成绩")}: ${gradeText(contestant)}`;
  if (parts.length === 0) {
    const reason = contestant.disqualified
      ? t("A disqualified entry gets 0.", "被取消资格者成绩为 0。")
      : t("An entry that does not build gets 0.", "编译失败的提交成绩为 0。");
    return card(title, html("p", { id: "grade" }, reason));
  }
  const rows = parts.map((part) => ({ points: part.points, ...explain(part) }));
  const list = table(rows, [
    [
      t("Part", "项目"),
      "grow",
      ({ title, reason }) => [html("b", {}, title), html("div", { class: "quiet" }, reason)],
    ],
    [
      t("Points", "分数"),
      "figure strong",
      ({ points, most }) => (most === undefined ? points : `${points} / ${most}`),
    ],
  ]);
  list.id = "grade";
  return card(title, list);
}
