//! Pick-15 for a person: the numbers, the magic square, and where each move leads.

use std::cmp::Ordering;

use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use referee_games::pick15::{MAGIC_SQUARE, Number, Position};
use referee_games::{Game, Side};
use referee_record::Outcome;

use super::notes;
use crate::extras::page_data::{Hint, Pick15Table, PlayTable};
use crate::extras::view::{PlayerView, ViewSource};

pub struct Pick15View {
    position: Position,
    /// In the order of the moves.
    taken: Vec<Number>,
    me: Side,
}

impl Pick15View {
    pub fn new(source: ViewSource) -> Pick15View {
        let taken = source.moves.iter().flat_map(|text| Number::parse(text)).collect();
        Pick15View { position: source.position(Position::default()), taken, me: source.me }
    }

    /// Each free number, with where it leads its taker under best play.
    fn outcomes(&self) -> impl Iterator<Item = (Number, Outcome)> {
        self.position.moves().map(|(number, next)| match referee_bots::pick15::value(next) {
            Ordering::Less => (number, Outcome::Win),
            Ordering::Equal => (number, Outcome::Draw),
            Ordering::Greater => (number, Outcome::Loss),
        })
    }
}

impl PlayerView for Pick15View {
    fn help(&self) -> &'static str {
        "Take numbers from 1 to 9 in turn. Whoever holds three that sum to 15 wins.\n"
    }

    fn draw(&self) -> String {
        let mut drawing =
            self.position.draw(Side::BOTH.map(|side| if side == self.me { "you" } else { "computer" }));
        if let Some(&last) = self.taken.last()
            && self.position.holder(last) != Some(self.me)
        {
            drawing += &format!("The computer took {last}.\n");
        }
        drawing
    }

    fn table(&self) -> PlayTable {
        let taken = self.taken.iter().map(|number| number.get()).collect();
        PlayTable::Pick15(Pick15Table {
            taken,
            free: self.position.moves().map(|(number, _)| number.get()).collect(),
            triple: notes::triple(self.position),
            square: notes::square(),
        })
    }

    fn hint_text(&self) -> String {
        let cell = |n: u8| {
            let outcome = self.outcomes().find(|(number, _)| number.get() == n);
            format!("  {n} {:5}", outcome.map_or("-".into(), |(_, outcome)| outcome.to_string()))
        };
        let square = MAGIC_SQUARE.map(|row| format!("{}\n", row.map(cell).concat().trim_end())).concat();
        format!("Where each number leads under best play. Each line of this square sums to 15.\n{square}")
    }

    fn hint(&self) -> Hint {
        Hint {
            values: self.outcomes().map(|(number, outcome)| (number.get(), outcome)).collect(),
            ..Hint::default()
        }
    }

    fn prompt(&self, _: &str) -> String {
        "your number".into()
    }

    fn random_move(&self, rng: &mut ChaCha8Rng) -> Option<String> {
        self.position.moves().choose(rng).map(|(number, _)| number.to_string())
    }
}
