//! A built-in game as [`Rules`].

use referee_common::Result;
use referee_games::{BuiltinGame, Foul, Game, Names, Side, Status};
use referee_record::{Json, Seat};
use serde_json::json;

use super::{NextStep, ReplyCost, Request, Rules, Turn};
use crate::runner::Runner;

pub struct BuiltinRules {
    game: Box<dyn Game>,
    person: Option<Seat>,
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
        BuiltinRules {
            game: game.start(),
            person,
            names_for: [0, 1].map(|seat| names_for(seat).map(String::from)),
        }
    }

    /// This and the next are written as a judge would write them.
    fn choices(&self) -> Option<Json> {
        let choices = self.game.choices().into_iter();
        let listed = Vec::from_iter(choices.map(|choice| json!({"move": choice.reply, "at": choice.at})));
        (!listed.is_empty()).then(|| Json::of(&listed))
    }

    fn scene(&self, viewer: Option<Side>) -> Option<Json> {
        self.game.scene(viewer).map(|scene| Json::of(&json!({"scene": scene})))
    }
}

impl Rules for BuiltinRules {
    fn next_turn(&mut self, _: &mut Runner) -> Result<Turn> {
        let over = |winner: Option<Side>| {
            let scores = Side::BOTH.map(|side| Json::of(&u8::from(Some(side) == winner)));
            NextStep::Over { scores: scores.into() }
        };
        let step = match self.game.status() {
            Status::ToMove(side) => {
                let request = Request::new(Seat(side.index()), Json::of(&self.game.input()));
                NextStep::Ask(vec![Request { choices: self.choices(), ..request }])
            }
            Status::Won(side) => over(Some(side)),
            Status::Drawn => over(None),
        };
        let view = |seat: Seat| Some((seat, self.scene(Some(Side::BOTH[seat.0]))?));
        Ok(Turn {
            display: self.scene(None),
            views: self.person.and_then(view).into_iter().collect(),
            ..step.into()
        })
    }

    fn accept(&mut self, seat: Seat, response: Json, _: ReplyCost) -> Result<Json, Foul> {
        let [first, second] = &self.names_for[seat.0];
        self.game.play(&response.text(), [first, second]).map(|canonical| Json::of(&canonical))
    }
}
