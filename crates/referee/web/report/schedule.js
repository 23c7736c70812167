// Words for the schedule and the tiebreaks.

import { report } from "#web/report/data.js";
import { counted, t } from "#web/shared/language.js";

export function scheduleName() {
  return {
    "round-robin": t("Round robin", "循环赛"),
    gauntlet: t("Gauntlet", "挑战赛"),
    swiss: t("Swiss", "瑞士制"),
    knockout: t("Knockout", "淘汰赛"),
  }[report.schedule];
}

/** @param {number} round Of a knockout, from 1. The winner reaches the one after the last. */
export function stageName(round) {
  const later = report.drawn_rounds - round;
  const named = [
    t("Winner", "冠军"),
    t("Final", "决赛"),
    t("Semi-final", "半决赛"),
    t("Quarter-final", "四分之一决赛"),
  ];
  return named[later + 1] ?? t(`Round of ${2 << later}`, `${2 << later} 强赛`);
}

/** @param {import("#web/shared/types.d.ts").ShownContestant} contestant */
export function stageReached({ bracket }) {
  return bracket?.round_reached ? stageName(bracket.round_reached) : "–";
}

/** @param {string} tiebreak */
export function tiebreakName(tiebreak) {
  /** @type {Record<string, string>} */
  const names = {
    "head-to-head": t("Head to head", "相互战绩"),
    "sonneborn-berger": t("Sonneborn–Berger", "索伯分"),
    buchholz: t("Buchholz", "对手分"),
    wins: t("Wins", "胜场数"),
  };
  return names[tiebreak] ?? tiebreak;
}

function roundRobinRule() {
  const { players } = report;
  const tables = report.sampled
    ? t("each table of a balanced sample", "均衡抽样所得的每一桌")
    : t("every possible table", "所有可能的每一桌");
  return [
    t("In a round, every contestant plays the same deals, alone.", "每一轮中，每名选手独自完成相同的局面。"),
    t(
      "In a round, every two contestants play two matches, with the sides swapped.",
      "每一轮中，任意两名选手交换先后手各赛一场。",
    ),
    t(
      `In a round, ${tables} of ${players} plays a match in each rotation of its seats.`,
      `每一轮中，${tables}（${players} 人）轮换座位，每种轮换各赛一场。`,
    ),
  ][Math.min(players, 3) - 1];
}

/** Who meets whom, in a sentence or two. */
export function scheduleRule() {
  const matches = 2 * report.rounds;
  const extra = 2 * report.extra_pairs;
  return {
    "round-robin": roundRobinRule(),
    gauntlet: t(
      "In a round, every contestant meets only the house bots, with a match in each seat.",
      "每一轮中，每名选手只与基准程序对局，在每个座位各赛一场。",
    ),
    swiss: t(
      "In a round, contestants with similar points play two matches, with the sides swapped. Nobody meets twice, and a bye is worth two wins.",
      "每一轮中，积分相近的选手交换先后手各赛一场。任意两人至多相遇一次，轮空按两场胜利计分。",
    ),
    knockout: t(
      `A tie has ${counted(matches, "match", "")}, with the sides swapped. While it is level it gets two more, up to ${matches + extra} in all, and then goes to the higher seed. Places go by the round reached.`,
      `每组对决交换先后手赛 ${matches} 场；战平则加赛两场，至多共 ${matches + extra} 场，仍平则种子靠前者晋级。名次按到达的轮次排定。`,
    ),
  }[report.schedule];
}
