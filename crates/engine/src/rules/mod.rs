//! The rules of one game: built in, or held by an organizer's judge.

mod builtin;
mod choices;
pub mod judge;

use referee_common::Result;
use referee_games::Foul;
use referee_record::{ForfeitKind, GameStats, Json, LengthBound, Seat, SeatTerms, Usage};

pub use builtin::BuiltinRules;
pub use choices::Choice;

use crate::runner::Runner;

/// The state of one game, and what may happen next in it. Rules know no bot and no wire format:
/// requests and responses are JSON values, and plain text is a string.
///
/// A value lives for one game. The same responses must lead to the same requests and the same end,
/// since that is how a recorded game is verified.
pub trait Rules: Send {
    /// Called before the first turn, with the terms of each seat.
    fn take_seats(&mut self, _: &[SeatTerms]) {}

    /// Called at the start, and whenever every seat that was asked has responded or is out. It is not
    /// called after a forfeit that ends the game, nor after a step that ends it.
    fn next_turn(&mut self, runner: &mut Runner) -> Result<Turn>;

    /// Called when the game is over. An error means that the machine may have spoiled it, so it has no result.
    fn confirm(&self) -> Result<()> {
        Ok(())
    }

    /// Takes the response of a seat that was asked, and gives it back as it is to be recorded.
    /// A foul leaves the game as it was, so the seat can be asked again.
    fn accept(&mut self, seat: Seat, response: Json, cost: ReplyCost) -> Result<Json, Foul>;

    /// In a game of three or more, which goes on after a forfeit: a seat that was asked is out.
    fn accept_absence(&mut self, _: Seat, _: ForfeitKind) {}
}

#[derive(Clone, Copy, Default)]
pub struct ReplyCost {
    pub usage: Usage,
    /// What the seat's clock has left after the reply, if it has one.
    pub clock_ms: Option<u64>,
}

pub struct Turn {
    pub step: NextStep,
    /// The seats that go out before that step.
    pub illegal: Vec<IllegalMove>,
    /// What a replay shows at this point.
    pub display: Option<Json>,
    /// In the first turn: the starting data that the rules drew for this game.
    pub initdata: Option<Json>,
    /// What a person in each of these seats may see.
    pub views: Vec<(Seat, Json)>,
    /// How the latest move of each of these seats is shown in a list.
    pub labels: Vec<(Seat, String)>,
    /// What the record keeps in place of the latest reply of each of these seats.
    pub record_as: Vec<(Seat, Json)>,
    /// At the end: for each seat, or for none.
    pub stats: Vec<GameStats>,
    /// All that a judge wrote.
    pub answer: Option<Json>,
}

impl From<NextStep> for Turn {
    fn from(step: NextStep) -> Turn {
        Turn {
            step,
            illegal: Vec::new(),
            display: None,
            initdata: None,
            views: Vec::new(),
            labels: Vec::new(),
            record_as: Vec::new(),
            stats: Vec::new(),
            answer: None,
        }
    }
}

pub enum NextStep {
    /// Seats that are asked together do not see each other's responses. If none is, the next turn follows at once.
    Ask(Vec<Request>),
    /// A person's reply of the last turn is taken back, and they are to give another.
    AskAgain {
        seat: Seat,
        foul: Foul,
    },
    /// There is a number for each seat, and a higher one ranks higher.
    Over {
        scores: Vec<Json>,
    },
    /// The game passed a bound on its length, and is drawn.
    TooLong(LengthBound),
    JudgeFailed(JudgeFailure),
}

pub struct Request {
    pub seat: Seat,
    pub message: Json,
    /// How many lines its reply has, in the protocol of lines.
    pub lines: u32,
    /// In that protocol, and in place of `lines`: how the last line of its reply starts.
    pub until: Option<String>,
    /// Whether its reply is no move.
    pub is_setup: bool,
    /// The judge's list of legal replies, as it wrote it. [`Choice::list`] reads it.
    pub choices: Option<Json>,
}

impl Request {
    pub fn new(seat: Seat, message: Json) -> Request {
        Request { seat, message, lines: 1, until: None, is_setup: false, choices: None }
    }
}

/// A forfeit that the rules declare after they have taken the reply.
pub struct IllegalMove {
    pub seat: Seat,
    pub reason: String,
}

/// A judge crashed, or wrote nonsense, after the responses of these seats. With no seats, that was in its first turn.
#[derive(Clone)]
pub struct JudgeFailure {
    pub seats: Vec<Seat>,
    pub reason: String,
    /// What the judge was given.
    pub input: String,
    /// All that it has written to standard error since it was started.
    pub stderr: String,
    /// Whether the game goes on without those seats: the rules are then asked for this turn again.
    pub goes_on: bool,
}
