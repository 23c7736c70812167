//! Whoever answers the requests of one seat.

mod allowance;
mod bot;
mod person;
mod random;
mod recorded;
mod stderr;

use referee_common::Result;
use referee_games::Foul;
use referee_record::{Evidence, ForfeitReason, Json, Notation, SeatTerms, Usage};

pub use bot::BotPlayer;
pub use person::PersonPlayer;
pub use random::RandomPlayer;
pub(crate) use recorded::RecordedPlayer;

use crate::rules::Choice;
use crate::runner::Runner;

/// One seat of one game. A player is made for that game and dropped after it, so whatever it keeps, such
/// as a history or a running process, never reaches another game.
pub trait Player: Send {
    /// Why it cannot play at all, which forfeits the game before the first move.
    fn cannot_play(&self) -> Option<ForfeitReason> {
        None
    }

    /// Its clock and its options.
    fn terms(&self) -> SeatTerms {
        SeatTerms::default()
    }

    /// What the player does wrong is a [`PlayerAction::Forfeit`]. An error is a fault of the machine,
    /// and leaves the game without a result.
    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction>;

    /// Called when the game is over. An error means that the machine may have spoiled this player's moves,
    /// so the game has no result.
    fn confirm(&self) -> Result<()> {
        Ok(())
    }

    /// The rules refused its last reply. It forfeits, or gives `None` to be asked again.
    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit>;
}

#[derive(Clone, Copy)]
pub struct Prompt<'a> {
    pub request: &'a Json,
    pub notation: Notation,
    /// How many lines the reply has, in the protocol of lines.
    pub lines: u32,
    /// In that protocol, and in place of `lines`: how the last line of the reply starts.
    pub until: Option<&'a str>,
    /// Whether the reply is no move.
    pub is_setup: bool,
    /// What the seat's clock has left, if it has one.
    pub clock_ms: Option<u64>,
    /// The judge's list of legal replies, as it wrote it.
    pub choices: Option<&'a Json>,
    /// Which move of the game this is, from 1, counting every seat's.
    pub move_number: usize,
}

impl Prompt<'_> {
    /// The reply to a setup, for a player who is no program: the first choice, or else an empty text.
    pub fn reply_to_setup(self) -> Option<PlayerAction> {
        let first_choice = || Choice::list(self.choices?, self.notation).ok()?.into_iter().next();
        let response = || first_choice().map_or(Json::of(""), |choice| choice.response);
        self.is_setup.then(|| PlayerAction::Reply(Reply::unmeasured(response())))
    }
}

pub enum PlayerAction {
    Reply(Reply),
    Forfeit(PlayerForfeit),
    /// It has no answer yet. The game pauses, and asks again when it goes on.
    Wait,
}

pub struct Reply {
    pub response: Json,
    pub debug: Option<String>,
    /// As much of its standard error as the record keeps.
    pub stderr: String,
    pub usage: Usage,
}

impl Reply {
    /// A reply that no program made.
    pub fn unmeasured(response: Json) -> Reply {
        Reply { response, debug: None, stderr: String::new(), usage: Usage::default() }
    }
}

/// A player's forfeit of the move that it was asked for.
pub struct PlayerForfeit {
    pub reason: ForfeitReason,
    pub evidence: Option<Evidence>,
}
