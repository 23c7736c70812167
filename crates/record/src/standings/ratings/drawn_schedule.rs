//! The ranks in a rerun of a Swiss tournament or a knockout. A rerun has other opponents, so it is simulated whole,
//! with strengths that are drawn from what the fit leaves open.

use nalgebra::DVector;

use super::chances::{Chances, Odds};
use super::luck::is_without_luck;
use super::reruns::{Dice, RERUNS, RerunRanks};
use super::strengths::Strengths;
use crate::manifest::Manifest;
use crate::results::Results;
use crate::schedule::{knockout, swiss};
use crate::schedule_kind::{BracketTerms, ScheduleKind};
use crate::score::Outcome;
use crate::standings::row::StandingsRow;

/// `rows` and the ranges are in the manifest's order.
pub fn rank_ranges(
    results: &Results,
    rows: &[StandingsRow],
    strengths: &Strengths,
    chances: Chances,
) -> Vec<[usize; 2]> {
    let manifest = &results.manifest;
    if repeats_itself(results) {
        return rows.iter().map(|row| [row.rank; 2]).collect();
    }
    let playing = Vec::from_iter(manifest.playing().into_iter().map(usize::from));
    let mut dice = Dice::new(0);
    let mut ranks = RerunRanks::new(rows.len());
    for _ in 0..RERUNS {
        let strengths = &strengths.means + strengths.error_root.tr_mul(&dice.normals(rows.len()));
        let mut rerun = SimulatedRun { manifest, strengths, chances, dice: &mut dice };
        let values = match &manifest.schedule {
            ScheduleKind::Knockout(bracket) => rerun.knockout(bracket),
            _ => rerun.swiss(&playing, results.schedule.rounds().len()),
        };
        // Tiebreaks part nearly all who are level. A lot stands in for them.
        let lots =
            Vec::from_iter(rows.iter().map(|_| if manifest.tiebreaks.is_empty() { 0 } else { dice.lot() }));
        ranks.add(&playing, |index| (!rows[index].is_unbuilt, values[index], lots[index]));
    }
    ranks.ranges()
}

/// Whether this is a knockout in which no lot was drawn, and every tie has shown that it has no luck.
fn repeats_itself(results: &Results) -> bool {
    let ScheduleKind::Knockout(bracket) = &results.manifest.schedule else { return false };
    let mut lots = 0..u64::MAX;
    let [forwards, backwards] = [Iterator::next, DoubleEndedIterator::next_back]
        .map(|take| knockout::seeds(&results.manifest, bracket, |_| take(&mut lots).unwrap_or(0)));
    let mut ties = (1..)
        .zip(results.schedule.rounds())
        .flat_map(|(round, ties)| ties.iter().map(move |tie| (round, tie)));
    forwards == backwards
        && ties.all(|(round, tie)| {
            is_without_luck(
                results,
                &Vec::from_iter(tie.match_keys(round).map(|key| results.index.match_games(key))),
            )
        })
}

struct SimulatedRun<'a> {
    manifest: &'a Manifest,
    strengths: DVector<f64>,
    chances: Chances,
    dice: &'a mut Dice,
}

impl SimulatedRun<'_> {
    fn builds(&self, index: usize) -> bool {
        self.manifest.contestants[index].failure.is_none()
    }

    /// The outcomes of a pair of matches, each for both sides.
    fn play_pair(&mut self, [one, other]: [usize; 2]) -> [[Outcome; 2]; 2] {
        let builds = [one, other].map(|index| self.builds(index));
        if builds != [true; 2] {
            return [builds.map(|builds| if builds { Outcome::Win } else { Outcome::Loss }); 2];
        }
        let Odds { win, draw } = self.chances.of_match(self.strengths[one] - self.strengths[other]);
        [(); 2].map(|()| match self.dice.uniform() {
            roll if roll <= win => [Outcome::Win, Outcome::Loss],
            roll if roll <= win + draw => [Outcome::Draw; 2],
            _ => [Outcome::Loss, Outcome::Win],
        })
    }

    /// Gives the points. The true pairing would take too long, so each takes the next in order whom it has not met.
    fn swiss(&mut self, playing: &[usize], rounds: usize) -> Vec<i64> {
        let scoring = self.manifest.terms.scoring;
        let count = self.strengths.len();
        let mut points = vec![0; count];
        let mut had_bye = vec![false; count];
        let mut opponents = vec![Vec::new(); count];
        for _ in 0..rounds {
            let mut waiting = playing.to_vec();
            waiting.sort_by_cached_key(|&index| (points[index], self.dice.lot()));
            let without_bye = (0..waiting.len()).filter(|&position| !had_bye[waiting[position]]);
            let for_the_bye = without_bye.min_by_key(|&position| !self.builds(waiting[position]));
            if let Some(position) = for_the_bye.filter(|_| playing.len() % 2 == 1) {
                let index = waiting.remove(position);
                points[index] += swiss::bye_points(scoring, self.builds(index));
                had_bye[index] = true;
            }
            while let Some(one) = waiting.pop() {
                let unmet = waiting.iter().rposition(|other| !opponents[one].contains(other));
                let pair = [one, waiting.remove(unmet.unwrap_or(waiting.len() - 1))];
                let matches = self.play_pair(pair);
                for side in 0..2 {
                    points[pair[side]] +=
                        matches.iter().map(|outcomes| scoring.points_for(outcomes[side])).sum::<i64>();
                    opponents[pair[side]].push(pair[1 - side]);
                }
            }
        }
        points
    }

    /// Gives the rounds reached.
    fn knockout(&mut self, bracket: &BracketTerms) -> Vec<i64> {
        let seeds = knockout::seeds(self.manifest, bracket, |_| self.dice.lot());
        let mut reached = vec![0; self.strengths.len()];
        let mut left = knockout::first_round(seeds.len()).concat();
        loop {
            for &index in left.iter().filter_map(|&seed| seeds.get(seed)) {
                reached[usize::from(index)] += 1;
            }
            if left.len() == 1 {
                return reached;
            }
            let winner = |two: &[usize]| {
                let [high, low] = [two[0].min(two[1]), two[0].max(two[1])];
                let is_upset =
                    low < seeds.len() && self.is_upset([high, low].map(|seed| seeds[seed].into()), bracket);
                if is_upset { low } else { high }
            };
            left = left.chunks(2).map(winner).collect();
        }
    }

    /// Whether the second of these wins their tie.
    fn is_upset(&mut self, pair: [usize; 2], bracket: &BracketTerms) -> bool {
        let length = knockout::tie_length(self.manifest, bracket);
        let mut halves = [0, 0];
        for matches in (2..=*length.end()).step_by(2) {
            for outcomes in self.play_pair(pair) {
                halves = [0, 1].map(|side| halves[side] + outcomes[side].halves());
            }
            if matches >= *length.start() && halves[0] != halves[1] {
                break;
            }
        }
        halves[1] > halves[0]
    }
}
