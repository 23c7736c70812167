//! The one loop that steps a game: it takes requests from the rules, puts them to the players, gives the
//! responses back to the rules, and writes down what happened.

mod transcript;

use std::collections::VecDeque;

use referee_common::{Error, Result, text};
use referee_games::Foul;
use referee_record::{
    Clock, Forfeit, ForfeitKind, ForfeitReason, GameKey, GameRecord, GameStats, Json, LengthBound, Move,
    Notation, RunningClock, Seat, SeatTerms,
};

use crate::player::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::rules::{IllegalMove, JudgeFailure, NextStep, ReplyCost, Request, Rules, Turn};
use crate::runner::Runner;
use transcript::Transcript;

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
    /// These three are by seat.
    names: Vec<String>,
    seat_terms: Vec<SeatTerms>,
    clocks: Vec<Option<RunningClock>>,
    /// The requests of this turn that have no answer yet.
    pending: VecDeque<Request>,
    /// The requests of this turn that have one.
    answered: Vec<Request>,
    /// Why the rules took back the reply to the first pending request.
    late_foul: Option<Foul>,
    /// Whether the rules have ended the game.
    ended: bool,
    /// Whether the rules have put a seat out while they went on asking.
    pub(crate) had_illegal_in_request: bool,
    /// These two are by seat, if the rules gave any.
    scores: Vec<Json>,
    stats: Vec<GameStats>,
    turns: u32,
    passed_bound: Option<LengthBound>,
    transcript: Transcript,
    /// How many of its moves the rules have answered.
    settled_moves: usize,
    /// Whether any request for a move has listed its choices.
    pub has_had_choices: bool,
    forfeits: Vec<Forfeit>,
    initdata: Option<Json>,
    first_display: Option<Json>,
    first_answer: Option<Json>,
    latest_answer: Option<Json>,
    /// By seat.
    views: Vec<Option<Json>>,
    judge_failure: Option<JudgeFailure>,
}

impl GameLoop {
    pub fn new(
        mut rules: Box<dyn Rules>,
        notation: Notation,
        names: &[&str],
        players: &[&mut dyn Player],
    ) -> GameLoop {
        let seat_terms = Vec::from_iter(players.iter().map(|player| player.terms()));
        rules.take_seats(&seat_terms);
        let mut game = GameLoop {
            clocks: seat_terms.iter().map(|terms| terms.pace.clock.map(Clock::start)).collect(),
            seat_terms,
            rules,
            notation,
            names: names.iter().map(|&name| name.into()).collect(),
            pending: VecDeque::new(),
            answered: Vec::new(),
            late_foul: None,
            ended: false,
            had_illegal_in_request: false,
            scores: Vec::new(),
            stats: Vec::new(),
            passed_bound: None,
            transcript: Transcript::new(notation, names.len()),
            settled_moves: 0,
            has_had_choices: false,
            forfeits: Vec::new(),
            initdata: None,
            first_display: None,
            first_answer: None,
            latest_answer: None,
            views: vec![None; names.len()],
            judge_failure: None,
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

    /// Goes as far as it can without asking a player. Gives the request that is next, unless the game is over.
    pub fn prepare(&mut self, runner: &mut Runner) -> Result<Option<&Request>> {
        while self.pending.is_empty() && !self.ended && self.has_players() {
            let turn = self.rules.next_turn(runner)?;
            self.begin_turn(turn);
        }
        match &self.judge_failure {
            Some(failure) if failure.seats.is_empty() => Err(failure_before_any_reply(failure)),
            _ => Ok(self.pending.front()),
        }
    }

    /// Asks one player. A forfeit ends a game of one or two, but only once every seat of that turn has
    /// been asked. A game of more goes on for as long as any seat is in.
    pub fn step(&mut self, players: &mut [&mut dyn Player], runner: &mut Runner) -> Result<LoopState> {
        self.prepare(runner)?;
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
        if let Some(foul) = self.late_foul.take() {
            player.on_foul(foul);
        }
        let prompt = Prompt {
            request: &request.message,
            notation: self.notation,
            lines: request.lines,
            until: request.until.as_deref(),
            is_setup: request.is_setup,
            clock_ms: self.clocks[request.seat.0].map(RunningClock::left_ms),
            choices: request.choices.as_ref(),
            move_number: self.moves().len() + 1,
        };
        let failure = match player.answer(prompt, runner)? {
            PlayerAction::Reply(reply) => match self.accept(&request, reply) {
                Ok(()) => {
                    self.answered.push(request);
                    return Ok(LoopState::Running);
                }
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
                    in_setup: request.is_setup,
                    request: self.notation.write_request(&request.message),
                    ..forfeit
                });
            }
            None => self.pending.push_front(request),
        }
        Ok(LoopState::Running)
    }

