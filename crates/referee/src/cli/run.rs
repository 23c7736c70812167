//! `referee run`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use referee_common::{Context, Result, files, refuse, system, text};
use referee_record::Shard;
use referee_toolchain::{BotSpec, contest_name, is_archive};

use super::Passed;
use super::flags::CommonFlags;
use super::vary::{self, Variation};
use crate::config::{CONTESTANTS, Config, Settings, TournamentFlags};
use crate::jobs::cluster::{SbatchOptions, SlurmOptions};
use crate::jobs::output::RunOutcome;
use crate::jobs::tournament::{self, Destination, RunOptions};
use crate::{terminal, views};

const MACHINES: &str = "Several machines";

/// Play a tournament and print its standings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  referee run submissions/ --dry-run
  referee run submissions/
  referee run moodle-download.zip --out results/final
  referee run tournament.toml
  referee run mine.cpp builtin:plane-hunter --game planes

If you run the same command again, it plays only the games that are missing or have changed.")]
pub struct RunArgs {
    /// A tournament file, a folder or an archive of submissions, or two or more bots
    #[arg(required = true, value_name = "FILE.toml|FOLDER|BOT")]
    what: Vec<OsString>,
    /// The results folder [default: results/NAME]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Add a bot that plays every contestant, but is not ranked; may be repeated
    #[arg(long, value_name = "BOT", help_heading = CONTESTANTS)]
    house: Vec<OsString>,
    /// Enter a copy of the first BOT for each value of this environment variable; may be repeated
    #[arg(long, value_name = "NAME=VALUE,...", value_parser = Variation::parse, help_heading = CONTESTANTS, hide_short_help = true)]
    vary: Vec<Variation>,
    /// Keep running, and play the new games whenever the submissions change
    #[arg(long, conflicts_with_all = ["dry_run", "shard", "slurm", "json"])]
    watch: bool,
    /// Build and try every contestant, but play no tournament
    #[arg(long)]
    dry_run: bool,
    /// Move an old run in the results folder aside, and start again
    #[arg(long)]
    fresh: bool,
    /// Play this contestant's games again; may be repeated
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    rejudge: Vec<String>,
    /// Play only part I of N; `referee merge` joins the parts
    #[arg(long, value_name = "I/N", help_heading = MACHINES, hide_short_help = true)]
    shard: Option<Shard>,
    /// Play as N shards in one Slurm job array, on a shared file system
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..=10_000), help_heading = MACHINES, hide_short_help = true)]
    slurm: Option<u32>,
    /// An option for sbatch, such as --sbatch=--partition=short; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true, help_heading = MACHINES, hide_short_help = true)]
    sbatch: Vec<String>,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    flags: TournamentFlags,
}

impl RunArgs {
    pub fn run(self, context: &Context) -> Result<Passed> {
        let options = self.options(context)?;
        if self.dry_run {
            let preview = tournament::preview(&options, context)?;
            if self.common.json {
                terminal::print_json(&views::preview::json(&preview))
            } else {
                terminal::print(&views::preview::text(&preview))
            }?;
            return Ok(true);
        }
        if self.watch {
            let show =
                |outcome: &RunOutcome| super::standings::show(&outcome.results, &outcome.standings, false);
            return tournament::watch(options, || self.options(context), show, context).map(|()| true);
        }
        let outcome = tournament::run(&options, context)?;
        super::standings::show(&outcome.results, &outcome.standings, self.common.json)?;
        let Some(error) = outcome.stopped else { return Ok(true) };
        let mut words: Vec<String> =
            std::env::args_os().filter(|word| word != "--fresh").map(text::shell_word).collect();
        if matches!(options.destination, Destination::Numbered(_)) {
            words.splice(2..2, ["--out".into(), text::shell_word(&outcome.results.folder)]);
        }
        terminal::note(format!("No finished game is lost. To resume:\n  {}", words.join(" ")));
        Err(error)
    }

    fn options(&self, context: &Context) -> Result<RunOptions> {
        let path = Path::new(&self.what[0]);
        let is_file = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
        let encoding = self.flags.encoding().unwrap_or_default();
        let (mut settings, name) = match self.what.len() {
            1 if is_file && !self.vary.is_empty() => {
                refuse!(
                    "--vary is for a bot that is named on the command line; in a tournament file, give each copy its env"
                )
            }
            1 if is_file && !path.is_dir() => {
                (Settings::read(path, self.flags.encoding(), context)?, path.file_stem().map(text::file_name))
            }
            1 if self.vary.is_empty() && (path.is_dir() || (path.is_file() && is_archive(path))) => {
                let name = contest_name(
                    &encoding.file_name(files::resolve(path).file_name().unwrap_or_default()),
                    path,
                );
                let config = Config { submissions: Some(path.into()), ..Config::default() };
                (Settings { config, ..Settings::default() }, Some(name))
            }
            _ => {
                let mut bots = vary::copies(BotSpec::parse(&self.what[0])?, &self.vary)?;
                for word in &self.what[1..] {
                    bots.push(BotSpec::parse(word)?);
                }
                (Settings::of_bots(bots), None)
            }
        };
        for bot in &self.house {
            settings.house.push(BotSpec::parse(bot)?);
        }
        if settings.config.submissions.is_none() && (self.flags.has("layout") || self.flags.has("problem")) {
            refuse!(
                "--layout and --problem are for a contest folder or a download, not for bots named one by one"
            );
        }
        let settings =
            Settings { shard: self.shard, jobs: self.common.jobs(), ..settings }.with_flags(&self.flags)?;
        let name = settings.config.name.clone().or(name);
        let share = self.shard.map_or(String::new(), |shard| format!("-{shard}"));
        let destination = match (&self.out, &name) {
            (Some(folder), _) => Destination::Folder(folder.clone()),
            (None, Some(name)) => Destination::Folder(Path::new("results").join(folder_name(name) + &share)),
            (None, None) => Destination::Numbered(PathBuf::from("results").join(format!("run{share}"))),
        };
        let options = RunOptions {
            name: name.unwrap_or("Tournament".into()),
            settings,
            destination,
            fresh: self.fresh,
            is_watched: self.watch,
            file: is_file.then(|| path.into()),
            rejudge: self.rejudge.clone(),
            slurm: self
                .slurm
                .map(|shards| {
                    SbatchOptions::parse(&self.sbatch).map(|sbatch| SlurmOptions { shards, sbatch })
                })
                .transpose()?,
        };
        tournament::refuse_unfit_settings(&options)?;
        if self.shard.is_some() && options.settings.config.seed.is_none() && !self.dry_run {
            refuse!(
                "all shards need the same seed; give each the same --seed, such as the output of `openssl rand -hex 16`"
            );
        }
        Ok(options)
    }
}

/// The tournament's name, or its slug if the name cannot be that of one folder.
fn folder_name(name: &str) -> String {
    let fits = !name.is_empty()
        && !name.starts_with('.')
        && name.len() < 200
        && !name.contains(|c: char| c == '/' || c.is_control());
    let needs_no_stand_ins = system::path_from_bytes(name.as_bytes()).as_os_str() == name;
    if fits && needs_no_stand_ins { name.into() } else { text::file_slug(name) }
}
