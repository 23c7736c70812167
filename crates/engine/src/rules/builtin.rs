//! A built-in game as [`Rules`].

use referee_common::Result;
use referee_games::{BuiltinGame, Foul, Game, Names, Side, Status};
use referee_record::{Json, Seat, Usage};

use super::{NextStep, Request, Rules, Turn};
use crate::runner::Runner;

pub struct BuiltinRules {
    game: Box<dyn Game>,
    /// For each seat, what the two players are called in the message about a foul of that seat.
    names_for: [[String; 2]; 2],
}

impl BuiltinRules {
    /// The seat of a `person` makes a foul read "took 5, which your own hand holds".
    pub fn new(game: BuiltinGame, names: Names, person: Option<Seat>) -> BuiltinRules {
        let names_for = |offender: usize| {
            [0, 1].map(|holder| match person {
                Some(Seat(person)) if person == holder && person == offender => "your own hand",
                Some(Seat(person)) if person == holder => "your hand",
                Some(Seat(person)) if person == offender => "the computer",
                _ => names[holder],
            })
        };
        BuiltinRules { game: game.start(), names_for: [0, 1].map(|seat| names_for(seat).map(String::from)) }
    }
}

impl Rules for BuiltinRules {
    fn next_turn(&mut self, _: &mut Runner) -> Result<Turn> {
        let over = |winner: Option<Side>| {
            let scores = Side::BOTH.map(|side| Json::of(&u8::from(Some(side) == winner)));
            NextStep::Over { scores: scores.into() }
        };
        Ok(Turn::from(match self.game.status() {
            Status::ToMove(side) => {
                NextStep::Ask(vec![Request::new(Seat(side.index()), Json::of(&self.game.input()))])
            }
            Status::Won(side) => over(Some(side)),
            Status::Drawn => over(None),
        }))
    }

    fn accept(&mut self, seat: Seat, response: Json, _: Usage) -> Result<Json, Foul> {
        let [first, second] = &self.names_for[seat.0];
        self.game.play(&response.text(), [first, second]).map(|canonical| Json::of(&canonical))
    }
}