    fn begin_turn(&mut self, turn: Turn) {
        let Turn { step, illegal, display, initdata, views, labels, record_as, stats, answer } = turn;
        for (seat, response) in record_as {
            if self.transcript.latest_reply(seat).is_some_and(|latest| latest.turn == self.turns) {
                self.transcript.replace_reply(seat, &response);
            }
        }
        for (seat, label) in labels {
            self.transcript.label_last_move(&self.names[seat.0], label);
        }
        self.settled_moves = self.moves().len();
        self.stats = stats;
        self.turns += 1;
        match self.transcript.moves.last_mut() {
            Some(last) => last.display = display.or(last.display.take()),
            None => self.first_display = display.or(self.first_display.take()),
        }
        if self.turns == 1 {
            self.initdata = initdata;
            self.first_answer = answer.clone();
        }
        self.latest_answer = answer;
        self.ended = !matches!(step, NextStep::Ask(_) | NextStep::AskAgain { .. });
        self.had_illegal_in_request |= !self.ended && !illegal.is_empty();
        for illegal in illegal {
            self.put_out(illegal);
        }
        match step {
            NextStep::Ask(_) if !self.has_players() => {}
            NextStep::Ask(requests) => self.ask(requests),
            NextStep::AskAgain { seat, foul } => self.take_back(seat, foul),
            NextStep::TooLong(bound) => self.passed_bound = Some(bound),
            NextStep::Over { scores } => self.scores = scores,
            NextStep::JudgeFailed(failure) => self.blame(failure),
        }
        for (seat, view) in views {
            self.views[seat.0] = Some(view);
        }
    }

    /// A seat that is asked for a move does not keep an older view.
    fn ask(&mut self, requests: Vec<Request>) {
        for request in &requests {
            self.transcript.add_request(request);
            if !request.is_setup {
                self.views[request.seat.0] = None;
                self.has_had_choices |= request.choices.is_some();
            }
        }
        self.answered.clear();
        self.pending = requests.into();
    }

    fn take_back(&mut self, seat: Seat, foul: Foul) {
        self.transcript.take_back(seat);
        self.settled_moves = self.moves().len();
        self.pending.extend(self.answered.extract_if(.., |request| request.seat == seat));
        self.late_foul = Some(foul);
        self.turns -= 1;
    }

    /// The forfeit is dated to the seat's latest reply, however late the rules name it.
    fn put_out(&mut self, IllegalMove { seat, reason }: IllegalMove) {
        if self.forfeit_kind(seat).is_none() {
            let forfeit = self.forfeit(seat, ForfeitReason::new(ForfeitKind::IllegalMove, reason));
            let latest = self.transcript.latest_reply(seat);
            let turn = forfeit.turn.map(|now| latest.map_or(now, |latest| latest.turn));
            let in_setup = latest.is_some_and(|latest| latest.is_setup);
            self.forfeits.push(Forfeit { turn, in_setup, ..forfeit });
        }
    }

