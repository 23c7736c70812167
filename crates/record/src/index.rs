//! An index of the journal: a few bytes for each game, which is all that scoring and resuming need.

use crate::game::{ForfeitKind, GameRecord};
use crate::key::MatchKey;
use crate::manifest::Manifest;
use crate::score::{GameResult, MatchScore};

/// One line of the journal. Its result and its arrays are in the order of the match's pair.
#[derive(Clone, Copy)]
pub struct GameSummary {
    pub match_key: MatchKey,
    pub game: u32,
    /// Where its line starts in the journal.
    pub offset: u64,
    pub moves: u32,
    pub result: GameResult,
    pub forfeits: [Option<ForfeitKind>; 2],
    /// A hash of each player's first move, or 0 if it made none.
    pub openings: [u16; 2],
    pub endless: bool,
}

impl GameSummary {
    /// `None` if the game is superseded.
    pub fn new(manifest: &Manifest, offset: u64, game: &GameRecord) -> Option<GameSummary> {
        let mut pair = manifest.players(game)?;
        pair.sort_unstable();
        let names = game.key().pair;
        Some(GameSummary {
            match_key: MatchKey { round: game.round, pair: pair.map(|index| index as u32), leg: game.leg },
            game: game.game,
            offset,
            moves: game.moves.len() as u32,
            result: GameResult::of(game, names),
            forfeits: names.map(|name| game.forfeit_kind(name)),
            openings: names.map(|name| opening_hash(game, name)),
            endless: game.endless,
        })
    }
}

fn opening_hash(game: &GameRecord, name: &str) -> u16 {
    let Some(first) = game.moves.iter().find(|played| played.by == name) else { return 0 };
    first.text.bytes().fold(1u16, |hash, byte| hash.wrapping_mul(251) ^ u16::from(byte)).max(1)
}

/// The games of one match that count, and its score.
pub struct MatchGames<'a> {
    pub key: MatchKey,
    pub games: Vec<&'a GameSummary>,
    pub score: MatchScore,
}

/// The games that are not superseded, whether or not they count.
pub struct GameIndex {
    /// Sorted by match, game and offset.
    summaries: Vec<GameSummary>,
    best_of: u32,
}

impl GameIndex {
    pub fn new(best_of: u32, summaries: Vec<GameSummary>) -> GameIndex {
        let mut index = GameIndex { summaries, best_of };
        index.sort();
        index
    }

    pub fn extend(&mut self, more: impl IntoIterator<Item = GameSummary>) {
        self.summaries.extend(more);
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
        let (mut games, mut score) = (Vec::new(), MatchScore::new(self.best_of));
        for summary in summaries {
            if summary.game == score.played + 1 && !score.is_over() {
                score.add(summary.result);
                games.push(summary);
            }
        }
        MatchGames { key, games, score }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{game, manifest};

    const ADA_BO: MatchKey = MatchKey { round: 1, pair: [0, 1], leg: 1 };

    /// A best of three between ada and bo, whose lines have the offsets 0, 1, 2 and so on.
    fn index(lines: &[(u32, &str)]) -> GameIndex {
        let manifest = manifest(&["ada", "bo"]);
        let summary = |(offset, &(number, winner))| {
            GameSummary::new(&manifest, offset, &game(&manifest, ADA_BO, number, winner)).unwrap()
        };
        GameIndex::new(3, (0..).zip(lines).map(summary).collect())
    }

    fn counted(index: &GameIndex) -> Vec<u64> {
        index.match_games(ADA_BO).games.iter().map(|game| game.offset).collect()
    }

    #[test]
    fn wins_go_to_the_contestant_whoever_moved_first_and_in_whatever_order_the_lines_stand() {
        let index = index(&[(3, "bo"), (1, "ada"), (2, "bo")]);
        assert_eq!(counted(&index), [1, 2, 0]);
        assert_eq!(index.match_games(ADA_BO).score.wins, [1, 2]);
        assert!(index.summaries_of(MatchKey { leg: 2, ..ADA_BO }).is_empty());
    }

    #[test]
    fn a_doubled_game_one_after_a_gap_and_one_after_the_end_do_not_count() {
        assert_eq!(counted(&index(&[(1, "ada"), (1, "bo"), (2, "bo")])), [0, 2]);
        assert_eq!(counted(&index(&[(1, "ada"), (3, "ada")])), [0]);
        assert_eq!(counted(&index(&[(1, "ada"), (2, "ada"), (3, "bo")])), [0, 1]);
    }

    #[test]
    fn a_game_is_superseded_by_a_new_version_a_withdrawal_or_a_changed_judge() {
        let before = manifest(&["ada", "bo"]);
        let played = game(&before, ADA_BO, 1, "ada");
        let is_current = |change: fn(&mut Manifest, &GameRecord)| {
            let mut after = before.clone();
            change(&mut after, &played);
            GameSummary::new(&after, 0, &played).is_some()
        };
        assert!(is_current(|_, _| {}));
        assert!(!is_current(|after, _| after.contestants[1].version = "new".into()));
        assert!(!is_current(|after, _| _ = after.contestants.remove(0)));
        assert!(!is_current(|after, game| _ = after.overruled.insert(game.versioned_id(), 1)));
    }
}
