//! Plays one pair of matches, or reads it from the duel's folder.

use referee_common::{Result, files};
use referee_engine::Runner;
use referee_record::duel::{PairFormat, SIDES};
use referee_record::{GameKey, GameRecord, MatchScore, Seed, legs};
use referee_toolchain::Build;

use super::folder::{GamesOnFile, SeatInputs};
use crate::arena::Arena;

/// The name of a bot of the field, from 0. These names come before both sides' in sorted order, so both get the same seats.
pub fn field_name(index: usize) -> String {
    format!("field{}", index + 1)
}

#[derive(Default)]
pub struct PlayedPair {
    pub games: Vec<GameRecord>,
    /// For each of the games.
    pub seen: Vec<GameSighting>,
}

pub struct GameSighting {
    pub is_on_file: bool,
    /// The last input of each seat, where it is known.
    pub inputs: SeatInputs,
}

pub struct PairPlayer<'a> {
    pub arena: &'a Arena,
    pub seed: &'a Seed,
    pub on_file: &'a GamesOnFile,
}

impl PairPlayer<'_> {
    /// `index` counts the pairs from 0.
    pub fn play(&self, index: u32, runner: &mut Runner) -> Result<PlayedPair> {
        let format = PairFormat::of(&self.arena.terms);
        let field = Vec::from_iter((0..format.players - 1).map(field_name));
        let table_of = |side| Vec::from_iter(field.iter().map(String::as_str).chain([side]));
        let tables = if format.is_head_to_head() { vec![SIDES.into()] } else { SIDES.map(table_of).to_vec() };
        let rounds = index * format.rounds() + 1..=(index + 1) * format.rounds();
        let mut pair = PlayedPair::default();
        for (round, leg) in rounds.flat_map(|round| legs(format.players).map(move |leg| (round, leg))) {
            let mut score = MatchScore::new(format.best_of);
            // A table of three or more plays all the games of a match.
            while score.played < format.best_of && (format.players > 2 || !score.is_over()) {
                for table in &tables {
                    let key = GameKey { round, leg, game: score.played + 1, ..GameKey::first_of(table) };
                    self.add_game(key, &mut pair, runner)?;
                }
                score.add(format.compare(&pair.games[pair.games.len() - tables.len()..]));
            }
        }
        Ok(pair)
    }

    fn add_game(&self, key: GameKey, pair: &mut PlayedPair, runner: &mut Runner) -> Result<()> {
        let on_file = self.on_file.read(&key.id())?;
        let is_on_file = on_file.is_some();
        let (game, inputs) = match on_file {
            Some(found) => found,
            None => {
                let bot = |name| &self.arena.contestant(name).expect("the arena has every player").bot;
                let bots = Vec::from_iter(key.table.into_iter().map(bot));
                let (game, inputs) = self.arena.driver.play_keeping_inputs(&bots, key, self.seed, runner)?;
                (game, inputs.into_iter().enumerate().collect())
            }
        };
        self.arena.context.cancel.check()?;
        pair.games.push(game);
        pair.seen.push(GameSighting { is_on_file, inputs });
        Ok(())
    }
}

/// Whether the two were handed in with the same content and settings. The name of a lone file does not matter.
pub fn same_program(new: &Build, old: &Build) -> bool {
    let lone_file = |build: &Build| {
        let folder = build.submission.folder()?;
        let [file] = &files::walk(folder).ok()?[..] else { return None };
        std::fs::read(folder.join(file)).ok()
    };
    let same_content = new.submission.built_hash() == old.submission.built_hash()
        || lone_file(new).is_some_and(|it| Some(it) == lone_file(old));
    same_content
        && new.submission.settings == old.submission.settings
        && new.submission.recipe == old.submission.recipe
        && new.language == old.language
}
