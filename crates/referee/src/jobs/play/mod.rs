//! A person plays a match against a bot. A [`MatchFactory`] starts a [`Match`], which the terminal or the web
//! server draws and steps.

mod level;
mod opponent;
mod options;
mod recorder;
mod session;

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_common::{Result, refuse};
use referee_games::BuiltinGame;
use referee_record::Seed;

pub use level::Level;
pub use opponent::OpponentFactory;
pub use options::{First, MatchOptions};
pub use session::Match;

/// How often a wait for the person checks whether it is cancelled.
pub const POLL: Duration = Duration::from_millis(100);

/// What stays the same from one match to the next.
pub struct MatchFactory {
    opponents: OpponentFactory,
    /// For the person's random moves. The computer's choices do not come from it.
    rng: ChaCha8Rng,
}

impl MatchFactory {
    pub fn new(opponents: OpponentFactory) -> Result<MatchFactory> {
        if let Some(out) = &opponents.out {
            recorder::check_folder(out)?;
        }
        let Seed(seed) = opponents.settings.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?;
        let rng = ChaCha8Rng::from_seed(blake3::derive_key("referee random moves 1", seed.as_bytes()));
        Ok(MatchFactory { opponents, rng })
    }

    /// The name of the person's own bot, which takes the place of the levels.
    pub fn against(&self) -> Option<String> {
        self.opponents.against.as_ref().map(|spec| spec.default_name(0))
    }

    /// Refuses a level on a board that it does not play.
    pub fn check(&self, MatchOptions { game, level, .. }: MatchOptions) -> Result<()> {
        if let Some(board) = level.board()
            && self.opponents.against.is_none()
            && !level.plays(game)
        {
            let (level, own) = (level.name(), BuiltinGame::Planes(board));
            refuse!("level {level} is played on {own}, not {game}; level expert plays any board");
        }
        Ok(())
    }

    pub fn start(&mut self, options: MatchOptions) -> Result<Match> {
        self.check(options)?;
        Match::start(options, self.opponents.build(options)?, ChaCha8Rng::from_seed(self.rng.random()))
    }
}
