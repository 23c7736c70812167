//! Plays one pair of matches, and keeps what a duel needs of it.

use std::sync::Arc;

use referee_common::{Result, files};
use referee_engine::{Bot, Runner};
use referee_record::{Forfeit, GameKey, GameRecord, GameResult, MatchScore, Outcome, Seed, legs};
use referee_toolchain::Build;
use serde::Serialize;

use super::SIDES;
use crate::arena::Arena;

/// The new bot's games.
#[derive(Clone, Copy, Default, Serialize)]
pub struct GameCounts {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

pub struct PairResult {
    /// The new bot's half-points: 2 for a match that it won and 1 for a drawn one.
    pub half_points: usize,
    pub games: GameCounts,
    pub forfeits: Vec<Forfeit>,
    /// Whether a game passed the limit on its length.
    pub too_long: bool,
    /// The hash of every game's moves and winner.
    pub moves: blake3::Hash,
    pub played: Vec<PlayedGame>,
}

pub struct PlayedGame {
    pub record: GameRecord,
    /// The last input of each seat.
    pub inputs: Vec<String>,
}

impl PlayedGame {
    fn play(
        arena: &Arena,
        bots: &[&Arc<Bot>],
        key: GameKey,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<PlayedGame> {
        let (record, inputs) = arena.driver.play_keeping_inputs(bots, key, seed, runner)?;
        Ok(PlayedGame { record, inputs })
    }
}

impl PairResult {
    pub fn play(arena: &Arena, seed: &Seed, index: u32, runner: &mut Runner) -> Result<PairResult> {
        let bots = [&arena.contestants[0].bot, &arena.contestants[1].bot];
        let mut half_points = 0;
        let mut games = GameCounts::default();
        let mut forfeits = Vec::new();
        let mut too_long = false;
        let mut moves = blake3::Hasher::new();
        let mut played = Vec::new();
        let is_solitaire = arena.terms.game.players() == 1;
        for leg in legs(2) {
            let mut score = MatchScore::new(arena.terms.best_of);
            while !score.is_over() {
                let key =
                    GameKey { round: index + 1, leg, game: score.played + 1, ..GameKey::first_of(&SIDES) };
                let (result, records) = if is_solitaire {
                    play_one_deal(arena, bots, key, seed, runner)?
                } else {
                    let game = PlayedGame::play(arena, &bots, key, seed, runner)?;
                    (GameResult::of(&game.record, SIDES), vec![game])
                };
                arena.context.cancel.check()?;
                score.add(result);
                match result {
                    GameResult::WonBy(0) => games.wins += 1,
                    GameResult::WonBy(_) => games.losses += 1,
                    GameResult::Drawn | GameResult::LostByBoth => games.draws += 1,
                }
                for PlayedGame { record: game, .. } in &records {
                    let texts: Vec<&str> = game.moves.iter().map(|played| played.text.as_str()).collect();
                    moves.update(format!("{texts:?} {result:?}").as_bytes());
                    too_long |= game.endless;
                    forfeits.extend(game.forfeits.iter().cloned());
                }
                played.extend(records);
            }
            half_points += match score.outcomes() {
                Some([Outcome::Win, _]) => 2,
                Some([Outcome::Draw, _]) => 1,
                _ => 0,
            };
        }
        Ok(PairResult { half_points, games, forfeits, too_long, moves: moves.finalize(), played })
    }
}

/// In a game of one player, both bots play the same deal, and the higher number wins. Each match has its own deals.
fn play_one_deal(
    arena: &Arena,
    bots: [&Arc<Bot>; 2],
    key: GameKey,
    seed: &Seed,
    runner: &mut Runner,
) -> Result<(GameResult, Vec<PlayedGame>)> {
    let mut records = Vec::new();
    for (bot, side) in bots.into_iter().zip(SIDES) {
        let alone =
            GameKey { round: 2 * (key.round - 1) + key.leg, game: key.game, ..GameKey::first_of(&[side]) };
        records.push(PlayedGame::play(arena, &[bot], alone, seed, runner)?);
    }
    let [new, old] = [&records[0].record, &records[1].record]
        .map(|game| game.score_at(0).filter(|_| game.forfeits.is_empty()));
    let places = [u8::from(old > new), u8::from(new > old)];
    Ok((GameResult::of_places(places, new.is_none()), records))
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
