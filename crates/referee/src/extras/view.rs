//! One game as the person who plays it sees it.

use rand_chacha::ChaCha8Rng;
use referee_games::{Foul, Game, Side};
use referee_record::Json;

use super::Level;
use super::page_data::{Hint, PlacedPlane, PlayTable};

/// The terminal and the page both draw from this alone, so it is the one place that decides which of the
/// computer's secrets are shown.
pub trait PlayerView {
    /// What the terminal says of the level before the first game.
    fn welcome(&self) -> &'static str {
        ""
    }

    /// Whether the person must be told their seat, which the drawing does not show.
    fn needs_seat_number(&self) -> bool {
        false
    }

    /// The rules in a few lines.
    fn help(&self) -> &'static str;

    /// The position and the latest moves, for a terminal.
    fn draw(&self) -> String;

    /// What the terminal adds once the game is over.
    fn review(&self) -> String {
        String::new()
    }

    /// The position, for the page.
    fn table(&self) -> PlayTable;

    fn hint_text(&self) -> String;

    fn hint(&self) -> Hint {
        Hint::default()
    }

    /// What the terminal asks for, after the lines of this move that are `typed` already.
    fn prompt(&self, typed: &str) -> String;

    /// Whether a line is a legal move, even if it reads like one of the terminal's commands.
    fn is_listed_move(&self, _line: &str) -> bool {
        false
    }

    /// What has been `typed` of a move, with one more line. Commas and brackets count as spaces.
    fn with_line(&self, typed: &str, line: &str) -> String {
        format!("{typed} {}", line.replace([',', '，', '(', ')'], " "))
    }

    /// What the rules are given for a whole move.
    fn response(&self, typed: &str) -> Result<Json, Foul> {
        Ok(Json::of(typed))
    }

    /// Whether `typed` is the start of a move that takes more lines.
    fn needs_more_lines(&self, _typed: &str) -> bool {
        false
    }

    /// `None` if the legal moves are not known.
    fn random_move(&self, rng: &mut ChaCha8Rng) -> Option<String>;

    /// A random opening for the page to offer, in a game that opens with a placement.
    fn random_placement(&self, _rng: &mut ChaCha8Rng) -> Option<Vec<PlacedPlane>> {
        None
    }
}

/// What a view is made from, secrets included.
#[derive(Clone, Copy)]
pub struct ViewSource<'a> {
    /// The accepted moves of both sides.
    pub moves: &'a [String],
    /// The person's side.
    pub me: Side,
    pub is_over: bool,
    /// `None` against the person's own bots.
    pub level: Option<Level>,
}

impl ViewSource<'_> {
    /// Plays the moves, from the game's `start`.
    pub fn position<G: Game>(self, mut start: G) -> G {
        for text in self.moves {
            start.play(text, ["", ""]).expect("only accepted moves are kept");
        }
        start
    }
}
