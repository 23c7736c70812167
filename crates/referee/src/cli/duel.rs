//! `referee duel`.

use std::ffi::OsString;
use std::path::PathBuf;

use referee_common::{Context, Result, text};
use referee_record::Seed;
use referee_record::duel::SIDES;

use super::Passed;
use super::duel_flags::DuelFlags;
use super::flags::words_for_check;
use crate::arena::Arena;
use crate::config::Settings;
use crate::jobs::check::InputStore;
use crate::jobs::duel::{FolderRequest, OldResults, duel};
use crate::views;

const USUAL_PAIRS: u32 = 200;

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
pub struct DuelArgs {
    /// The bot to measure
    new: OsString,
    /// The bot to measure it against
    old: OsString,
    /// Keep the games in this results folder, and go on with the duel that it holds
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Move old results in that folder aside
    #[arg(long, requires = "out", hide_short_help = true)]
    fresh: bool,
    #[command(flatten)]
    duel: DuelFlags,
}

impl DuelArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let own = self.duel.own_settings(context)?;
        let specs = [own.bot(&self.new, context)?, own.bot(&self.old, context)?];
        let names = specs.each_ref().map(|spec| spec.default_name(0));
        // Bots of one source may differ in their settings, and are then known by their names.
        let [new, old] = [0, 1].map(|side| match specs[side].settings.is_empty() {
            true => specs[side].source.to_string(),
            false => text::plain(&names[side]),
        });
        let sources = format!("{new} (new) against {old} (old)");
        let options = self.duel.options(USUAL_PAIRS);
        let settings = &self.duel.duel_settings(&own, specs, options.most_pairs, context)?;
        let arena = Arena::open(settings, self.out.as_deref(), context)?;
        let title = &format!("Duel of {sources} at {}", settings.game_title());
        let seed = Seed(settings.config.seed.clone().unwrap_or_default());
        let stores = [0, 1].map(|side| self.store(side, &names, settings));
        let old_results = if self.fresh { OldResults::MoveAside } else { OldResults::Resume };
        let out = self.out.as_deref().map(|path| FolderRequest { path, old_results, title, settings });
        let result = duel(&arena, options, &seed, Some(stores), out)?;
        self.duel.ci.conclude(&views::duel::assessment(&result, title), self.duel.common.json, context)
    }

    /// Where one side's bad inputs go, and the `check` that runs them. `names` are those that `check` gives the bots.
    fn store(&self, side: usize, names: &[String; 2], settings: &Settings) -> InputStore {
        let mut words = vec![super::check::command([&self.new, &self.old][side])];
        let mut left_out = vec!["seed", "simple-bots"];
        // The length of a match matters only where it decides which opening a game has.
        left_out.extend(settings.openings.is_empty().then_some("best-of"));
        words.extend(words_for_check(&self.duel.flags, &left_out, settings, self.duel.config.as_deref()));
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
