//! `[adjudication]`, and the flags that override it.

use referee_record::Adjudication;
use serde::Deserialize;

use super::values::Whole;

/// When the engines' own scores end a game of chess. Scores are in hundredths of a pawn
#[derive(Clone, Copy, Default, Deserialize, clap::Args)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct AdjudicationConfig {
    /// An engine loses if both see it at least this far behind [default: never]
    #[arg(long, value_name = "CP", hide_short_help = true)]
    resign_score: Option<Whole<u32, 1, 100_000>>,

    /// For how many moves in a row both must see that [default: 3]
    #[arg(long, value_name = "N", hide_short_help = true)]
    resign_moves: Option<Whole<u32, 1, 1000>>,

    /// A game is drawn if both scores are at most this far from zero [default: never]
    #[arg(long, value_name = "CP", hide_short_help = true)]
    draw_score: Option<Whole<u32, 0, 100_000>>,

    /// For how many moves in a row both must be [default: 8]
    #[arg(long, value_name = "N", hide_short_help = true)]
    draw_moves: Option<Whole<u32, 1, 1000>>,

    /// No game is drawn for its scores before this move [default: 40]
    #[arg(long, value_name = "N", hide_short_help = true)]
    draw_after: Option<Whole<u32, 0, 10_000>>,
}

impl AdjudicationConfig {
    pub fn resolve(self) -> Result<Adjudication, &'static str> {
        if self.resign_score.is_none() && self.resign_moves.is_some() {
            return Err("resign_moves does nothing without resign_score; set that too");
        } else if self.draw_score.is_none() && (self.draw_moves.is_some() || self.draw_after.is_some()) {
            return Err("draw_moves and draw_after do nothing without draw_score; set that too");
        }
        let usual = Adjudication::default();
        Ok(Adjudication {
            resign_score: self.resign_score.map(|score| score.0),
            resign_moves: self.resign_moves.map_or(usual.resign_moves, |moves| moves.0),
            draw_score: self.draw_score.map(|score| score.0),
            draw_moves: self.draw_moves.map_or(usual.draw_moves, |moves| moves.0),
            draw_after: self.draw_after.map_or(usual.draw_after, |number| number.0),
        })
    }
}
