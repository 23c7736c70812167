//! The flags that several commands share. They override a tournament file.

use std::path::Path;

use clap::value_parser;
use referee_common::{LocalEncoding, Result, units};
use referee_games::BuiltinGame;
use referee_record::IoMode;

use super::judge_flags::JudgeFlags;
use crate::config::{MAX_BEST_OF, Settings};

#[derive(clap::Args)]
pub struct Flags {
    /// pick15, planes, or planes-NxP such as planes-11x2 [default: pick15]
    #[arg(long, conflicts_with = "judge")]
    pub game: Option<BuiltinGame>,
    #[command(flatten)]
    pub judging: JudgeFlags,
    /// The games in a match [default: 1, and 19 for a planes tournament]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MAX_BEST_OF))]
    pub best_of: Option<u32>,
    /// The time limit of a move [default: 1s]
    #[arg(long, value_parser = units::milliseconds)]
    pub time: Option<u64>,
    /// Overtime that a bot may spread over one game [default: none]
    #[arg(long, value_name = "TIME", value_parser = units::milliseconds)]
    pub bank: Option<u64>,
    /// The memory limit of a move [default: 64M]
    #[arg(long, value_parser = units::mebibytes)]
    pub memory: Option<u64>,
    /// Where bots read and write [default: files]
    #[arg(long)]
    pub io: Option<IoMode>,
    /// The encoding of sources and names that are not Unicode [default: gb18030]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<LocalEncoding>,
    /// A number or text that every game's seeds follow from
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// How many games are played at once [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Run trusted bots under the limits alone
    #[arg(long)]
    pub no_sandbox: bool,
    /// Start Python anew for each move, in place of forking one interpreter
    #[arg(long)]
    pub cold: bool,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

impl Flags {
    /// The flags with which `check` runs a bot as these do, quoted for a shell. `settings` are those in force.
    pub fn words(&self, settings: &Settings, config: Option<&Path>) -> Vec<String> {
        let game = settings.game.filter(|_| settings.intake.judge.is_none());
        let words = [
            config.map(|path| format!("--config {}", super::path_word(path))),
            game.filter(|&game| game != BuiltinGame::Pick15 || self.game.is_some())
                .map(|game| format!("--game {game}")),
            self.time.map(|time| format!("--time {time}ms")),
            self.bank.map(|bank| format!("--bank {bank}ms")),
            self.memory.map(|memory| format!("--memory {memory}M")),
            self.io.map(|io| format!("--io {}", io.name())),
            self.encoding.map(|encoding| format!("--encoding {encoding}")),
            self.no_sandbox.then(|| "--no-sandbox".into()),
            self.cold.then(|| "--cold".into()),
        ];
        words.into_iter().flatten().chain(self.judging.words()).collect()
    }

    /// These settings, with the flags that were given in place of their own.
    pub fn apply_to(&self, mut settings: Settings) -> Result<Settings> {
        if let Some(game) = self.game {
            settings.choose_game(game);
        }
        self.judging.apply_to(&mut settings, self.encoding)?;
        settings.best_of = self.best_of.or(settings.best_of);
        settings.limits.time_ms = self.time.or(settings.limits.time_ms);
        settings.limits.bank_ms = self.bank.or(settings.limits.bank_ms);
        settings.limits.memory_mib = self.memory.or(settings.limits.memory_mib);
        settings.build.encoding = self.encoding.unwrap_or(settings.build.encoding);
        settings.io = self.io.or(settings.io);
        settings.seed = self.seed.clone().or(settings.seed);
        settings.jobs = self.jobs.map(usize::from);
        settings.no_sandbox = self.no_sandbox;
        settings.cold = self.cold;
        Ok(settings)
    }
}
