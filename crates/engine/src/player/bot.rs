//! A bot in one game: started again for each move, or alive from turn to turn.

use std::sync::Arc;

use referee_common::Result;
use referee_exec::{KeptFiles, ReplyEnd, RunReport};
use referee_games::Foul;
use referee_record::{ForfeitKind, ForfeitReason, GameKind, KEEP_RUNNING, SeatTerms, Usage, move_seed};

use super::allowance::Allowance;
use super::stderr::StderrAllowance;
use super::{Player, PlayerAction, PlayerForfeit, Prompt, RandomPlayer, Reply};
use crate::bot::{Bot, BotCall, BotRun, verdict};
use crate::protocol::{self, BotMessage, Protocol, TurnLimits};
use crate::runner::{LiveSession, Runner};

#[derive(Clone, Copy, PartialEq)]
enum Lifetime {
    Move,
    /// Until it exits. It is then started again.
    WhileItAsks,
    Game,
}

/// The time that a bot has for one reply.
#[derive(Clone, Copy, Default)]
struct TimeGiven {
    limit_ms: u64,
    /// The overtime that it may use.
    bank_ms: u64,
    clock_ms: Option<u64>,
}

pub struct BotPlayer {
    bot: Arc<Bot>,
    protocol: Box<dyn Protocol>,
    /// A game that records only its moves needs none.
    allowance: Option<Allowance>,
    stderr: StderrAllowance,
    /// `builtin:random` plays as this, unless its program knows the game.
    random: Option<RandomPlayer>,
    /// Whether a builtin bot's program could read this game's requests, were they those of a built-in game.
    has_plain_requests: bool,
    seed: u64,
    /// See [`move_seed`].
    pub(crate) variation: u64,
    /// That with which it was last started.
    move_seed: u64,
    /// Whether the seed of a move follows from its input, or else from its number.
    seeds_by_input: bool,
    /// How many it has had.
    turns: u64,
    lifetime: Lifetime,
    session: LiveSession,
    /// What its moves have left, if it keeps its files.
    pub kept_files: KeptFiles,
    /// The overtime that it has left.
    bank_ms: f64,
    /// What it was told of when it was last started.
    told: TimeGiven,
    /// All that it has been given since it was last started.
    pub input: String,
    /// The time and memory of its latest move.
    pub usage: Usage,
    /// The report of its latest move, if that ran to an end.
    pub report: Option<RunReport>,
}

impl BotPlayer {
    /// `seed` is the bot's `REFEREE_SEED` for the whole game.
    pub fn new(bot: Arc<Bot>, game: &GameKind, seed: u64) -> BotPlayer {
        let protocol = protocol::start(game, bot.profile.form);
        let max_reply_kib = game.judge().and_then(|judge| judge.max_reply_kib);
        let allowance = (!game.records_only_moves()).then(|| Allowance::new(max_reply_kib));
        let protocol_rules = game.protocol().rules();
        let lifetime = if protocol_rules.starts_once {
            Lifetime::Game
        } else if bot.profile.stays_alive {
            Lifetime::WhileItAsks
        } else {
            Lifetime::Move
        };
        BotPlayer {
            random: (bot.is_random && !game.records_only_moves()).then(|| RandomPlayer::new(seed)),
            has_plain_requests: !protocol_rules.has_forms && !protocol_rules.starts_once,
            input: String::new(),
            lifetime,
            session: LiveSession::default(),
            kept_files: KeptFiles::default(),
            bank_ms: bot.limits.bank_ms as f64,
            bot,
            protocol,
            allowance,
            stderr: StderrAllowance::default(),
            told: TimeGiven::default(),
            seed,
            variation: 0,
            move_seed: 0,
            seeds_by_input: game.records_only_moves(),
            turns: 0,
            usage: Usage::default(),
            report: None,
        }
    }

    /// Counts a recorded move as its own without running it, so that its next has the limits that it had then.
    pub fn skip_move(&mut self, prompt: Prompt, usage: Usage) {
        self.spend_overtime(usage, self.time_for(prompt).limit_ms);
        self.turns += 1;
    }

    /// Whether a move of it may depend on its earlier requests.
    pub fn keeps_history(&self) -> bool {
        !self.has_plain_requests
            || self.lifetime != Lifetime::Move
            || self.random.is_some()
            || self.bot.files.keep
    }

    /// The variables that it was last started with, besides those of [`Bot::program`].
    pub fn variables(&self) -> String {
        self.bot.variables(self.call_with("", self.told))
    }

    fn call_with<'a>(&'a self, input: &'a str, time: TimeGiven) -> BotCall<'a> {
        BotCall {
            input,
            seed: self.seed,
            move_seed: self.move_seed,
            time_ms: time.limit_ms,
            bank_ms: time.bank_ms,
            clock_ms: time.clock_ms,
            kept_files: self.kept_files.as_bytes(),
        }
    }

