//! An index of the journal: a few bytes for each game, which is all that scoring and resuming need.

use crate::game::{ForfeitKind, GameRecord, LengthBound};
use crate::key::{MAX_PLAYERS, MatchKey};
use crate::manifest::Manifest;
use crate::points::Points;
use crate::score::{GameResult, MatchScore, Outcome};
use crate::stats::GameStats;
use crate::terms::{ScoringBasis, Terms};

/// One line of the journal. Its arrays are in the order of the match's table.
#[derive(Clone)]
pub struct GameSummary {
    pub match_key: MatchKey,
    pub game: u32,
    /// Where its line starts in the journal.
    pub offset: u64,
    pub moves: u32,
    pub(crate) places: [u8; MAX_PLAYERS],
    pub forfeits: [Option<ForfeitKind>; MAX_PLAYERS],
    /// Few games have any, and an index may hold a million games.
    numbers: Option<Box<JudgeNumbers>>,
    /// A hash of each of two players' first move, or 0 if it made none.
    pub openings: [u16; 2],
    /// A hash of all that was asked and answered.
    pub moves_hash: u32,
    /// The position in the table of whoever has the first seat.
    pub opener: u8,
    pub endless: bool,
    pub passed_bound: Option<LengthBound>,
    pub broke_judge: bool,
}

#[derive(Clone)]
struct JudgeNumbers {
    scores: Option<[Points; MAX_PLAYERS]>,
    stats: Box<[GameStats]>,
}

impl GameSummary {
    /// `None` if the game is superseded.
    pub fn new(manifest: &Manifest, offset: u64, game: &GameRecord) -> Option<GameSummary> {
        let players = manifest.players(game)?;
        let names = game.names();
        let places = game.places();
        let mut table = players;
        table.sort_unstable();
        let seats: [Option<usize>; MAX_PLAYERS] = std::array::from_fn(|position| {
            players.iter().position(|player| Some(player) == table.get(position))
        });
        let score =
            |seat: Option<usize>| Points::of_score(seat.and_then(|seat| game.score_at(seat)).unwrap_or(0.0));
        let has_scores = manifest.terms.scoring.by == ScoringBasis::Score && !game.scores.is_empty();
        let numbers = || JudgeNumbers {
            scores: has_scores.then(|| seats.map(score)),
            stats: seats.iter().map_while(|&seat| game.stats.get(seat?).cloned()).collect(),
        };
        Some(GameSummary {
            match_key: MatchKey { round: game.round, table, leg: game.leg },
            game: game.game,
            offset,
            moves: game.moves.len() as u32,
            places: seats.map(|seat| seat.map_or(0, |seat| places[seat])),
            forfeits: seats.map(|seat| game.forfeit_kind(names[seat?])),
            numbers: (has_scores || !game.stats.is_empty()).then(|| Box::new(numbers())),
            openings: [seats[0], seats[1]].map(|seat| seat.map_or(0, |seat| opening_hash(game, names[seat]))),
            moves_hash: moves_hash(game),
            opener: seats.iter().position(|&seat| seat == Some(0)).unwrap_or(0) as u8,
            endless: game.endless,
            passed_bound: game.passed_bound,
            broke_judge: game.forfeits.iter().any(|forfeit| forfeit.kind == ForfeitKind::BrokeJudge),
        })
    }

    /// The judge's scores, where it gave any and they are the points.
    pub(crate) fn scores(&self) -> Option<&[Points; MAX_PLAYERS]> {
        self.numbers.as_ref()?.scores.as_ref()
    }

    /// What the judge counted for the player at this position of the table.
    pub(crate) fn stats(&self, position: usize) -> Option<&GameStats> {
        self.numbers.as_ref()?.stats.get(position)
    }

    /// How it went between the players at two positions of the table.
    pub(crate) fn result(&self, positions: [usize; 2]) -> GameResult {
        GameResult::of_places(
            positions.map(|position| self.places[position]),
            self.forfeits[positions[0]].is_some(),
        )
    }
}

