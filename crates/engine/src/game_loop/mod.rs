//! The one loop that steps a game: it takes requests from the rules, puts them to the players, gives the
//! responses back to the rules, and writes down what happened.

use std::collections::VecDeque;

use referee_common::Result;
use referee_record::{Forfeit, ForfeitKind, ForfeitReason, GameKey, GameRecord, Json, Move, Notation, Seat};

use crate::player::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::rules::{NextStep, Request, Rules, Turn};
use crate::runner::Runner;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopState {
    Running,
    /// A player has no answer yet.
    Waiting,
    Over,
}

/// One game in play, for any number of seats. The caller keeps the players, and passes the same ones, in
/// the order of their seats, to every call.
pub struct GameLoop {
    rules: Box<dyn Rules>,
    notation: Notation,
    /// By seat.
    names: Vec<String>,
    /// The requests of this turn that have no answer yet.
    pending: VecDeque<Request>,
    /// Whether the rules have ended the game.
    ended: bool,
    /// By seat, if the rules gave any.
    scores: Vec<Json>,
    turns: u32,
    too_long: bool,
    moves: Vec<Move>,
    forfeits: Vec<Forfeit>,
    initdata: Option<Json>,
    first_display: Option<Json>,
    first_answer: Option<Json>,
}

impl GameLoop {
    pub fn new(
        rules: Box<dyn Rules>,
        notation: Notation,
        names: &[&str],
        players: &[&mut dyn Player],
    ) -> GameLoop {
        let mut game = GameLoop {
            rules,
            notation,
            names: names.iter().map(|&name| name.into()).collect(),
            pending: VecDeque::new(),
            ended: false,
            scores: Vec::new(),
            too_long: false,
            moves: Vec::new(),
            forfeits: Vec::new(),
            initdata: None,
            first_display: None,
            first_answer: None,
            turns: 0,
        };
        for (seat, player) in Seat::all(names.len()).zip(players) {
            game.forfeits.extend(player.cannot_play().map(|reason| game.forfeit(seat, reason)));
        }
        game
    }

    /// Steps until the game is over or waits for a player.
    pub fn run(&mut self, players: &mut [&mut dyn Player], runner: &mut Runner) -> Result<LoopState> {
        loop {
            match self.step(players, runner)? {
                LoopState::Running => {}
                stopped => return Ok(stopped),
            }
        }
    }

    /// Asks one player. A forfeit ends a game of one or two, but only once every seat of that turn has
    /// been asked. A game of more goes on for as long as any seat is in.
    pub fn step(&mut self, players: &mut [&mut dyn Player], runner: &mut Runner) -> Result<LoopState> {
        while self.pending.is_empty() && !self.ended && self.has_players() {
            let turn = self.rules.next_turn(runner)?;
            self.begin_turn(turn);
        }
        let Some(request) = self.pending.pop_front() else {
            self.rules.confirm()?;
            players.iter().try_for_each(|player| player.confirm())?;
            return Ok(LoopState::Over);
        };
        if let Some(kind) = self.forfeit_kind(request.seat) {
            self.rules.accept_absence(request.seat, kind);
            return Ok(LoopState::Running);
        }
        let player = &mut *players[request.seat.0];
        let prompt =
            Prompt { request: &request.message, lines: request.lines, move_number: self.moves.len() + 1 };
        let failure = match player.answer(prompt, runner)? {
            PlayerAction::Reply(reply) => match self.accept(&request, reply) {
                Ok(()) => return Ok(LoopState::Running),
                Err(foul) => player.on_foul(foul),
            },
            PlayerAction::Forfeit(failure) => Some(failure),
            PlayerAction::Wait => {
                self.pending.push_front(request);
                return Ok(LoopState::Waiting);
            }
        };
        match failure {
            Some(PlayerForfeit { reason, evidence }) => {
                self.rules.accept_absence(request.seat, reason.kind);
                let forfeit = self.forfeit(request.seat, reason);
                self.forfeits.push(Forfeit {
                    evidence,
                    request: self.notation.write_request(&request.message),
                    ..forfeit
                });
            }
            None => self.pending.push_front(request),
        }
        Ok(LoopState::Running)
    }

