//! What the report of a duel adds: how its test went, and where the new bot does worst.

use std::collections::BTreeMap;

use referee_common::text;
use referee_record::duel::{PairFormat, PairScores, SIDES, Sprt};
use referee_record::{GameRecord, Json, Results};
use serde::Serialize;

/// The plot has at most about so many points, and the list so many rows.
const PLOTTED_PAIRS: u32 = 400;
const MOST_LISTED: usize = 10;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DuelSummary {
    /// Without those that only repeat earlier ones.
    pairs: u32,
    elo: Option<f64>,
    elo_error: Option<f64>,
    test: Option<TestPlot>,
    /// Whether its games start from openings, and not only from deals.
    has_openings: bool,
    /// From the worst. Each has a score below a half.
    worst: Vec<WeakStart>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TestPlot {
    /// The Elo of H0 and of H1, and the LLR at which each is accepted.
    elos: [f64; 2],
    bounds: [f64; 2],
    /// Each is a number of pairs, and the LLR after those.
    points: Vec<(u32, f64)>,
}

/// An opening or a deal, with the new bot's worst game from it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WeakStart {
    /// The number of its first pair, from 1.
    pair: u32,
    opening: Option<String>,
    pairs: u32,
    score: f64,
    /// That of its worst pair.
    #[serde(skip)]
    lowest_score: f64,
    /// The names by seat, and then the game's place, as the page's address has them.
    address: Vec<String>,
    command: String,
}

/// It is given the games in the order of the journal.
pub struct DuelReader<'a> {
    results: &'a Results,
    format: PairFormat,
    gate: Option<Sprt>,
    scores: PairScores,
    /// The games of the pair that is being read.
    pair: Vec<GameRecord>,
    points: Vec<(u32, f64)>,
    /// By the JSON text of the opening. Without openings, only the worst pairs are kept, by their numbers.
    starts: BTreeMap<String, WeakStart>,
}

impl<'a> DuelReader<'a> {
    /// `None` unless the folder holds a duel.
    pub fn of(results: &'a Results) -> Option<DuelReader<'a>> {
        let format = PairFormat::of(&results.manifest.terms);
        Some(DuelReader {
            results,
            format,
            gate: results.manifest.duel?.gate,
            scores: format.no_scores(),
            pair: Vec::new(),
            points: vec![(0, 0.0)],
            starts: BTreeMap::new(),
        })
    }

    pub fn add(&mut self, game: GameRecord) {
        if self.pair.first().is_some_and(|first| self.format.pair_of(first) != self.format.pair_of(&game)) {
            self.end_pair();
        }
        self.pair.push(game);
    }

    fn end_pair(&mut self) {
        let games = std::mem::take(&mut self.pair);
        let counted_pairs = self.results.manifest.duel.and_then(|duel| duel.counted_pairs);
        let Some(first) = games.first().filter(|_| Some(self.scores.pairs()) != counted_pairs) else {
            return;
        };
        let pair = self.format.score(&games);
        self.scores.add(&pair);
        let pairs = self.scores.pairs();
        if let Some(gate) =
            self.gate.filter(|_| pairs.is_multiple_of(self.results.manifest.rounds.div_ceil(PLOTTED_PAIRS)))
        {
            self.points.push((pairs, gate.llr(&self.scores)));
        }

        let number = self.format.pair_of(first);
        let terms = &self.results.manifest.terms;
        let opening = terms.game.opening_for(first.key(), terms.best_of);
        let score = self.scores.share(pair.points);
        let key = opening.as_ref().map_or(number.to_string(), |opening| opening.as_str().into());
        let own = self.weak_start(&games, opening, score);
        match self.starts.get_mut(&key) {
            None => _ = self.starts.insert(key, own),
            Some(start) => {
                start.score += (score - start.score) / f64::from(start.pairs + 1);
                start.pairs += 1;
                if score < start.lowest_score {
                    start.lowest_score = score;
                    start.address = own.address;
                    start.command = own.command;
                }
            }
        }
        if terms.game.openings().is_empty() && self.starts.len() > 2 * MOST_LISTED {
            self.starts =
                self.take_worst().into_iter().map(|start| (start.pair.to_string(), start)).collect();
        }
    }

    fn weak_start(&self, games: &[GameRecord], opening: Option<Json>, score: f64) -> WeakStart {
        let place_of_new =
            |game: &GameRecord| Some(game.places()[game.names().iter().position(|&name| name == SIDES[0])?]);
        let is_own = |game: &&GameRecord| place_of_new(game).is_some();
        let worst =
            games.iter().filter(is_own).rev().max_by_key(|game| place_of_new(game)).unwrap_or(&games[0]);
        let place = format!("{}.{}.{}", worst.round, worst.leg, worst.game);
        WeakStart {
            pair: self.format.pair_of(worst),
            opening: opening.map(|opening| text::shorten(&opening.text(), 200)),
            pairs: 1,
            score,
            lowest_score: score,
            address: worst.names().into_iter().map(String::from).chain([place]).collect(),
            command: format!(
                "referee replay {} {}",
                text::shell_word(&self.results.folder),
                text::shell_word(&worst.id)
            ),
        }
    }

    /// Those that have cost the most points in all.
    fn take_worst(&mut self) -> Vec<WeakStart> {
        let mut all =
            Vec::from_iter(std::mem::take(&mut self.starts).into_values().filter(|start| start.score < 0.5));
        let surplus = |start: &WeakStart| (start.score - 0.5) * f64::from(start.pairs);
        all.sort_by(|one, other| surplus(one).total_cmp(&surplus(other)).then(one.pair.cmp(&other.pair)));
        all.truncate(MOST_LISTED);
        all
    }

    /// The last pair of a folder that is not `complete` may lack games, and is left out.
    pub fn finish(mut self, is_complete: bool) -> DuelSummary {
        if is_complete {
            self.end_pair();
        }
        let pairs = self.scores.pairs();
        let worst = self.take_worst();
        let test = self.gate.map(|gate| {
            self.points.retain(|&(earlier, _)| earlier < pairs);
            self.points.push((pairs, gate.llr(&self.scores)));
            TestPlot { elos: [gate.elo0, gate.elo1], bounds: gate.bounds(), points: self.points }
        });
        let has_openings = !self.results.manifest.terms.game.openings().is_empty();
        DuelSummary {
            pairs,
            elo: self.scores.elo(),
            elo_error: self.scores.elo_error(),
            test,
            has_openings,
            worst,
        }
    }
}
