//! A [`Config`], with what it names and what the command adds.

use std::collections::BTreeMap;
use std::path::Path;

use referee_common::{Context, LocalEncoding, Result};
use referee_record::{BuildSettings, Grading, Json, JudgeTerms, ScheduleName, Shard};
use referee_toolchain::{BotSpec, Intake, JudgeSource, Languages, NamePattern};

use super::definition::Config;
use super::file::TournamentFile;
use super::flags::ConfigFlags;
use super::folder_game::remembered_game;
use super::named_game::{DEFAULT_GAME, NamedGame};
use super::openings::read_openings;
use super::shipped::LoadedGame;
use super::values::{Name, TableOf};

/// So many openings of a book are read in any case, so that a tournament can get more rounds and keep its terms.
const FEWEST_OPENINGS: u64 = 1000;
/// A longer duel uses them again.
const MOST_OPENINGS: u64 = 100_000;

#[derive(Clone, Default)]
pub struct Settings {
    pub config: Config,
    pub languages: Languages,
    /// With the names as they were written.
    pub grading: Option<Grading>,
    /// The bots that are named one by one, in the file or on the command line.
    pub bots: Vec<BotSpec>,
    pub house: Vec<BotSpec>,
    /// The JSON text of each opening.
    pub openings: Vec<String>,
    /// If the game is a shipped judge's.
    pub shipped: Option<LoadedGame>,
    /// See [`JudgeTerms::same_deal_at_all_tables`].
    pub same_deal_at_all_tables: bool,
    pub jobs: Option<usize>,
    pub shard: Option<Shard>,
    /// Whether the user has named each program to try it, as for `check`, `duel` and `play`.
    pub is_trusted: bool,
    /// Whether the bots are built to be debugged.
    pub debug: bool,
}

impl Settings {
    /// Reads a tournament file. `encoding` is that of the flag.
    pub fn read(path: &Path, encoding: Option<LocalEncoding>, context: &Context) -> Result<Settings> {
        let file = TournamentFile::read(path, encoding, context)?;
        if let Some(error) = file.missing_for_a_run {
            return Err(error);
        }
        Ok(Settings {
            config: file.config,
            languages: file.languages,
            grading: file.grading,
            bots: file.bots.into_values().collect::<Result<_>>()?,
            house: file.house.into_values().collect::<Result<_>>()?,
            ..Settings::default()
        })
    }

    /// These bots, and nothing else set.
    pub fn of_bots(bots: Vec<BotSpec>) -> Settings {
        Settings { bots, ..Settings::default() }
    }

    /// Puts the flags in place of the file's keys. Then it is known which game and openings to load.
    pub fn with_flags<const ALL: bool>(self, flags: &ConfigFlags<ALL>) -> Result<Settings> {
        let mut settings = Settings { config: flags.override_keys(self.config)?, ..self };
        settings.load_game()?;
        Ok(settings)
    }

    fn load_game(&mut self) -> Result<()> {
        let config = &self.config;
        self.shipped = match self.named_game() {
            Some(NamedGame::Shipped(game)) => Some(LoadedGame::load(&game, &config.judge, &self.languages)?),
            _ => None,
        };
        let rounds = config.rounds.map_or(1, |rounds| rounds.0);
        let needed = u64::from(rounds) * u64::from(config.best_of.map_or(1, |games| games.0));
        self.openings = match (&config.judge.openings, &self.shipped) {
            (None, _) => Vec::new(),
            (Some(path), None) => read_openings(path, self.encoding())?,
            (Some(path), Some(LoadedGame { game, .. })) => {
                let book =
                    game.family.read_openings(path, needed.clamp(FEWEST_OPENINGS, MOST_OPENINGS) as usize)?;
                book.iter().map(|opening| Json::of(opening).as_str().into()).collect()
            }
        };
        Ok(())
    }

    /// If no game and no judge is set, takes the game that the bots' folders remember.
    pub fn take_remembered_game(&mut self, context: &Context) -> Result<()> {
        if !self.has_judge() && self.config.game.is_none() {
            self.config.game = remembered_game(&self.bots, context)?;
            self.load_game()?;
        }
        Ok(())
    }

    /// The organizer's own, or a shipped one.
    pub fn has_judge(&self) -> bool {
        !matches!(self.named_game(), Some(NamedGame::Builtin(_)))
    }

    /// `None` under the organizer's own judge.
    pub(super) fn named_game(&self) -> Option<NamedGame> {
        self.config.judge.program.is_none().then(|| self.config.game.clone().unwrap_or(DEFAULT_GAME))
    }

    /// All but the openings and the adjudication.
    pub fn judge_terms(&self) -> JudgeTerms {
        self.config.judge.terms(match &self.shipped {
            Some(LoadedGame { game, facts }) => {
                JudgeTerms { shipped_name: Some(game.name.clone()), ..facts.terms.clone() }
            }
            None => JudgeTerms::default(),
        })
    }

    /// Of each game.
    pub fn players(&self) -> usize {
        if self.has_judge() { self.judge_terms().players } else { 2 }
    }

    pub fn schedule(&self) -> ScheduleName {
        self.config.schedule.unwrap_or_default()
    }

    pub fn encoding(&self) -> LocalEncoding {
        self.config.encoding.unwrap_or_default()
    }

    pub fn build(&self) -> BuildSettings {
        let build = self.config.build;
        BuildSettings { strict: build.strict, cargo_cache: build.cargo_cache, encoding: self.encoding() }
    }

    /// Where the submissions come from.
    pub fn intake(&self) -> Intake {
        let config = &self.config;
        let as_text = |names: &BTreeMap<String, Name>| {
            names.iter().map(|(key, Name(name))| (key.clone(), name.clone())).collect()
        };
        let complete = |bots: &[BotSpec]| match &self.shipped {
            Some(game) => bots.iter().map(|bot| game.with_arguments(bot.clone())).collect(),
            None => bots.to_vec(),
        };
        let shipped_judge = self.shipped.as_ref().map(LoadedGame::judge_source);
        Intake {
            contest: config.submissions.clone(),
            layout: config.layout.as_ref().map(|layout| layout.kind),
            layout_pattern: config.layout.clone().and_then(|layout| layout.pattern),
            problem: config.problem.clone().map(|problem| problem.0),
            exclude: config.exclude.iter().map(|word| NamePattern::new(word)).collect(),
            names: as_text(&config.names),
            main_files: as_text(&config.main),
            bots: complete(&self.bots),
            house: complete(&self.house),
            disqualified: config.disqualified.clone(),
            judge: config.judge.program.clone().map(JudgeSource::Path).or(shipped_judge),
            framework: config.framework.as_ref().map(|TableOf(framework)| framework.spec()),
            simple_bots: config.judge.simple_bots.clone(),
            ..Intake::default()
        }
    }

    /// How many games are played at once.
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(usual_jobs)
    }
}

/// One for each core. Slurm may give a job fewer cores than it can see.
pub fn usual_jobs() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let allotted = std::env::var("SLURM_CPUS_ON_NODE").ok().and_then(|count| count.parse::<usize>().ok());
    allotted.map_or(cores, |count| count.clamp(1, cores))
}
