//! The start of a game, played only to see that its bots can move and how long they take.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use referee_common::Result;
use referee_games::Foul;
use referee_record::{ForfeitReason, GameKey, GameRecord, MAX_PLAYERS, SeatTerms, Seed};

use super::GameDriver;
use crate::bot::Bot;
use crate::game_loop::LoopState;
use crate::player::{BotPlayer, Player, PlayerAction, PlayerForfeit, Prompt};
use crate::protocol;
use crate::runner::Runner;

pub const TRIAL_SEATS: [&str; MAX_PLAYERS] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// How far a trial goes, if its game does not end sooner.
#[derive(Clone, Copy)]
pub enum TrialLength {
    /// Until a seat is asked for this many moves and one more.
    MovesEach(usize),
    /// No move is begun after this time.
    Time(Duration),
}

pub struct TrialGame {
    pub record: GameRecord,
    pub is_over: bool,
    pub wall: Duration,
    pub habits: OutputHabits,
    /// The files that its bots made or changed, if they keep their files.
    pub written_files: BTreeSet<PathBuf>,
}

impl TrialGame {
    /// Whether nobody forfeited, and the judge showed no foul.
    pub fn is_clean(&self) -> bool {
        self.record.forfeits.is_empty() && protocol::foul_at_the_end(&self.record).is_none()
    }
}

/// What the bots of a trial were seen to print, whatever became of them.
#[derive(Clone, Copy, Default)]
pub struct OutputHabits {
    pub asks_to_stay_alive: bool,
    /// Whether some output began like a JSON object.
    pub writes_objects: bool,
}

pub struct JudgeTrial {
    pub has_answered: bool,
    pub asks_to_stay_alive: bool,
}

/// A bot that stops answering when the trial has gone far enough.
struct TrialPlayer {
    bot: BotPlayer,
    length: TrialLength,
    started: Instant,
    moves: usize,
    habits: OutputHabits,
    written_files: BTreeSet<PathBuf>,
}

impl Player for TrialPlayer {
    fn cannot_play(&self) -> Option<ForfeitReason> {
        self.bot.cannot_play()
    }

    fn terms(&self) -> SeatTerms {
        self.bot.terms()
    }

    fn answer(&mut self, prompt: Prompt, runner: &mut Runner) -> Result<PlayerAction> {
        self.moves += usize::from(!prompt.is_setup);
        match self.length {
            TrialLength::MovesEach(most) if self.moves > most => Ok(PlayerAction::Wait),
            TrialLength::Time(most) if self.started.elapsed() > most => Ok(PlayerAction::Wait),
            _ => {
                let action = self.bot.answer(prompt, runner);
                if let Some(report) = &self.bot.report {
                    self.habits.asks_to_stay_alive |= protocol::asks_to_stay_alive(report);
                    self.habits.writes_objects |= report.stdout.bytes().trim_ascii_start().starts_with(b"{");
                }
                self.written_files.extend(self.bot.kept_files.paths());
                action
            }
        }
    }

    fn on_foul(&mut self, foul: Foul) -> Option<PlayerForfeit> {
        self.bot.on_foul(foul)
    }
}

impl GameDriver {
    /// The `bots` take the seats in turn. In the record, the seats have the names of [`TRIAL_SEATS`].
    pub fn trial(
        &self,
        bots: &[&Arc<Bot>],
        length: TrialLength,
        seed: &Seed,
        runner: &mut Runner,
    ) -> Result<TrialGame> {
        let key = GameKey::first_of(&TRIAL_SEATS[..self.terms.game.players()]);
        let started = Instant::now();
        let table = Vec::from_iter(bots.iter().copied().cycle().take(key.table.len()));
        runner.whole_game(|runner| {
            let seated = self.seat(&table, key, seed).into_iter();
            let mut players = Vec::from_iter(seated.map(|bot| TrialPlayer {
                bot,
                length,
                started,
                moves: 0,
                habits: OutputHabits::default(),
                written_files: BTreeSet::new(),
            }));
            let (record, state) = self.run(&mut players, key, seed, runner)?;
            let habits = OutputHabits {
                asks_to_stay_alive: players.iter().any(|player| player.habits.asks_to_stay_alive),
                writes_objects: players.iter().any(|player| player.habits.writes_objects),
            };
            let written_files = players.into_iter().flat_map(|player| player.written_files).collect();
            Ok(TrialGame {
                record,
                is_over: state == LoopState::Over,
                wall: started.elapsed(),
                habits,
                written_files,
            })
        })
    }

    /// Runs the judge for its first answer. `None` in a built-in game.
    pub fn try_judge(&self, seed: &Seed, runner: &mut Runner) -> Result<Option<JudgeTrial>> {
        let Some(terms) = self.terms.game.judge() else { return Ok(None) };
        let key = GameKey::first_of(&TRIAL_SEATS[..terms.players]);
        let run = runner.whole_game(|runner| self.start_judge(terms, key, seed)?.try_first_turn(runner))?;
        let asks_to_stay_alive = run.report.as_ref().is_some_and(protocol::asks_to_stay_alive);
        Ok(Some(JudgeTrial { has_answered: run.output.is_ok(), asks_to_stay_alive }))
    }
}
