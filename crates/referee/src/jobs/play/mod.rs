//! A person plays a match against bots. A [`MatchFactory`] starts a [`Match`], which the terminal or the web
//! server draws and steps.

mod opponent;
mod options;
mod recorder;
mod session;

use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use referee_common::{Result, refuse, text};
use referee_record::Seed;

pub use opponent::OpponentFactory;
pub use options::{First, MatchOptions};
pub use session::Match;

use recorder::Recorder;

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
        let Seed(seed) = opponents.settings.config.seed.clone().map(Seed).map_or_else(Seed::random, Ok)?;
        let rng = ChaCha8Rng::from_seed(blake3::derive_key("referee random moves 1", seed.as_bytes()));
        Ok(MatchFactory { opponents, rng })
    }

    /// The names of the bots, unless a level chooses one.
    pub fn against(&self, options: MatchOptions) -> Option<String> {
        let has_levels = options.game.is_some() && self.opponents.against.is_empty();
        let specs = self.opponents.specs(options).ok().filter(|_| !has_levels)?;
        Some(text::list(specs.iter().map(|spec| spec.default_name(0))))
    }

    pub fn players(&self) -> usize {
        self.opponents.players()
    }

    /// `None` where the person can choose the game.
    pub fn fixed_title(&self, options: MatchOptions) -> Option<String> {
        options.game.is_none().then(|| self.opponents.settings.game_title())
    }

    /// Refuses a seat or a bot that the game has no room for, and a level on a board that it does not play.
    pub fn check(&self, options: MatchOptions) -> Result<()> {
        let MatchOptions { game, level, seat, .. } = options;
        let players = self.players();
        let bots = self.opponents.against.len();
        if let Some(seat) = seat.filter(|&seat| seat >= players) {
            refuse!("there is no seat {seat}: the last is {}; under a judge, check --players", players - 1);
        } else if bots >= players {
            let bots = text::count(bots, "bot");
            let seats = text::count(players - 1, "seat");
            refuse!(
                "--against names {bots}, and the game has {seats} beside yours; under a judge, check --players"
            );
        }
        if let Some(own) = options.extras().and_then(|extras| extras.game_at(level))
            && let Some(game) = game.filter(|&game| game != own)
            && self.opponents.against.is_empty()
        {
            let level = level.name();
            refuse!("level {level} is played on {own}, not {game}; expert and master play any board");
        }
        Ok(())
    }

    pub fn start(&mut self, options: MatchOptions) -> Result<Match> {
        self.check(options)?;
        let recorder = self.opponents.out.clone().map(Recorder::new);
        Match::start(
            options,
            self.opponents.build(options)?,
            recorder,
            ChaCha8Rng::from_seed(self.rng.random()),
        )
    }
}
