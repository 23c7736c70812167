//! Fields of known strength, to see how often the ratings' intervals hold.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_record::{Manifest, Results, ScheduleKind, ScoringBasis, Seed, Standings};

use super::{Played, knockout, manifest, play, rows, with_players};

const ELO_PER_UNIT: f64 = 400.0 / std::f64::consts::LN_10;

pub struct Scenario {
    pub title: &'static str,
    pub manifest: Manifest,
    /// The standard deviation of the true ratings.
    pub spread: f64,
    /// The chance of a draw between equals, at most a half.
    pub draws: f64,
}

pub fn scenarios() -> Vec<Scenario> {
    let usual = |title, manifest| Scenario { title, manifest, spread: 200.0, draws: 0.0 };
    let robin = |contestants, rounds| manifest(contestants, ScheduleKind::RoundRobin, rounds, 0);
    let changed = |mut manifest: Manifest, change: fn(&mut Manifest)| {
        change(&mut manifest);
        manifest
    };
    let by_score = |manifest| changed(manifest, |it| it.terms.scoring.by = ScoringBasis::Score);
    let gauntlet = changed(manifest(19, ScheduleKind::Gauntlet, 8, 0), |it| {
        it.contestants[16..].iter_mut().for_each(|who| who.house = true);
    });
    vec![
        usual("Round robin of 16", robin(16, 1)),
        usual("... with 4 rounds", robin(16, 4)),
        usual("... with 16 rounds", robin(16, 16)),
        usual("... with matches of 19 games", changed(robin(16, 1), |it| it.terms.best_of = 19)),
        Scenario { draws: 0.5, ..usual("... where equals draw half their games", robin(16, 1)) },
        Scenario { spread: 0.0, ..usual("... all equally strong", robin(16, 1)) },
        Scenario { spread: 400.0, ..usual("... twice as far apart", robin(16, 1)) },
        usual("... by the judge's numbers", by_score(robin(16, 1))),
        usual("... by the judge's numbers, with 2 rounds", by_score(robin(16, 2))),
        usual("Round robin of 4, 2 rounds", robin(4, 2)),
        usual("Round robin of 64", robin(64, 1)),
        usual("Tables of four among 7, 2 rounds", with_players(robin(7, 2), 4)),
        usual("16 at a game of one, 10 rounds", by_score(with_players(robin(16, 10), 1))),
        usual("Gauntlet of 16 and 3 house bots, 8 rounds", gauntlet),
        usual("Swiss of 64, 8 rounds", manifest(64, ScheduleKind::Swiss, 8, 0)),
        Scenario {
            spread: 400.0,
            ..usual("... twice as far apart", manifest(64, ScheduleKind::Swiss, 8, 0))
        },
        Scenario { spread: 0.0, ..usual("... all equally strong", manifest(64, ScheduleKind::Swiss, 8, 0)) },
        usual("Swiss of 9, 5 rounds", manifest(9, ScheduleKind::Swiss, 5, 0)),
        usual("Knockout of 16", manifest(16, knockout(0, None), 1, 0)),
    ]
}

fn normal(dice: &mut ChaCha8Rng) -> f64 {
    (-2.0 * (1.0 - dice.random::<f64>()).ln()).sqrt() * (std::f64::consts::TAU * dice.random::<f64>()).cos()
}

impl Scenario {
    /// True ratings, with a mean of 0.
    pub fn field(&self, dice: &mut ChaCha8Rng) -> Vec<f64> {
        let elos = Vec::from_iter(self.manifest.contestants.iter().map(|_| self.spread * normal(dice)));
        let mean = elos.iter().sum::<f64>() / elos.len() as f64;
        elos.into_iter().map(|elo| elo - mean).collect()
    }

    /// A seat's number is its strength and a Gumbel-distributed luck, so any two seats have Elo's chances. A draw takes as much
    /// from either side's wins. In a game of one, each deal also has a difficulty.
    pub fn run(&self, elos: &[f64], is_rated: bool, dice: &mut ChaCha8Rng) -> Results {
        let manifest = Manifest {
            seed: Seed(dice.random::<u64>().to_string()),
            ratings: is_rated,
            ..self.manifest.clone()
        };
        let difficulties = Vec::from_iter((0..=manifest.rounds).map(|_| 10.0 * normal(dice)));
        play(manifest, |seats, key| {
            let mut numbers = Vec::from_iter(
                seats.iter().map(|&index| elos[index] / ELO_PER_UNIT - (-dice.random::<f64>().ln()).ln()),
            );
            if let [alone] = &mut numbers[..] {
                *alone -= difficulties[key.round as usize];
            } else if self.draws > 0.0 {
                let (winner, loser) =
                    if numbers[0] > numbers[1] { (seats[0], seats[1]) } else { (seats[1], seats[0]) };
                let losers_chance = 1.0 / (1.0 + 10f64.powf((elos[winner] - elos[loser]) / 400.0));
                if dice.random_bool(2.0 * self.draws * losers_chance) {
                    numbers.fill(0.0);
                }
            }
            Played { numbers, moves: dice.random() }
        })
    }

    /// Over this many fields, each rated once and played again.
    pub fn measure(&self, fields: usize) -> Coverage {
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let mut elo_holds = Vec::new();
        let mut range_holds = Vec::new();
        let mut widths = Vec::new();
        for _ in 0..fields {
            let elos = self.field(&mut dice);
            let rated = rows(&self.run(&elos, true, &mut dice));
            let rerun = rows(&self.run(&elos, false, &mut dice));
            for ((row, again), truth) in rated.iter().zip(rerun).zip(elos) {
                let rating = row.rating.unwrap();
                elo_holds.extend(
                    rating.elo.map(|elo| f64::from((elo - truth).abs() <= rating.elo_error.unwrap())),
                );
                let [best, worst] = rating.rank_range.unwrap();
                range_holds.push(f64::from((best..=worst).contains(&again.rank)));
                widths.push((worst - best) as f64);
            }
        }
        Coverage {
            elo: (!elo_holds.is_empty()).then(|| mean(&elo_holds)),
            range: mean(&range_holds),
            width: mean(&widths),
        }
    }
}

#[derive(Debug)]
pub struct Coverage {
    /// How often the Elo interval held the truth. A game of one has none.
    pub elo: Option<f64>,
    /// How often the range held the rerun's rank.
    pub range: f64,
    /// The mean of the worst rank less the best.
    pub width: f64,
}

impl Coverage {
    pub fn meets_the_targets(&self) -> bool {
        self.elo.is_none_or(|share| (0.90..=0.99).contains(&share)) && self.range >= 0.90
    }
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// In the order of the names. Those who share places get the mean of them.
pub fn places(results: &Results) -> Vec<f64> {
    let ranks = Vec::from_iter(rows(results).iter().map(|row| row.rank));
    let place =
        |&rank: &usize| rank as f64 + (ranks.iter().filter(|&&other| other == rank).count() - 1) as f64 / 2.0;
    ranks.iter().map(place).collect()
}

pub fn games(results: &Results) -> f64 {
    Standings::without_ratings(results).games as f64
}
