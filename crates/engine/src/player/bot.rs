//! A bot that is started again for each move.

use std::sync::Arc;

use referee_common::Result;
use referee_exec::RunReport;
use referee_games::Foul;
use referee_record::{ForfeitReason, GameKind, Usage};

use super::allowance::Allowance;
use super::{Player, PlayerAction, PlayerForfeit, Prompt, Reply};
use crate::bot::{Bot, verdict};
use crate::protocol::{self, BotMessage, Protocol, TurnLimits};
use crate::runner::Runner;

pub struct BotPlayer {
    bot: Arc<Bot>,
    protocol: Box<dyn Protocol>,
    /// A built-in game keeps only the canonical form of a move, and needs none.
    allowance: Option<Allowance>,
    seed: u64,
    is_first_turn: bool,
    /// The time and memory of its latest move.
    pub usage: Usage,
    /// The report of its latest move, if that ran to an end.
    pub report: Option<RunReport>,
}

impl BotPlayer {
    /// `seed` is the bot's `REFEREE_SEED` for the whole game.
    pub fn new(bot: Arc<Bot>, game: &GameKind, seed: u64) -> BotPlayer {
        let protocol = protocol::start(game, bot.simple);
        let allowance = game.judge().map(|_| Allowance::default());
        BotPlayer {
            bot,
            protocol,
            allowance,
            seed,
            is_first_turn: true,
            usage: Usage::default(),
            report: None,
        }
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

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        let limits = self.bot.limits;
        let time_ms = if self.is_first_turn { limits.first_turn_ms } else { limits.time_ms };
        self.is_first_turn = false;
        let input =
            self.protocol.input(prompt.request, TurnLimits { time_ms, memory_mib: limits.memory_mib });
        let run = self.bot.run(runner, &input, self.seed, time_ms)?;
        self.usage = run.usage();
        self.report = run.report;
        Ok(match run.output.and_then(|output| self.read(output)) {
            Ok(BotMessage { response, debug }) => {
                PlayerAction::Reply(Reply { response, debug, usage: self.usage })
            }
            Err(reason) => PlayerAction::Forfeit(self.failure(reason)),
        })
    }

    fn confirm(&self) -> Result<()> {
        self.bot.check_files()
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        Some(self.failure(foul.into()))
    }
}