fn opening_hash(game: &GameRecord, name: &str) -> u16 {
    let Some(first) = game.moves.iter().find(|played| played.by == name) else { return 0 };
    first.text.bytes().fold(1u16, |hash, byte| hash.wrapping_mul(251) ^ u16::from(byte)).max(1)
}

fn moves_hash(game: &GameRecord) -> u32 {
    let mut hash = crc32fast::Hasher::new();
    for played in &game.moves {
        hash.update(played.request.as_deref().unwrap_or("").as_bytes());
        hash.update(played.text.as_bytes());
        hash.update(b"\n");
    }
    hash.finalize()
}

/// How many games a match has.
#[derive(Clone, Copy)]
pub struct MatchLength {
    best_of: u32,
    /// Whether it ends once one of its two players cannot be caught.
    ends_early: bool,
}

impl MatchLength {
    pub fn of(terms: &Terms) -> MatchLength {
        let ends_early = terms.game.players() == 2 && terms.scoring.by == ScoringBasis::Result;
        MatchLength { best_of: terms.best_of, ends_early }
    }

    pub fn fewest_games(self) -> u32 {
        if self.ends_early { self.best_of / 2 + 1 } else { self.best_of }
    }
}

/// How far one match has come.
#[derive(Clone, Copy)]
pub struct MatchProgress {
    length: MatchLength,
    /// Between the table's first two players.
    score: MatchScore,
}

impl MatchProgress {
    pub fn new(length: MatchLength) -> MatchProgress {
        MatchProgress { length, score: MatchScore::new(length.best_of) }
    }

    pub fn add(&mut self, game: &GameSummary) {
        self.score.add(game.result([0, 1]));
    }

    pub fn played(self) -> u32 {
        self.score.played
    }

    pub fn is_over(self) -> bool {
        if self.length.ends_early { self.score.is_over() } else { self.played() >= self.length.best_of }
    }
}

/// The games of one match that count.
pub struct MatchGames<'a> {
    pub key: MatchKey,
    pub games: Vec<&'a GameSummary>,
    pub progress: MatchProgress,
}

impl MatchGames<'_> {
    /// How it went for the player at one position of the table against the one at another, once it is over.
    pub fn outcome(&self, positions: [usize; 2]) -> Option<Outcome> {
        let mut score = MatchScore::new(self.progress.length.best_of);
        for game in &self.games {
            score.add(game.result(positions));
        }
        score.outcomes().filter(|_| self.progress.is_over()).map(|[outcome, _]| outcome)
    }

    /// Each opponent of the player at this position, with how it went against them.
    /// House bots may share a larger table, but are not each other's opponents.
    pub fn outcomes(&self, position: usize, manifest: &Manifest) -> impl Iterator<Item = (u16, Outcome)> {
        let table = self.key.table;
        let is_house = move |position: usize| manifest.contestants[usize::from(table[position])].house;
        let is_opponent = move |&other: &usize| other != position && !(is_house(position) && is_house(other));
        (0..table.len())
            .filter(is_opponent)
            .filter_map(move |other| Some((table[other], self.outcome([position, other])?)))
    }
}

/// The games that are not superseded, whether or not they count.
pub struct GameIndex {
    /// Sorted by match, game and offset.
    summaries: Vec<GameSummary>,
    length: MatchLength,
}

impl GameIndex {
    pub fn new(terms: &Terms, summaries: Vec<GameSummary>) -> GameIndex {
        let mut index = GameIndex { summaries, length: MatchLength::of(terms) };
        index.sort();
        index
    }

    pub(crate) fn extend(&mut self, mut more: Vec<GameSummary>) {
        // The shorter list is the one to copy: the other may hold a million games.
        if more.len() > self.summaries.len() {
            std::mem::swap(&mut more, &mut self.summaries);
        }
        self.summaries.append(&mut more);
        self.sort();
    }

    fn sort(&mut self) {
        self.summaries.sort_unstable_by_key(|summary| (summary.match_key, summary.game, summary.offset));
    }

