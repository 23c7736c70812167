//! Pick-15: take numbers from 1 to 9 in turn, and win by holding three that sum to 15.

use std::fmt;

use crate::{BuiltinGame, Foul, Game, GameType, Names, Side, Status, Variant, words};

pub const GAME: BuiltinGame = BuiltinGame { kind: &Pick15Type, variant: [0, 0] };

struct Pick15Type;

crate::register!(Pick15Type);

impl GameType for Pick15Type {
    fn name(&self) -> &'static str {
        "pick15"
    }

    fn start(&self, _: Variant) -> Box<dyn Game> {
        Box::new(Position::default())
    }

    fn most_moves(&self, _: Variant) -> f64 {
        4.5
    }

    fn read_name(&self, name: &str) -> Option<Result<Variant, String>> {
        ["pick15", "pick-15"].contains(&name).then_some(Ok(GAME.variant))
    }

    fn records_only_moves(&self) -> bool {
        true
    }
}

/// On this square, the triples that sum to 15 are the lines of tic-tac-toe.
pub const MAGIC_SQUARE: [[u8; 3]; 3] = [[8, 1, 6], [3, 5, 7], [4, 9, 2]];

const TRIPLES: [[u8; 3]; 8] =
    [[1, 5, 9], [1, 6, 8], [2, 4, 9], [2, 5, 8], [2, 6, 7], [3, 4, 8], [3, 5, 7], [4, 5, 6]];

/// A number from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(u8);

impl Number {
    pub fn new(value: i32) -> Option<Number> {
        (1..=9).contains(&value).then_some(Number(value as u8))
    }

    pub fn all() -> impl DoubleEndedIterator<Item = Number> + Clone {
        (1..=9).map(Number)
    }

    pub fn get(self) -> u8 {
        self.0
    }

    /// Reads a `game.out`.
    pub fn parse(reply: &str) -> Result<Number, Foul> {
        let word = reply.trim();
        let value = words::integer(word).ok_or_else(|| {
            Foul::Malformed(format!("wrote {}; a move is one number from 1 to 9", words::quote(reply)))
        })?;
        Number::new(value).ok_or_else(|| Foul::Illegal(format!("took {value}, which is not from 1 to 9")))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The numbers that one side holds. Displayed in ascending order, as a line of `game.in`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand(u16);

impl Hand {
    pub fn holds(self, number: Number) -> bool {
        self.0 >> number.0 & 1 == 1
    }

    #[must_use]
    pub fn with(self, number: Number) -> Hand {
        Hand(self.0 | 1 << number.0)
    }

    pub fn numbers(self) -> impl DoubleEndedIterator<Item = Number> + Clone {
        Number::all().filter(move |&number| self.holds(number))
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Three of its numbers that sum to 15.
    pub fn winning_triple(self) -> Option<[Number; 3]> {
        let triple = TRIPLES.iter().find(|triple| triple.iter().all(|&n| self.holds(Number(n))))?;
        Some(triple.map(Number))
    }

    pub fn wins(self) -> bool {
        self.winning_triple().is_some()
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = String::with_capacity(18);
        for Number(number) in self.numbers() {
            line.push(char::from(b'0' + number));
            line.push(' ');
        }
        f.pad(line.trim_end())
    }
}

// This is a macro because `format!` takes only a literal.
macro_rules! input_form {
    () => {
        "{mine}\n{theirs}\n"
    };
}

/// `game.in`, with the name of each [`Hand`] in braces.
pub const INPUT_FORM: &str = input_form!();

/// The state of a game. The default is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    hands: [Hand; 2],
}

impl Position {
    /// Reads a `game.in`, if it is one of a position with a move to make.
    pub fn from_input(text: &str) -> Option<Position> {
        let mut lines = text.lines();
        let mut hand = || {
            let mut numbers = lines.next().unwrap_or("").split_whitespace();
            numbers.try_fold(Hand::default(), |hand, word| Some(hand.with(Number::parse(word).ok()?)))
        };
        let mine = hand()?;
        let theirs = hand()?;
        let hands = match theirs.count().checked_sub(mine.count())? {
            0 => [mine, theirs],
            1 => [theirs, mine],
            _ => return None,
        };
        let position = Position { hands };
        (mine.0 & theirs.0 == 0 && matches!(position.status(), Status::ToMove(_))).then_some(position)
    }

    pub fn hand(self, side: Side) -> Hand {
        self.hands[side.index()]
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn mover(self) -> Side {
        if self.hands[0].count() == self.hands[1].count() { Side::First } else { Side::Second }
    }

    pub fn holder(self, number: Number) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.hand(side).holds(number))
    }

    /// The position after the mover takes `number`, if that is legal.
    pub fn take(mut self, number: Number) -> Option<Position> {
        let (Status::ToMove(side), None) = (self.status(), self.holder(number)) else { return None };
        self.hands[side.index()] = self.hand(side).with(number);
        Some(self)
    }

    /// Each legal move in ascending order, with the position that it leads to.
    pub fn moves(self) -> impl DoubleEndedIterator<Item = (Number, Position)> + Clone {
        Number::all().filter_map(move |number| Some((number, self.take(number)?)))
    }
}

impl Game for Position {
    fn status(&self) -> Status {
        match Side::BOTH.into_iter().find(|&side| self.hand(side).wins()) {
            Some(side) => Status::Won(side),
            None if self.hands[0].count() == 5 => Status::Drawn,
            None => Status::ToMove(self.mover()),
        }
    }

    fn input(&self) -> String {
        format!(input_form!(), mine = self.hand(self.mover()), theirs = self.hand(self.mover().other()))
    }

    fn play(&mut self, reply: &str, names: Names) -> Result<String, Foul> {
        let number = Number::parse(reply)?;
        if let Some(holder) = self.holder(number) {
            return Err(Foul::Illegal(format!("took {number}, which {} holds", names[holder.index()])));
        }
        *self = self.take(number).ok_or_else(crate::game_is_over)?;
        Ok(number.to_string())
    }

    fn draw(&self, names: Names) -> String {
        const MARKS: [char; 2] = ['X', 'O'];
        let legend = |side: usize| format!("{} {}: {}", MARKS[side], names[side], self.hands[side]);
        let free = Hand(!(self.hands[0].0 | self.hands[1].0));
        let mark = |n: u8| self.holder(Number(n)).map_or('.', |side| MARKS[side.index()]);
        let rows = MAGIC_SQUARE.into_iter().zip([legend(0), legend(1), format!("  free: {free}")]);
        rows.map(|([a, b, c], side)| {
            format!("{a} {b} {c}    {} {} {}    {}\n", mark(a), mark(b), mark(c), side.trim_end())
        })
        .collect()
    }

    fn boxed_clone(&self) -> Box<dyn Game> {
        Box::new(*self)
    }
}