    fn begin_turn(&mut self, Turn { step, display, initdata, first_answer }: Turn) {
        self.turns += 1;
        match self.moves.last_mut() {
            Some(last) => last.display = display.or(last.display.take()),
            None => self.first_display = display.or(self.first_display.take()),
        }
        if self.turns == 1 {
            (self.initdata, self.first_answer) = (initdata, first_answer);
        }
        self.ended = !matches!(step, NextStep::Ask(_));
        match step {
            NextStep::Ask(requests) => self.pending = requests.into(),
            NextStep::TooLong => self.too_long = true,
            NextStep::Over { scores, illegal } => {
                self.scores = scores;
                for illegal in illegal {
                    if self.forfeit_kind(illegal.seat).is_some() {
                        continue;
                    }
                    self.forfeits.push(
                        self.forfeit(
                            illegal.seat,
                            ForfeitReason::new(ForfeitKind::IllegalMove, illegal.reason),
                        ),
                    );
                }
            }
            NextStep::JudgeFailed(failure) => {
                if failure.goes_on {
                    (self.ended, self.turns) = (false, self.turns - 1);
                }
                let detail = format!("the judge failed on its reply: {}", failure.reason);
                for seat in failure.seats {
                    let forfeit = self.forfeit(seat, ForfeitReason::new(ForfeitKind::BrokeJudge, &detail));
                    self.forfeits.push(Forfeit { judge_input: Some(failure.input.clone()), ..forfeit });
                }
            }
        }
    }

    fn accept(&mut self, request: &Request, reply: Reply) -> Result<(), referee_games::Foul> {
        let accepted = self.rules.accept(request.seat, reply.response, reply.usage)?;
        self.moves.push(Move {
            by: self.names[request.seat.0].clone(),
            text: self.notation.write_response(&accepted),
            time_ms: reply.usage.time_ms,
            memory_kib: reply.usage.memory_kib,
            request: self.notation.write_request(&request.message),
            debug: reply.debug,
            display: None,
        });
        Ok(())
    }

    fn forfeit(&self, seat: Seat, reason: ForfeitReason) -> Forfeit {
        Forfeit {
            turn: self.outlasts_forfeits().then_some(self.turns),
            ..Forfeit::new(&self.names[seat.0], reason)
        }
    }

    fn has_players(&self) -> bool {
        if self.outlasts_forfeits() { self.still_in().next().is_some() } else { self.forfeits.is_empty() }
    }

    fn outlasts_forfeits(&self) -> bool {
        self.names.len() > 2
    }

    fn forfeit_kind(&self, seat: Seat) -> Option<ForfeitKind> {
        self.forfeits.iter().find(|forfeit| forfeit.by == self.names[seat.0]).map(|forfeit| forfeit.kind)
    }

    fn still_in(&self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(self.names.len()).filter(|&seat| self.forfeit_kind(seat).is_none())
    }

    /// The accepted moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// Among the seats that did not forfeit: the only one, or else the only one with the highest score.
    /// A game of one player has no winner.
    fn winner(&self) -> Option<Seat> {
        let score = |seat: Seat| self.scores.get(seat.0).and_then(Json::number);
        let is_best = |&seat: &Seat| self.still_in().all(|other| other == seat || score(seat) > score(other));
        self.still_in().find(is_best).filter(|_| self.names.len() > 1)
    }

    /// The record of a game that is over. `key` must seat the names that the game began with.
    pub fn into_record(self, key: GameKey) -> GameRecord {
        let (winner, is_judged) =
            (self.winner().map(|seat| self.names[seat.0].clone()), self.notation != Notation::MovesOnly);
        GameRecord {
            winner,
            seats: if is_judged { self.names } else { Vec::new() },
            scores: if is_judged { self.scores } else { Vec::new() },
            first_answer: self.first_answer,
            forfeits: self.forfeits,
            moves: self.moves,
            endless: self.too_long,
            initdata: self.initdata,
            display: self.first_display,
            ..GameRecord::new(key)
        }
    }
}

#[cfg(test)]
mod tests;
