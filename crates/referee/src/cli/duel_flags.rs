//! What `duel` and `tune` share: how long a duel is, its gate, and its settings.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, refuse};
use referee_record::duel::{SIDES, Sprt};
use referee_toolchain::BotSpec;

use super::ci::{CiFlags, DEFAULT_SEED};
use super::flags::CommonFlags;
use crate::config::{GameFlags, OwnSettings, Settings, Whole};
use crate::jobs::duel::{DuelOptions, field_name};

const MAX_ELO: f64 = 1000.0;
const PAIRS_UNDER_A_GATE: u32 = 20_000;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("gate"))]
pub struct DuelFlags {
    /// The most pairs of matches to play [default: 200, or 20000 under a gate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pairs: Option<u32>,
    /// Play until it is clear that NEW is stronger by ELO1 (H1, pass) or only by ELO0 (H0, fail)
    #[arg(long, value_name = "ELO0,ELO1", group = "gate", allow_hyphen_values = true, value_parser = bounds)]
    sprt: Option<EloBounds>,
    /// Fail if NEW is weaker by E Elo or more; short for --sprt -E,0
    #[arg(long, value_name = "E", group = "gate", allow_negative_numbers = true, value_parser = margin)]
    no_worse_than: Option<EloBounds>,
    /// The chance of passing a bot that is at ELO0
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "gate", value_parser = chance, hide_short_help = true)]
    alpha: f64,
    /// The chance of failing a bot that is at ELO1
    #[arg(long, value_name = "P", default_value_t = 0.05, requires = "gate", value_parser = chance, hide_short_help = true)]
    beta: f64,
    /// Count NEW's forfeits as losses, not as a failure
    #[arg(long)]
    allow_forfeits: bool,
    /// In a game of three or more, a bot for the other seats; repeat it for several [default: OLD]
    #[arg(long, value_name = "BOT", hide_short_help = true)]
    field: Vec<OsString>,
    /// Take the game, judge, limits, languages and bot names from this tournament file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub ci: CiFlags,
    #[command(flatten)]
    pub common: CommonFlags,
    #[command(flatten)]
    pub flags: GameFlags,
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

impl DuelFlags {
    pub fn own_settings(&self, context: &Context) -> Result<OwnSettings> {
        OwnSettings::read(self.config.as_deref(), self.flags.encoding(), context)
    }

    /// `usual_pairs` are played if there is no gate and no `--pairs`.
    pub fn options(&self, usual_pairs: u32) -> DuelOptions {
        let DuelFlags { alpha, beta, allow_forfeits, .. } = *self;
        let gate =
            self.sprt.or(self.no_worse_than).map(|EloBounds { elo0, elo1 }| Sprt { elo0, elo1, alpha, beta });
        let most_pairs = self.pairs.unwrap_or(if gate.is_some() { PAIRS_UNDER_A_GATE } else { usual_pairs });
        DuelOptions { most_pairs, gate, allow_forfeits }
    }

    /// The settings for these bots, each under a new name. `pairs` says how much of a book of openings is read.
    pub fn settings<'a>(
        &self,
        own: &OwnSettings,
        bots: impl IntoIterator<Item = (BotSpec, &'a str)>,
        pairs: u32,
        context: &Context,
    ) -> Result<Settings> {
        let mut settings = own.clone().with_bots(bots.into_iter().map(|(bot, name)| (bot, Some(name))));
        settings.config.seed = Some(DEFAULT_SEED.into());
        settings.config.best_of = Some(Whole(1));
        settings.config.rounds = Some(Whole(pairs));
        settings.jobs = self.common.jobs();
        let mut settings = settings.with_flags(&self.flags)?;
        settings.take_remembered_game(context)?;
        Ok(settings)
    }

    /// The bots of `--field`, which only a game of three or more has.
    fn field(&self, own: &OwnSettings, players: usize, context: &Context) -> Result<Vec<BotSpec>> {
        if players <= 2 && !self.field.is_empty() {
            refuse!("--field is for games of three or more players; leave it out");
        } else if self.field.len() >= players {
            refuse!(
                "--field names {} bots, and this game has only {} other seats",
                self.field.len(),
                players - 1
            );
        }
        self.field.iter().map(|word| own.bot(word, context)).collect()
    }

    /// The settings of a duel of these two, with the field if the game needs one.
    pub fn duel_settings(
        &self,
        own: &OwnSettings,
        sides: [BotSpec; 2],
        pairs: u32,
        context: &Context,
    ) -> Result<Settings> {
        let old = sides[1].clone();
        let mut settings = self.settings(own, sides.into_iter().zip(SIDES), pairs, context)?;
        let players = settings.players();
        let named = self.field(own, players, context)?;
        if players > 2 {
            let simple_bots = &mut settings.config.judge.simple_bots;
            if named.is_empty() && simple_bots.iter().any(|name| name == SIDES[1]) {
                simple_bots.extend((0..players - 1).map(field_name));
            }
            let field = if named.is_empty() { vec![old] } else { named };
            let seats = field.into_iter().cycle().take(players - 1).enumerate();
            settings.house = seats.map(|(index, bot)| bot.named(&field_name(index))).collect();
            settings.same_deal_at_all_tables = true;
        }
        Ok(settings)
    }
}
