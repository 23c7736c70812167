// The conditions of the tournament: its rules, its machine and its rejudges.

import { report } from "#web/report/data.js";
import { drawing } from "#web/report/game.js";
import { duration, facts, moment, signed, size, table } from "#web/report/parts.js";
import { scheduleName, scheduleRule, tiebreakName } from "#web/report/schedule.js";
import { card, html } from "#web/shared/dom.js";
import { counted, t } from "#web/shared/language.js";

/** @import { OrganizerNotes } from "#web/shared/types.d.ts" */

function rulesCard() {
  const [win, draw, loss] = [report.scoring.win, report.scoring.draw, report.scoring.loss].map(signed);
  const { time_ms, first_turn_ms, bank_ms, memory_kib, clock, nodes, depth } = report.limits;
  const differ = report.contestants.some(
    ({ details }) => details && JSON.stringify(details.limits) !== JSON.stringify(report.limits),
  );
  const { players } = report;
  const isKnockout = report.schedule === "knockout";
  const each = players > 2 ? t(", against each other seat", "（对同桌每名对手分别计算）") : "";
  const points = report.scoring.by
    ? t("The points are the sum of the judge's numbers.", "积分为裁判给分之和。")
    : t(
        `A match gives ${win} for a win, ${draw} for a draw and ${loss} for a loss${each}.`,
        `每场胜得 ${win} 分，平得 ${draw} 分，负得 ${loss} 分${each}。`,
      );
  const scores = t(
    "Of n contestants, place i scores (n − i + 1) × 100 / n, rounded down; those who are level share the mean of their places.",
    "n 名选手中，第 i 名的得分为 (n − i + 1) × 100 / n，向下取整；并列者取所占名次得分的平均值。",
  );
  const house = t(
    "House bots meet every contestant, and those points count, but they take no place.",
    "基准程序与每名选手对局，所得积分有效，但其本身不参与排名。",
  );
  const explanation = [
    scheduleRule(),
    ...(isKnockout ? [] : [points]),
    scores,
    ...(report.ranked < report.contestants.length ? [house] : []),
  ].join(t(" ", ""));
  return card(
    t("Rules", "规则"),
    facts([
      [t("Game", "游戏"), drawing.title()],
      [t("Schedule", "赛制"), report.schedule !== "round-robin" && scheduleName()],
      [t("Rounds", "轮数"), isKnockout ? report.drawn_rounds : report.rounds],
      [t("Tiebreaks", "同分排序"), report.tiebreaks.map(tiebreakName).join(t(", ", "、"))],
      [t("A match", "每场"), t("best of ", "至多 ") + counted(report.best_of, "game", "局")],
      [t("Clock, in seconds", "棋钟（秒）"), clock],
      [t("Nodes a move", "每步节点数"), nodes?.toLocaleString("en")],
      [t("Depth", "搜索深度"), depth],
      [t("Time a move", "每步时限"), !clock && duration(time_ms)],
      [
        t("Time for a first move", "首步时限"),
        !clock && first_turn_ms !== time_ms && duration(first_turn_ms),
      ],
      [t("Overtime a game", "每局备用时间"), bank_ms > 0 && duration(bank_ms)],
      [t("Memory", "内存限制"), size(memory_kib)],
      [t("Input and output", "输入输出"), report.io],
      [t("Moves played", "总步数"), report.moves.toLocaleString("en")],
    ]),
    differ &&
      html(
        "p",
        {},
        t(
          "Some languages or bots have other limits, which each contestant's page gives.",
          "部分语言或程序的限制不同，详见各选手页面。",
        ),
      ),
    html("p", { class: "quiet" }, explanation),
  );
}

/** @param {OrganizerNotes} organizers */
function machineCard(organizers) {
  const sandbox = organizers.sandbox.map((layer) => html("div", {}, layer));
  return card(
    t("Machine", "评测环境"),
    facts([[t("Sandbox", "沙箱"), sandbox.length ? sandbox : t("none", "无")]]),
    facts(organizers.toolchains),
  );
}

/** @param {string} reason */
function rejudgeReason(reason) {
  return {
    requested: t("Rejudged on request", "应要求重测"),
    changed: t("The submission changed", "提交内容有改动"),
    added: t("Entered late", "补报参赛"),
    withdrawn: t("Withdrawn", "退出比赛"),
    judge: t("The judge changed", "裁判程序有改动"),
    scoring: t("The scoring changed", "计分方式有改动"),
    tiebreaks: t("The tiebreaks changed", "同分排序规则有改动"),
    grading: t("The grading changed", "成绩计算方式有改动"),
    bracket: t("The seeding or the length of the ties changed", "种子顺序或对决场数有改动"),
    rules: t("A rule of the referee was fixed", "裁判系统的规则已修正"),
    roster: t("The roster changed", "名单有改动"),
    disqualified: t("Disqualified", "取消资格"),
    reinstated: t("No longer disqualified", "恢复资格"),
    "now-house": t("Now a house bot", "改为基准程序"),
    "no-longer-house": t("No longer a house bot", "不再是基准程序"),
  }[reason];
}

/** @param {OrganizerNotes} organizers */
function rejudgesCard({ changes }) {
  const title = t("Rejudges and rescorings", "重测与重新计分");
  if (changes.length === 0)
    return card(title, html("p", { class: "quiet" }, t("Nobody was rejudged.", "没有重测。")));
  return card(
    title,
    table(changes, [
      [t("Contestant", "选手"), "opponent", ({ name }) => html("bdi", {}, name)],
      [t("Reason", "原因"), "grow", ({ reason }) => rejudgeReason(reason)],
      [t("When", "时间"), "when", ({ time }) => moment(time)],
    ]),
  );
}

/** @returns {import("#web/report/parts.js").View} */
export function aboutView() {
  const { organizers } = report;
  return {
    title: t("Details", "详情"),
    content: [
      html("div", { class: "columns" }, rulesCard(), organizers && machineCard(organizers)),
      organizers && rejudgesCard(organizers),
    ],
  };
}
