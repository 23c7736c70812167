// The conditions of the tournament: its rules, its machine and its rejudges.

import { report } from "#web/report/data.js";
import { duration, facts, signed, size, table } from "#web/report/parts.js";
import { card, html } from "#web/shared/dom.js";
import { counted, locale, t } from "#web/shared/language.js";

function rulesCard() {
  const [win, draw, loss] = [report.scoring.win, report.scoring.draw, report.scoring.loss].map(signed);
  const { time_ms, first_turn_ms, bank_ms, memory_kib } = report.limits;
  const differ = report.contestants.some(
    ({ limits }) => JSON.stringify(limits) !== JSON.stringify(report.limits),
  );
  const { players } = report;
  const tables = report.sampled
    ? t("each table of a balanced sample", "均衡抽样所得的每一桌")
    : t("every possible table", "所有可能的每一桌");
  const meetings = [
    t("In a round, every contestant plays the same deals, alone.", "每一轮中，每名选手独自完成相同的局面。"),
    t(
      "In a round, every two contestants play two matches, with the first mover swapped.",
      "每一轮中，任意两名选手交换先后手各赛一场。",
    ),
    t(
      `In a round, ${tables} of ${players} plays a match in each rotation of its seats.`,
      `每一轮中，${tables}（${players} 人）轮换座位，每种轮换各赛一场。`,
    ),
  ][Math.min(players, 3) - 1];
  const each = players > 2 ? t(", against each other seat", "（对同桌每名对手分别计算）") : "";
  const points = report.scoring.by
    ? t("The points are the sum of the judge's numbers.", "积分为裁判给分之和。")
    : t(
        `A match gives ${win} for a win, ${draw} for a draw and ${loss} for a loss${each}.`,
        `每场胜得 ${win} 分，平得 ${draw} 分，负得 ${loss} 分${each}。`,
      );
  const scores = t(
    "Of n contestants, place i scores (n − i + 1) × 100 / n, rounded down; those level on points share the mean of their places.",
    "n 名选手中，第 i 名的得分为 (n − i + 1) × 100 / n，向下取整；积分相同者取所占名次得分的平均值。",
  );
  const explanation = [meetings, points, scores].join(t(" ", ""));
  return card(
    t("Rules", "规则"),
    facts([
      [t("Game", "游戏"), report.game],
      [t("Rounds", "轮数"), report.rounds],
      [t("A match", "每场"), t("best of ", "至多 ") + counted(report.best_of, "game", "局")],
      [t("Time a move", "每步时限"), duration(time_ms)],
      [t("Time for a first move", "首步时限"), first_turn_ms !== time_ms && duration(first_turn_ms)],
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
          "Some languages have other limits, which each contestant's page gives.",
          "部分语言的限制不同，详见各选手页面。",
        ),
      ),
    html("p", { class: "quiet" }, explanation),
  );
}

function machineCard() {
  const sandbox = report.sandbox.map((layer) => html("div", {}, layer));
  return card(
    t("Machine", "评测环境"),
    facts([[t("Sandbox", "沙箱"), sandbox.length ? sandbox : t("none", "无")]]),
    facts(report.toolchains),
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
  }[reason];
}

function rejudgesCard() {
  const title = t("Rejudges", "重测记录");
  if (report.rejudges.length === 0)
    return card(title, html("p", { class: "quiet" }, t("Nobody was rejudged.", "没有重测。")));
  return card(
    title,
    table(report.rejudges, [
      [t("Contestant", "选手"), "opponent", ({ name }) => html("bdi", {}, name)],
      [t("Reason", "原因"), "grow", ({ reason }) => rejudgeReason(reason)],
      [
        t("When", "时间"),
        "when",
        ({ time }) => new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" }),
      ],
    ]),
  );
}

/** @returns {import("#web/report/parts.js").View} */
export function aboutView() {
  return {
    title: t("Details", "详情"),
    content: [html("div", { class: "columns" }, rulesCard(), machineCard()), rejudgesCard()],
  };
}
