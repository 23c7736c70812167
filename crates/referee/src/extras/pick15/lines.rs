//! Pick-15: every line that an opponent can play against the bot.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use referee_bots::pick15::value;
use referee_common::Result;
use referee_games::pick15::{Number, Position};
use referee_games::{Game, Side, Status};

use crate::extras::examiner::{AskBot, Question};

/// The bot's move in each position that it can reach. Where it forfeits there is none.
type BotMoves = HashMap<Position, Number>;

/// The counts of the lines, over all the seeds that were walked.
#[derive(Default)]
pub struct Lines {
    pub total: u32,
    /// A forfeit loses its line too.
    pub losing: u32,
    pub shortest_loss: Option<Loss>,
    walks: u32,
    /// For each side, the chances of beating a random mover, summed over the walks.
    win_chances: [f64; 2],
}

/// A game that the bot plays to the end and loses.
pub struct Loss {
    pub side: Side,
    pub seed: u64,
    /// Each move, with the position in which it was made.
    pub moves: Vec<(Position, Number)>,
    pub end: Position,
}

impl Lines {
    /// Adds every line, from both seats, under one seed.
    pub fn walk(&mut self, seed: u64, ask: AskBot) -> Result<()> {
        let bot_moves = learn(seed, ask)?;
        self.walks += 1;
        for side in Side::BOTH {
            let mut counter =
                LineCounter { lines: self, bot_moves: &bot_moves, side, seed, moves: Vec::new() };
            let chance = counter.win_chance(Position::default());
            self.win_chances[side.index()] += chance;
        }
        Ok(())
    }

    /// Against a uniformly random mover.
    pub fn win_rate(&self, side: Side) -> f64 {
        self.win_chances[side.index()] / f64::from(self.walks)
    }
}

/// Asks the bot in every position that an opponent can lead it to, one move deeper at a time.
fn learn(seed: u64, ask: AskBot) -> Result<BotMoves> {
    let replies = |position: Position| position.moves().map(|(_, next)| next);
    let mut bot_moves = BotMoves::new();
    let start = Position::default();
    let mut frontier: Vec<Position> = [start].into_iter().chain(replies(start)).collect();
    while !frontier.is_empty() {
        let questions: Vec<Question> =
            frontier.iter().map(|&position| Question::new(position, seed)).collect();
        let numbers = ask(&questions)?.into_iter().map(|answer| Number::parse(&answer?).ok());
        bot_moves
            .extend(frontier.iter().zip(numbers).filter_map(|(&position, number)| Some((position, number?))));
        let mut seen = HashSet::new();
        frontier = (frontier.iter().filter_map(|position| position.take(*bot_moves.get(position)?)))
            .flat_map(replies)
            .filter(|&next| matches!(next.status(), Status::ToMove(_)) && seen.insert(next))
            .collect();
    }
    Ok(bot_moves)
}

/// A depth-first count of the lines in which the bot has one side.
struct LineCounter<'a> {
    lines: &'a mut Lines,
    bot_moves: &'a BotMoves,
    side: Side,
    seed: u64,
    moves: Vec<(Position, Number)>,
}

impl LineCounter<'_> {
    /// Counts the lines from here on, and gives the bot's chance in them against a random mover.
    fn win_chance(&mut self, position: Position) -> f64 {
        let allowed =
            |number| position.mover() != self.side || self.bot_moves.get(&position) == Some(&number);
        let options: Vec<_> = position.moves().filter(|&(number, _)| allowed(number)).collect();
        if options.is_empty() {
            self.end_at(position);
            return f64::from(position.status() == Status::Won(self.side));
        }
        let mut sum = 0.0;
        for &(number, next) in &options {
            self.moves.push((position, number));
            sum += self.win_chance(next);
            self.moves.pop();
        }
        sum / options.len() as f64
    }

    fn end_at(&mut self, end: Position) {
        let beaten = end.status() == Status::Won(self.side.other());
        let forfeited = end.status() == Status::ToMove(self.side);
        self.lines.total += 1;
        self.lines.losing += u32::from(beaten || forfeited);
        let shortest = &mut self.lines.shortest_loss;
        if beaten && shortest.as_ref().is_none_or(|loss| self.moves.len() < loss.moves.len()) {
            *shortest = Some(Loss { side: self.side, seed: self.seed, moves: self.moves.clone(), end });
        }
    }
}

impl Loss {
    /// The index of the bot's last move in a position that was not yet lost, and the moves that would
    /// have kept it from losing.
    pub fn mistake(&self) -> Option<(usize, Vec<Number>)> {
        let own_moves =
            self.moves.iter().enumerate().filter(|(_, (position, _))| position.mover() == self.side);
        own_moves.rev().find_map(|(index, (position, _))| {
            let holding = position.moves().filter(|&(_, next)| value(next) != Ordering::Greater);
            let holding: Vec<Number> = holding.map(|(number, _)| number).collect();
            (!holding.is_empty()).then_some((index, holding))
        })
    }
}
