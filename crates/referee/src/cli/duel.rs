//! `referee duel`.

use std::ffi::OsString;

use referee_common::{Context, Result, refuse};
use referee_record::Seed;
use referee_toolchain::BotSpec;

use super::Passed;
use super::ci::{CiFlags, DEFAULT_SEED};
use super::flags::Flags;
use crate::arena::Arena;
use crate::config::Settings;
use crate::jobs::duel::{DuelOptions, SIDES, Sprt, duel};

const MAX_ELO: f64 = 1000.0;

/// Measure one bot against another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee duel mybot builtin:win-block --pairs 500
  referee duel new.cpp old.cpp --game planes --sprt 0,20
  referee duel bot ../main/bot --no-worse-than 10 --junit duel.xml

The status is 1 if NEW forfeits a game, or if the test does not accept H1.")]
#[command(group = clap::ArgGroup::new("gate"))]
pub struct DuelArgs {
    /// The bot to measure
    new: OsString,
    /// The bot to measure it against
    old: OsString,
    /// The most pairs of matches to play [default: 200, or 20000 under a gate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pairs: Option<u32>,
    /// Play until NEW is shown to be ELO1 stronger (H1), or only ELO0 (H0)
    #[arg(long, value_name = "ELO0,ELO1", group = "gate", allow_hyphen_values = true, value_parser = bounds)]
    sprt: Option<EloBounds>,
    /// Short for --sprt -E,0
    #[arg(long, value_name = "E", group = "gate", allow_negative_numbers = true, value_parser = margin)]
    no_worse_than: Option<EloBounds>,
    /// The chance of passing a bot that is at ELO0
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "gate", value_parser = chance)]
    alpha: f64,
    /// The chance of failing a bot that is at ELO1
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "gate", value_parser = chance)]
    beta: f64,
    /// Count NEW's forfeits as losses, not as a failure
    #[arg(long)]
    allow_forfeits: bool,
    #[command(flatten)]
    ci: CiFlags,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy)]
struct EloBounds {
    elo0: f64,
    elo1: f64,
}

fn elo(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_ELO)
}

fn bounds(text: &str) -> Result<EloBounds, String> {
    let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
    let advice = || format!("give two numbers from -{MAX_ELO} to {MAX_ELO}, the lower first, such as 0,20");
    bounds.filter(|(low, high)| low < high).map(|(elo0, elo1)| EloBounds { elo0, elo1 }).ok_or_else(advice)
}

fn margin(text: &str) -> Result<EloBounds, String> {
    let advice = || format!("give a number of Elo above 0 and at most {MAX_ELO}");
    elo(text)
        .filter(|&margin| margin > 0.0)
        .map(|margin| EloBounds { elo0: -margin, elo1: 0.0 })
        .ok_or_else(advice)
}

fn chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&chance| 0.0 < chance && chance < 0.5)
        .ok_or("give a chance above 0 and below 0.5")
}

impl DuelArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let specs = [BotSpec::parse(&self.new)?.named(SIDES[0]), BotSpec::parse(&self.old)?.named(SIDES[1])];
        let sources = format!("{} (new) against {} (old)", specs[0].source, specs[1].source);
        let settings =
            self.flags.apply_to(Settings { best_of: Some(1), ..Settings::of_own_bots(specs.into()) })?;
        if settings.judge_terms.players > 2 {
            refuse!("a duel is for games of one or two players; for more, enter the bots in `referee run`");
        }
        let arena = Arena::open(&settings, None, context)?;
        let DuelArgs { alpha, beta, allow_forfeits, .. } = self;
        let gate =
            self.sprt.or(self.no_worse_than).map(|EloBounds { elo0, elo1 }| Sprt { elo0, elo1, alpha, beta });
        let most_pairs = self.pairs.unwrap_or(if gate.is_some() { 20_000 } else { 200 });
        let title = format!("Duel of {sources} at {}", settings.game_title());
        let seed = Seed(settings.seed.unwrap_or(DEFAULT_SEED.into()));
        let assessment = duel(&arena, title, DuelOptions { most_pairs, gate, allow_forfeits }, &seed)?;
        self.ci.conclude(&assessment, self.flags.json, context)
    }
}
