//! Plays one pair of matches, and keeps what a duel needs of it.

use referee_common::{Result, files};
use referee_engine::Runner;
use referee_record::{Forfeit, GameKey, GameResult, LEGS, MatchScore, Outcome, Seed};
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
}

impl PairResult {
    pub fn play(arena: &Arena, seed: &Seed, index: u32, runner: &mut Runner) -> Result<PairResult> {
        let bots = [&arena.contestants[0].bot, &arena.contestants[1].bot];
        let (mut half_points, mut games, mut forfeits, mut too_long) =
            (0, GameCounts::default(), Vec::new(), false);
        let mut moves = blake3::Hasher::new();
        for leg in LEGS {
            let mut score = MatchScore::new(arena.terms.best_of);
            while !score.is_over() {
                let key = GameKey { pair: SIDES, round: index + 1, leg, game: score.played + 1 };
                let game = arena.driver.play(bots, key, seed, runner)?;
                arena.context.cancel.check()?;
                let result = GameResult::of(&game, SIDES);
                score.add(result);
                match result {
                    GameResult::WonBy(0) => games.wins += 1,
                    GameResult::WonBy(_) => games.losses += 1,
                    GameResult::Drawn | GameResult::LostByBoth => games.draws += 1,
                }
                let played: Vec<&str> = game.moves.iter().map(|played| played.text.as_str()).collect();
                moves.update(format!("{played:?} {:?}", game.winner).as_bytes());
                too_long |= game.endless;
                forfeits.extend(game.forfeits);
            }
            half_points += match score.outcomes() {
                Some([Outcome::Win, _]) => 2,
                Some([Outcome::Draw, _]) => 1,
                _ => 0,
            };
        }
        Ok(PairResult { half_points, games, forfeits, too_long, moves: moves.finalize() })
    }
}

/// Whether the two were handed in with the same content. The name of a lone file does not matter.
pub fn same_program(new: &Build, old: &Build) -> bool {
    let lone_file = |build: &Build| {
        let folder = build.submission.folder()?;
        let [file] = &files::walk(folder).ok()?[..] else { return None };
        std::fs::read(folder.join(file)).ok()
    };
    let same_content = new.submission.hash == old.submission.hash
        || lone_file(new).is_some_and(|it| Some(it) == lone_file(old));
    same_content && new.submission.recipe == old.submission.recipe && new.language == old.language
}