    /// A setup has the first turn's limit, and a move under a clock has what the clock has left. Neither has overtime.
    fn time_for(&self, Prompt { is_setup, clock_ms, .. }: Prompt) -> TimeGiven {
        let limits = self.bot.limits;
        let limit_ms = match clock_ms {
            _ if is_setup => limits.first_turn_ms,
            Some(left_ms) => left_ms.max(1),
            None if self.turns == 0 => limits.first_turn_ms,
            None if self.session.is_alive() => self.bot.time_while_alive_ms,
            None => limits.time_ms,
        };
        let bank_ms = if is_setup || clock_ms.is_some() { 0 } else { self.bank_ms as u64 };
        TimeGiven { limit_ms, bank_ms, clock_ms }
    }

    fn spend_overtime(&mut self, usage: Usage, time_ms: u64) {
        let overtime_ms = (usage.time_ms - time_ms as f64).max(0.0);
        self.bank_ms = (self.bank_ms - overtime_ms).max(0.0);
    }

    /// Runs it on the request that the protocol was last asked.
    fn run(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<BotRun> {
        let reply_end = match self.lifetime {
            Lifetime::Move => None,
            Lifetime::WhileItAsks => Some(ReplyEnd::AfterMarker(KEEP_RUNNING)),
            Lifetime::Game => {
                Some(prompt.until.map_or(ReplyEnd::AfterLines(prompt.lines), ReplyEnd::AfterLineStarting))
            }
        };
        let mut time = self.time_for(prompt);
        if self.session.is_alive() {
            let input = self.protocol.newest_input();
            let run = self.call(&input, time, reply_end, runner)?;
            self.input += &input;
            if self.lifetime == Lifetime::Game || !run.has_only_exited() {
                return Ok(run);
            }
            // It was on its way out when it was stopped. What that took is part of this turn.
            time = self.time_for(prompt);
            time.limit_ms = time.limit_ms.saturating_sub(run.usage().time_ms as u64).max(1);
        } else if self.lifetime == Lifetime::Game && self.turns > 0 {
            let reason = ForfeitReason::new(ForfeitKind::NoOutput, verdict::EXITED_EARLY);
            return Ok(BotRun { output: Err(reason), report: None });
        }
        let memory_mib = self.bot.limits.memory_mib;
        let input = self.protocol.whole_input(TurnLimits { time_ms: time.limit_ms, memory_mib });
        self.told = time;
        // Most games may ask the same twice. In the others, a saved input is enough to repeat its move.
        let turn = if self.seeds_by_input { input.as_bytes() } else { &self.turns.to_le_bytes() };
        self.move_seed = move_seed(self.seed, turn, self.variation);
        let run = self.call(&input, time, reply_end, runner);
        self.input = input;
        run
    }

    fn call(
        &mut self,
        input: &str,
        time: TimeGiven,
        reply_end: Option<ReplyEnd>,
        runner: &mut Runner,
    ) -> Result<BotRun> {
        let mut session = std::mem::take(&mut self.session);
        let call = self.call_with(input, time);
        let mut run = match reply_end {
            None => self.bot.run(runner, call)?,
            Some(reply_end) => self.bot.turn(runner, call, &mut session, reply_end)?,
        };
        self.session = session;
        if let Some(report) = &mut run.report {
            self.kept_files = std::mem::take(&mut report.kept_files);
        }
        self.spend_overtime(run.usage(), time.limit_ms);
        Ok(run)
    }

    fn read(&mut self, output: String) -> Result<BotMessage, ForfeitReason> {
        let message = self.protocol.read(output)?;
        match &mut self.allowance {
            Some(allowance) => allowance.charge(message),
            None => Ok(message),
        }
    }

    fn failure(&self, reason: ForfeitReason) -> PlayerForfeit {
        PlayerForfeit {
            reason,
            evidence: self.report.as_ref().map(|report| verdict::evidence(report, self.bot.io)),
        }
    }
}

impl Player for BotPlayer {
    fn cannot_play(&self) -> Option<ForfeitReason> {
        self.bot.build_failure()
    }

    fn terms(&self) -> SeatTerms {
        self.bot.seat_terms.clone()
    }

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        if let Some(random) = &mut self.random
            && (prompt.is_setup || prompt.choices.is_some() || !self.has_plain_requests)
        {
            return random.answer(prompt, runner);
        }
        self.protocol.ask(prompt.request);
        let run = self.run(prompt, runner)?;
        self.turns += 1;
        self.usage = run.usage();
        self.report = run.report;
        Ok(match run.output.and_then(|output| self.read(output)) {
            Ok(BotMessage { response, debug }) => {
                let stderr =
                    self.report.as_ref().map(|run| self.stderr.keep(&run.stderr)).unwrap_or_default();
                PlayerAction::Reply(Reply { response, debug, stderr, usage: self.usage })
            }
            Err(mut reason) => {
                if self.random.is_some() {
                    reason.detail += "; for another game, the judge must list `choices`";
                } else if reason.kind == ForfeitKind::Time && prompt.clock_ms.is_some() && !prompt.is_setup {
                    reason.detail = format!("its clock ran out: it {}", reason.detail);
                }
                PlayerAction::Forfeit(self.failure(reason))
            }
        })
    }

    fn confirm(&self) -> Result<()> {
        self.bot.check_files()
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(self.failure(foul.into()))
    }
}
