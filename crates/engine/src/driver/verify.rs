//! Checking a recorded game against the rules.

use referee_common::Result;
use referee_record::{GameKey, GameKind, GameRecord, Notation, Seed};

use super::GameDriver;
use crate::game_loop::{GameLoop, LoopState};
use crate::player::RecordedPlayer;
use crate::rules::Rules;
use crate::runner::Runner;

/// Older records were drawn for their length once the whole log passed this many bytes.
const OLDER_LOG_LIMIT: usize = 8 << 20;

impl GameDriver {
    /// Puts a recorded game through the rules again, and runs no bot. Gives what does not follow, if anything.
    pub fn find_mismatch(
        &self,
        record: &GameRecord,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let key = record.key().opened_by(&record.first);
        let mismatch = self.replay(self.start(key, seed)?, record, key, runner)?;
        let GameKind::Judge(terms) = &self.game else { return Ok(mismatch) };
        if mismatch.is_none() || (record.initdata.is_none() && !record.endless) {
            return Ok(mismatch);
        }
        let mut rules = self.start_judge(terms, key, seed)?;
        // A judge with randomness of its own repeats a game only if it is given the data that it drew.
        if let Some(drawn) = &record.initdata {
            rules.initdata = drawn.clone();
        }
        if record.endless {
            rules.max_input_bytes = Some(OLDER_LOG_LIMIT);
        }
        self.replay(Box::new(rules), record, key, runner)
    }

    fn replay(
        &self,
        rules: Box<dyn Rules>,
        record: &GameRecord,
        key: GameKey,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let notation = Notation::of(&self.game);
        let [mut first, mut second] = record.names().map(|name| RecordedPlayer::new(record, name, notation));
        let mut game = GameLoop::new(rules, notation, &key.seats(), &[&mut first, &mut second]);
        while game.step(&mut [&mut first, &mut second], runner)? != LoopState::Over {
            if let Some(mismatch) = first.mismatch().or_else(|| second.mismatch()) {
                return Ok(Some(mismatch));
            }
        }
        Ok(compare_endings(&game.into_record(key), record))
    }
}

/// `expected` is the game as the rules give it from the recorded moves.
fn compare_endings(expected: &GameRecord, record: &GameRecord) -> Option<String> {
    let kinds = |game: &GameRecord| game.names().map(|name| game.forfeit_kind(name));
    let winner = |game: &GameRecord| game.winner.clone().unwrap_or("nobody".into());
    if expected.moves.len() < record.moves.len() {
        Some(format!("it ends after move {}, but {} are recorded", expected.moves.len(), record.moves.len()))
    } else if kinds(expected) != kinds(record) || expected.forfeits.len() != record.forfeits.len() {
        Some("its forfeits do not follow from its moves".into())
    } else if expected.winner != record.winner {
        Some(format!("the winner is {}, but {} is recorded", winner(expected), winner(record)))
    } else {
        None
    }
}
