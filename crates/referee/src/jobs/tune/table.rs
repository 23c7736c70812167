//! The games of a tuning: who sits where, and what a step's two games say.

use std::sync::Arc;

use referee_common::Result;
use referee_engine::{Bot, Runner, TRIAL_SEATS, TrialLength};
use referee_record::duel::SIDES;
use referee_record::{BotOption, BotSettings, ForfeitKind, GameKey, GameRecord, GameResult, Seed};
use serde::{Deserialize, Serialize};

use super::parameter::Parameter;
use crate::arena::{Arena, BuiltBot};

/// The names in the arena. The bot has the name that it has in the duel at the end.
pub const TUNED: &str = SIDES[0];

pub fn opponent_name(index: usize) -> String {
    format!("opponent{}", index + 1)
}

/// A number for each parameter.
pub type Values = Vec<f64>;

/// How a bot is given its values.
#[derive(Clone)]
pub struct Delivery {
    pub parameters: Vec<Parameter>,
    /// For each of them. The others are variables of the environment.
    pub is_option: Vec<bool>,
}

pub struct TuningTable<'a> {
    pub arena: &'a Arena,
    pub delivery: Delivery,
    pub seed: Seed,
}

/// A line of the folder's list of steps.
#[derive(Clone, Serialize, Deserialize)]
pub struct StepOutcome {
    /// See [`Spsa::learn`](super::spsa::Spsa::learn).
    pub result: f64,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub forfeits: Vec<TuningForfeit>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TuningForfeit {
    /// The side of the step whose values it had. `None` for an opponent.
    pub side: Option<usize>,
    pub kind: ForfeitKind,
    pub detail: String,
}

/// Who has a seat in a game of the first side. In the second side's game, the two sides change places.
#[derive(Clone, Copy, PartialEq)]
enum Occupant {
    Own,
    OtherSide,
    Opponent(usize),
}

impl Delivery {
    pub fn settings(&self, values: &[f64]) -> BotSettings {
        let mut settings = BotSettings::default();
        for ((Parameter { name, .. }, &is_option), value) in
            self.parameters.iter().zip(&self.is_option).zip(values)
        {
            let value = value.to_string();
            if is_option {
                settings.options.insert(name.clone(), BotOption { value, place: Some("--param".into()) });
            } else {
                settings.env.insert(name.clone(), value);
            }
        }
        settings
    }

    pub fn start(&self) -> Values {
        self.parameters.iter().map(Parameter::start).collect()
    }

    pub fn values_at(&self, positions: &[f64]) -> Values {
        self.parameters
            .iter()
            .zip(positions)
            .map(|(parameter, &position)| parameter.value_at(position))
            .collect()
    }
}

impl TuningTable<'_> {
    pub fn tuned(&self) -> &BuiltBot {
        self.arena.contestant(TUNED).expect("the arena has the bot")
    }

    fn bot_with(&self, values: &[f64]) -> Arc<Bot> {
        self.tuned().bot.with_more(&self.delivery.settings(values))
    }

    fn opponents(&self) -> Vec<&BuiltBot> {
        self.arena.contestants.iter().filter(|built| built.name() != TUNED).collect()
    }

    /// The seats go round from step to step, and after them the opponents.
    fn occupants(&self, step: u32) -> Vec<Occupant> {
        let players = self.arena.terms.game.players();
        let step = step as usize;
        let opponents = self.opponents().len();
        let occupant = |seat: usize| {
            let after_own = (seat + players - step % players) % players;
            match opponents {
                _ if after_own == 0 => Occupant::Own,
                0 if after_own.is_multiple_of(2) => Occupant::Own,
                0 => Occupant::OtherSide,
                _ => Occupant::Opponent((step / players + after_own - 1) % opponents),
            }
        };
        (0..players).map(occupant).collect()
    }

    /// A game of a step, from 0. Its deal and its seats' seeds depend on nothing else.
    pub fn play(
        &self,
        step: u32,
        own: &[f64],
        other_side: &[f64],
        runner: &mut Runner,
    ) -> Result<GameRecord> {
        let [own, other_side] = [own, other_side].map(|values| self.bot_with(values));
        let bots = Vec::from_iter(self.occupants(step).into_iter().map(|occupant| match occupant {
            Occupant::Own => &own,
            Occupant::OtherSide => &other_side,
            Occupant::Opponent(index) => &self.opponents()[index].bot,
        }));
        let key = GameKey { round: step + 1, ..GameKey::first_of(&TRIAL_SEATS[..bots.len()]) };
        let game = self.arena.driver.play(&bots, key, &self.seed, runner)?;
        self.arena.context.cancel.check().map(|()| game)
    }

    /// The start of a game against itself, up to the first move. It fails if the bot does not take these options.
    pub fn greet(&self, settings: &BotSettings, runner: &mut Runner) -> Result<GameRecord> {
        let bot = self.tuned().bot.with_more(settings);
        Ok(self.arena.driver.trial(&[&bot], TrialLength::MovesEach(0), &self.seed, runner)?.record)
    }

    /// The forfeits in a game in which this side had its own seats.
    pub fn forfeits(&self, step: u32, game: &GameRecord, side: usize) -> Vec<TuningForfeit> {
        let seated = game.names().into_iter().zip(self.occupants(step));
        let forfeits = seated.filter_map(|(name, occupant)| {
            let forfeit = game.forfeit_by(name)?;
            let side = match occupant {
                Occupant::Own => Some(side),
                Occupant::OtherSide => Some(1 - side),
                Occupant::Opponent(_) => None,
            };
            Some(TuningForfeit { side, kind: forfeit.kind, detail: forfeit.detail.clone() })
        });
        forfeits.collect()
    }

    /// Both sides play the same game, so luck cancels out wherever their values make no difference.
    pub fn compare(&self, step: u32, sides: &[Values; 2], runner: &mut Runner) -> Result<StepOutcome> {
        let first = self.play(step, &sides[0], &sides[1], runner)?;
        let second = self.play(step, &sides[1], &sides[0], runner)?;
        let occupants = self.occupants(step);
        let result = if occupants.len() == 1 {
            let [first, second] = [&first, &second].map(GameRecord::lone_score);
            f64::from(first > second) - f64::from(first < second)
        } else {
            // Against others, a difference between the sides shows only in one of the two games.
            let weight = if self.opponents().is_empty() { 1.0 } else { 2.0 };
            weight * (own_share(&first, &occupants) - own_share(&second, &occupants))
        };
        Ok(StepOutcome {
            // The list of steps gives such a number back exactly.
            result: (result * 1e6).round() / 1e6,
            forfeits: [self.forfeits(step, &first, 0), self.forfeits(step, &second, 1)].concat(),
        })
    }
}

/// The share of the points that the own seats took from all the others. Two seats that both forfeit are level.
fn own_share(game: &GameRecord, occupants: &[Occupant]) -> f64 {
    let seated = game.names().into_iter().zip(occupants);
    let (own, others): (Vec<_>, Vec<_>) = seated.partition(|(_, occupant)| **occupant == Occupant::Own);
    let points = |name, other| match GameResult::of(game, [name, other]) {
        _ if game.forfeit_by(name).is_some() && game.forfeit_by(other).is_some() => 0.5,
        GameResult::WonBy(winner) => f64::from(winner == 0),
        GameResult::Drawn | GameResult::LostByBoth => 0.5,
    };
    let total: f64 =
        own.iter().flat_map(|&(name, _)| others.iter().map(move |&(other, _)| points(name, other))).sum();
    total / (own.len() * others.len()) as f64
}