    fn blame(&mut self, failure: JudgeFailure) {
        if failure.goes_on {
            self.ended = false;
            self.turns -= 1;
        }
        let detail = format!("the judge failed on its reply: {}", failure.reason);
        for &seat in &failure.seats {
            self.forfeits.push(Forfeit {
                in_setup: self.transcript.latest_reply(seat).is_some_and(|latest| latest.is_setup),
                judge_input: Some(failure.input.clone()),
                judge_stderr: failure.stderr.clone(),
                ..self.forfeit(seat, ForfeitReason::new(ForfeitKind::BrokeJudge, &detail))
            });
        }
        self.judge_failure = Some(failure);
    }

    fn accept(&mut self, request: &Request, reply: Reply) -> Result<(), Foul> {
        let Seat(seat) = request.seat;
        let mut clock = self.clocks[seat];
        if let Some(clock) = clock.as_mut().filter(|_| !request.is_setup) {
            clock.count_move(reply.usage.time_ms);
        }
        let cost = ReplyCost { usage: reply.usage, clock_ms: clock.map(RunningClock::left_ms) };
        let response = self.rules.accept(request.seat, reply.response, cost)?;
        self.clocks[seat] = clock;
        self.transcript.add_reply(self.turns, self.names[seat].clone(), request, Reply { response, ..reply });
        Ok(())
    }

    fn forfeit(&self, seat: Seat, reason: ForfeitReason) -> Forfeit {
        Forfeit {
            turn: self.continues_after_forfeit().then_some(self.turns),
            after_moves: self.continues_after_forfeit().then_some(self.moves().len()),
            ..Forfeit::new(&self.names[seat.0], reason)
        }
    }

    fn records_requests(&self) -> bool {
        self.notation != Notation::MovesOnly
    }

    fn has_players(&self) -> bool {
        if self.continues_after_forfeit() {
            self.still_in().next().is_some()
        } else {
            self.forfeits.is_empty()
        }
    }

    fn continues_after_forfeit(&self) -> bool {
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
        &self.transcript.moves
    }

    /// Those of them that the rules have answered. The rules may still shorten the others.
    pub(crate) fn settled_moves(&self) -> &[Move] {
        &self.moves()[..self.settled_moves]
    }

    pub fn forfeits(&self) -> &[Forfeit] {
        &self.forfeits
    }

    /// The request for a move that a seat has yet to answer in this turn.
    pub fn request_to(&self, seat: Seat) -> Option<&Request> {
        self.pending.iter().find(|request| request.seat == seat && !request.is_setup)
    }

    /// What the judge last said that a person in this seat may see.
    pub fn view_of(&self, seat: Seat) -> Option<&Json> {
        self.views[seat.0].as_ref()
    }

    /// All that the judge wrote in this turn.
    pub fn latest_answer(&self) -> Option<&Json> {
        self.latest_answer.as_ref()
    }

    /// The judge's last failure in this game.
    pub fn judge_failure(&self) -> Option<&JudgeFailure> {
        self.judge_failure.as_ref()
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
        let winner = self.winner().map(|seat| self.names[seat.0].clone());
        let records_requests = self.records_requests();
        GameRecord {
            winner,
            seats: if records_requests { self.names } else { Vec::new() },
            scores: if records_requests { self.scores } else { Vec::new() },
            first_answer: self.first_answer,
            forfeits: self.forfeits,
            prompts_hash: self.transcript.prompts_hash(),
            moves: self.transcript.moves,
            setups: self.transcript.setups,
            seat_terms: if self.seat_terms.iter().all(SeatTerms::is_empty) {
                Vec::new()
            } else {
                self.seat_terms
            },
            stats: self.stats,
            endless: self.passed_bound.is_some(),
            passed_bound: self.passed_bound,
            initdata: self.initdata,
            display: self.first_display,
            ..GameRecord::new(key)
        }
    }
}

fn failure_before_any_reply(JudgeFailure { reason, input, stderr, .. }: &JudgeFailure) -> Error {
    let mut message =
        format!("the judge failed before any reply: {reason}\nIts input was: {}", input.trim_end());
    if !stderr.is_empty() {
        message += &format!("\nIts standard error was:\n{}", text::quoted(stderr).trim_end());
    }
    Error::Machine(message)
}

#[cfg(test)]
mod tests;
