//! Running one program of a recorded game again, to see where it departs from the record.

use std::sync::Arc;

use referee_common::Result;
use referee_record::{Clock, Forfeit, ForfeitKind, GameRecord, Mismatch, Seat, Seed};

use super::GameDriver;
use super::verify::compare_endings;
use crate::bot::Bot;
use crate::game_loop::{GameLoop, LoopState};
use crate::player::{BotPlayer, Player, RecordedPlayer};
use crate::runner::Runner;

/// The program that is watched. Every other seat gives its recorded moves.
#[derive(Clone, Copy)]
pub enum RepeatedProgram<'a> {
    Judge,
    Bot(Seat, &'a Arc<Bot>),
}

/// The first thing that a program does otherwise than the record says.
#[derive(Clone, PartialEq)]
pub struct Departure {
    /// How many moves of the game were as recorded.
    pub after_moves: usize,
    /// A bot's move or the kind of its forfeit, or the judge's answer.
    pub output: String,
}

/// One run of a program through a recorded game.
pub struct Repetition {
    /// `None` if it did all as recorded, as far as the game went.
    pub departure: Option<Departure>,
    /// Whether a bot's move took so long, then or now, that the machine's speed may have decided it.
    pub is_slow: bool,
}

impl GameDriver {
    /// `seed` is the game's, with its salt. `attempt` counts the calls for one program and game.
    pub fn repeat(
        &self,
        record: &GameRecord,
        seed: &Seed,
        program: RepeatedProgram,
        attempt: u64,
        runner: &mut Runner,
    ) -> Result<Repetition> {
        let key = record.seated_key();
        let notation = self.terms.game.notation();
        runner.whole_game(|runner| {
            let mut recorded = Vec::from_iter(
                record.names().into_iter().map(|name| RecordedPlayer::new(record, name, notation)),
            );
            let mut own = match program {
                RepeatedProgram::Judge => None,
                RepeatedProgram::Bot(seat, bot) => {
                    let mut player = BotPlayer::new(bot.clone(), &self.terms.game, seed.for_seat(key, seat));
                    player.variation = if record.seeded { 0 } else { attempt };
                    Some((seat, player))
                }
            };
            let rules = self.start_again(record, seed, attempt)?;
            let mut game = GameLoop::new(rules, notation, &key.seats(), &seated(&mut recorded, &mut own));
            let mut state = LoopState::Running;
            let mut departure = None;
            while state == LoopState::Running && departure.is_none() {
                state = game.step(&mut seated(&mut recorded, &mut own), runner)?;
                let has_left_the_record = recorded.iter().any(|player| player.mismatch().is_some());
                departure = match program {
                    RepeatedProgram::Judge => has_left_the_record.then(|| latest_answer(&game)),
                    RepeatedProgram::Bot(seat, _) => {
                        game.prepare(runner)?;
                        departure_of_bot(&game, record, record.names()[seat.0])
                    }
                };
                if has_left_the_record {
                    break;
                }
            }
            let RepeatedProgram::Bot(seat, bot) = program else {
                let last = latest_answer(&game);
                let ending = compare_endings(&game.into_record(key), record);
                let ends_otherwise = ending.is_some_and(|mismatch| mismatch != Mismatch::Prompts);
                return Ok(Repetition {
                    departure: departure.or(ends_otherwise.then_some(last)),
                    is_slow: false,
                });
            };
            let name = record.names()[seat.0];
            let again = game.into_record(key);
            let usual_ms = bot.limits.pace.clock.map_or(bot.limits.time_ms, Clock::usual_move_ms);
            let is_slow = record.forfeit_kind(name) == Some(ForfeitKind::Time)
                || again.usage_of(name).any(|usage| usage.time_ms > usual_ms as f64 * SLOW_SHARE);
            Ok(Repetition { departure, is_slow })
        })
    }
}

/// A move that takes more than this share of its time limit may be a search that ends at a deadline.
const SLOW_SHARE: f64 = 0.25;

fn seated<'a>(
    recorded: &'a mut [RecordedPlayer],
    own: &'a mut Option<(Seat, BotPlayer)>,
) -> Vec<&'a mut dyn Player> {
    let mut players = super::as_players(recorded);
    if let Some((seat, player)) = own {
        players[seat.0] = player;
    }
    players
}

fn latest_answer(game: &GameLoop) -> Departure {
    let output = game.latest_answer().map_or("", |answer| answer.as_str()).into();
    Departure { after_moves: game.moves().len(), output }
}

/// The first of its moves that is not the recorded one, or else a forfeit that is not.
fn departure_of_bot(game: &GameLoop, record: &GameRecord, name: &str) -> Option<Departure> {
    for (index, now) in game.settled_moves().iter().enumerate().filter(|(_, now)| now.by == name) {
        if !record.moves.get(index).is_some_and(|then| then.by == name && then.text == now.text) {
            return Some(Departure { after_moves: index, output: now.text.clone() });
        }
    }
    let count = game.moves().len();
    let Forfeit { kind, .. } = game.forfeits().iter().find(|forfeit| forfeit.by == name)?;
    let has_more_moves = record.moves.iter().skip(count).any(|then| then.by == name);
    (has_more_moves || record.forfeit_kind(name) != Some(*kind))
        .then(|| Departure { after_moves: count, output: kind.to_string() })
}
