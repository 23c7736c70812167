//! `referee duel`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, refuse, text};
use referee_record::Seed;

use super::Passed;
use super::ci::{CiFlags, DEFAULT_SEED};
use super::flags::{CommonFlags, words_for_check};
use crate::arena::Arena;
use crate::config::{GameFlags, OwnSettings, Settings, Whole};
use crate::jobs::check::InputStore;
use crate::jobs::duel::{DuelFolder, DuelOptions, SIDES, Sprt, duel};
use crate::views;

const MAX_ELO: f64 = 1000.0;

/// Measure one bot against another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee duel mybot builtin:win-block --pairs 500
  referee duel new.cpp old.cpp --game planes --sprt 0,20
  referee duel bot git:main:bot --no-worse-than 10 --junit duel.xml
  referee duel ./new ./old --game chess --clock 10+0.1 --openings book.epd --sprt 0,5
  referee duel mybot baseline --config cup.toml --out results/mine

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
    /// Take the game, judge, limits, languages and bot names from this tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Keep the games in this results folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Move old results in that folder aside
    #[arg(long, requires = "out", hide_short_help = true)]
    fresh: bool,
    #[command(flatten)]
    ci: CiFlags,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    flags: GameFlags,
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
        let own = OwnSettings::read(self.config.as_deref(), self.flags.encoding(), context)?;
        let specs = [own.bot(&self.new, context)?, own.bot(&self.old, context)?];
        let names = specs.each_ref().map(|spec| spec.default_name(0));
        // Bots of one source may differ in their settings, and are then known by their names.
        let [new, old] = [0, 1].map(|side| match specs[side].settings.is_empty() {
            true => specs[side].source.to_string(),
            false => text::plain(&names[side]),
        });
        let sources = format!("{new} (new) against {old} (old)");
        let DuelArgs { alpha, beta, allow_forfeits, .. } = self;
        let gate =
            self.sprt.or(self.no_worse_than).map(|EloBounds { elo0, elo1 }| Sprt { elo0, elo1, alpha, beta });
        let most_pairs = self.pairs.unwrap_or(if gate.is_some() { 20_000 } else { 200 });
        let mut settings = own.with_bots(specs.into_iter().zip(SIDES.map(Some)));
        settings.config.seed = Some(DEFAULT_SEED.into());
        settings.config.best_of = Some(Whole(1));
        // This says how much of a book of openings is read.
        settings.config.rounds = Some(Whole(most_pairs));
        settings.jobs = self.common.jobs();
        let mut settings = settings.with_flags(&self.flags)?;
        settings.take_remembered_game(context)?;
        if settings.players() > 2 {
            refuse!("a duel is for games of one or two players; for more, enter the bots in `referee run`");
        }
        let arena = Arena::open(&settings, self.out.as_deref(), context)?;
        let title = format!("Duel of {sources} at {}", settings.game_title());
        let seed = Seed(settings.config.seed.clone().unwrap_or_default());
        let stores = [0, 1].map(|side| self.store(side, &names, &settings));
        let create =
            |out: &PathBuf| DuelFolder::create(out, self.fresh, &title, most_pairs, &settings, &arena);
        let options = DuelOptions { most_pairs, gate, allow_forfeits };
        let result = duel(&arena, options, &seed, stores, || self.out.as_ref().map(create).transpose())?;
        self.ci.conclude(&views::duel::assessment(&result, &title), self.common.json, context)
    }

    /// Where one side's bad inputs go, and the `check` that runs them. `names` are those that `check` gives the bots.
    fn store(&self, side: usize, names: &[String; 2], settings: &Settings) -> InputStore {
        let mut words = vec![super::check::command([&self.new, &self.old][side])];
        let mut left_out = vec!["seed", "simple-bots"];
        // The length of a match matters only where it decides which opening a game has.
        left_out.extend(settings.openings.is_empty().then_some("best-of"));
        words.extend(words_for_check(&self.flags, &left_out, settings, self.config.as_deref()));
        if settings.config.judge.simple_bots.iter().any(|name| name == SIDES[side]) {
            words.push(text::shell_word(format!("--simple-bots={}", names[side])));
        }
        let usual = || PathBuf::from("results").join(format!("duel-{}", text::slug(&names[0])));
        InputStore {
            folder: self.out.as_ref().map_or_else(usual, |out| out.join("inputs")),
            command: words.join(" "),
        }
    }
}