    pub fn summaries(&self) -> &[GameSummary] {
        &self.summaries
    }

    pub fn summaries_of(&self, key: MatchKey) -> &[GameSummary] {
        let from = &self.summaries[self.summaries.partition_point(|summary| summary.match_key < key)..];
        &from[..from.iter().take_while(|summary| summary.match_key == key).count()]
    }

    pub fn match_games(&self, key: MatchKey) -> MatchGames<'_> {
        self.count_games(key, self.summaries_of(key))
    }

    /// Each match that has a game on file.
    pub fn matches(&self) -> impl Iterator<Item = MatchGames<'_>> {
        let matches = self.summaries.chunk_by(|a, b| a.match_key == b.match_key);
        matches.map(|summaries| self.count_games(summaries[0].match_key, summaries))
    }

    /// Games count in order, each once, up to the first gap or the end of the match.
    fn count_games<'a>(&self, key: MatchKey, summaries: &'a [GameSummary]) -> MatchGames<'a> {
        let mut games = Vec::new();
        let mut progress = MatchProgress::new(self.length);
        for summary in summaries {
            if summary.game == progress.played() + 1 && !progress.is_over() {
                progress.add(summary);
                games.push(summary);
            }
        }
        MatchGames { key, games, progress }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game, manifest};

    fn ada_bo() -> MatchKey {
        MatchKey { round: 1, table: [0, 1].into_iter().collect(), leg: 1 }
    }

    /// A best of three between ada and bo, whose lines have the offsets 0, 1, 2 and so on.
    fn index(lines: &[(u32, &str)]) -> GameIndex {
        let manifest = manifest(&["ada", "bo"]);
        let summary = |(offset, &(number, winner))| {
            GameSummary::new(&manifest, offset, &game(&manifest, ada_bo(), number, winner)).unwrap()
        };
        GameIndex::new(
            &Terms { best_of: 3, ..manifest.terms.clone() },
            (0..).zip(lines).map(summary).collect(),
        )
    }

    fn counted(index: &GameIndex) -> Vec<u64> {
        index.match_games(ada_bo()).games.iter().map(|game| game.offset).collect()
    }

    #[test]
    fn wins_go_to_the_contestant_whoever_moved_first_and_in_whatever_order_the_lines_stand() {
        let index = index(&[(3, "bo"), (1, "ada"), (2, "bo")]);
        assert_eq!(counted(&index), [1, 2, 0]);
        assert_eq!(index.match_games(ada_bo()).progress.score.wins, [1, 2]);
        assert!(index.summaries_of(MatchKey { leg: 2, ..ada_bo() }).is_empty());
    }

    #[test]
    fn a_doubled_game_one_after_a_gap_and_one_after_the_end_do_not_count() {
        assert_eq!(counted(&index(&[(1, "ada"), (1, "bo"), (2, "bo")])), [0, 2]);
        assert_eq!(counted(&index(&[(1, "ada"), (3, "ada")])), [0]);
        assert_eq!(counted(&index(&[(1, "ada"), (2, "ada"), (3, "bo")])), [0, 1]);
    }

    #[test]
    fn a_game_is_superseded_by_a_new_version_a_withdrawal_a_changed_judge_or_fresh_seeds() {
        let before = manifest(&["ada", "bo"]);
        let played = game(&before, ada_bo(), 1, "ada");
        let is_current = |change: fn(&mut Manifest, &GameRecord)| {
            let mut after = before.clone();
            change(&mut after, &played);
            GameSummary::new(&after, 0, &played).is_some()
        };
        assert!(is_current(|_, _| {}));
        assert!(!is_current(|after, _| after.contestants[1].version = "new".into()));
        assert!(!is_current(|after, _| after.contestants[1].salt = "new".into()));
        assert!(!is_current(|after, _| _ = after.contestants.remove(0)));
        assert!(!is_current(|after, game| _ = after.overruled.insert(game.versioned_id(), 1)));
    }
}
