//! Reading the tournament file.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use referee_common::{Context, Decoded, Error, LocalEncoding, Reading, Result, files, refuse};
use referee_record::Grading;
use referee_toolchain::{BotSpec, Languages};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bots::BotEntry;
use super::definition::{Config, SeedingSource};
use super::document::{self, Document, TomlValue};
use super::limits::LimitsConfig;
use super::named_game::NamedGame;
use super::values::TableOf;

const MAX_MIB: u64 = 1;

/// Each bot by its name, or why it cannot be used.
pub type NamedBots = IndexMap<String, Result<BotSpec>>;

pub struct TournamentFile {
    /// Its paths no longer count from the file.
    pub config: Config,
    pub languages: Languages,
    pub grading: Option<Grading>,
    pub bots: NamedBots,
    pub house: NamedBots,
    /// Set if the submissions or the roster cannot be read. A contestant's copy of the file has neither.
    pub missing_for_a_run: Option<Error>,
}

impl TournamentFile {
    /// `encoding` is that of the flag.
    pub fn read(path: &Path, encoding: Option<LocalEncoding>, context: &Context) -> Result<TournamentFile> {
        let used = encoding.unwrap_or_default();
        let Decoded { text, reading } =
            used.decode(&files::read_at_most(path, MAX_MIB, "a tournament file")?);
        let name = path.display();
        let fix = "save it as UTF-8, or name its encoding with --encoding";
        match reading {
            Reading::Unicode => {}
            Reading::Local if encoding.is_some() => {}
            Reading::Local => {
                context
                    .warn(format!("{name} is not Unicode, and was read as {used}; if that is wrong, {fix}"));
            }
            Reading::Misfit => context.warn(format!("{name} is not Unicode, and does not fit {used}; {fix}")),
        }
        let text = document::clean(&text);
        let file =
            TournamentFile::of(&Document::parse(path, &text)?, path.parent().unwrap_or(Path::new("")))?;
        match encoding.or(file.config.encoding) {
            Some(stated) if stated != used && reading != Reading::Unicode => {
                refuse!(
                    "{name} is not Unicode, and may be in {stated}; add --encoding {stated}, or save it as UTF-8"
                )
            }
            _ => Ok(file),
        }
    }

    fn of(document: &Document, base: &Path) -> Result<TournamentFile> {
        let mut root = document.root.clone();
        write_initdata_as_json(&mut root)
            .map_err(|problem| document.error(&["judge", "initdata"], problem))?;
        // Which keys may stand under `[limits]` is known only with the languages.
        let limits = table_in(&mut root, "limits").map(std::mem::take).unwrap_or_default();
        let mut config: Config = document.read(&[], root, &[])?;

        let mut languages = Languages::default();
        for (name, TableOf(language)) in config.languages.clone() {
            let applied = language.apply(&name, &mut languages, base);
            applied.map_err(|problem| document.error(&["languages", &name], problem))?;
        }
        read_limits(document, limits, &languages, &mut config)?;
        if let Some(problem) = config.files.resolve().problem() {
            return Err(document.error(&["files"], problem));
        }
        let grading = config.grading.as_ref().map(|TableOf(grading)| grading.resolve()).transpose();
        let grading = grading.map_err(|error| document.error(&error.keys, error.problem))?;

        let is_of_shipped_judge =
            matches!(config.game, Some(NamedGame::Shipped(_))) && config.judge.program.is_none();
        if document.root.get_ref().get("judge").is_some() && !is_of_shipped_judge {
            if config.game.is_some() {
                let problem = "a judge takes the place of a built-in game; remove the key \"game\"";
                return Err(document.error(&["judge"], problem));
            } else if config.judge.program.is_none() {
                let problem = "it needs the key \"program\", such as program = \"judge.py\"";
                return Err(document.error(&["judge"], problem));
            }
        }

        let locate = |keys: &[&str], path: Option<&mut PathBuf>| -> Result<()> {
            let Some(path) = path else { return Ok(()) };
            *path = base.join(&path);
            path.metadata().map(drop).map_err(|error| {
                let path = path.display();
                document.error(keys, format!("cannot read {path}: {error}; paths are relative to this file"))
            })
        };
        locate(&["judge", "program"], config.judge.program.as_mut())?;
        locate(&["judge", "openings"], config.judge.openings.as_mut())?;
        locate(&["framework", "files"], config.framework.as_mut().and_then(|TableOf(it)| it.files.as_mut()))?;
        let submissions = locate(&["submissions"], config.submissions.as_mut());
        let roster = locate(&["roster"], config.roster.as_mut().map(|roster| &mut roster.file));
        // This folder need not exist yet: the same file may first play the run that it names, under `--schedule`.
        if let Some(SeedingSource::Results(folder)) = &mut config.seeding {
            *folder = base.join(&folder);
        }

        let specs = |table: &str, bots: &IndexMap<String, BotEntry>| {
            NamedBots::from_iter(bots.iter().map(|(name, bot)| {
                let spec =
                    bot.spec(name, base, |option| document.place_of(&[table, name, "options", option]));
                (name.clone(), spec.map_err(|problem| document.error(&[table, name], problem)))
            }))
        };
        Ok(TournamentFile {
            languages,
            grading,
            bots: specs("bots", &config.bots),
            house: specs("house", &config.house),
            missing_for_a_run: submissions.and(roster).err(),
            config,
        })
    }
}

fn table_in<'a, 'de>(root: &'a mut TomlValue<'de>, key: &str) -> Option<&'a mut DeTable<'de>> {
    let DeValue::Table(root) = root.get_mut() else { return None };
    match root.get_mut(key)?.get_mut() {
        DeValue::Table(table) => Some(table),
        _ => None,
    }
}

/// The file has `initdata` as any TOML value. This makes it the text that the flag would have.
fn write_initdata_as_json(root: &mut TomlValue) -> Result<(), String> {
    if let Some(initdata) = table_in(root, "judge").and_then(|judge| judge.get_mut("initdata")) {
        *initdata.get_mut() = DeValue::String(document::to_json(initdata.get_ref())?.to_string().into());
    }
    Ok(())
}

/// The tables such as `[limits.python]` stand among the general limits.
fn read_limits(
    document: &Document,
    limits: DeTable,
    languages: &Languages,
    config: &mut Config,
) -> Result<()> {
    let names = Vec::from_iter(languages.names());
    let (of_languages, general): (DeTable, DeTable) =
        limits.into_iter().partition(|(key, _)| names.contains(&key.get_ref().as_ref()));
    let checked = |keys: &[&str], limits: LimitsConfig| match limits.problem() {
        Some(problem) => Err(document.error(&[keys, &["clock"]].concat(), problem)),
        None => Ok(limits),
    };
    let general = document.read(&["limits"], Spanned::new(0..0, DeValue::Table(general)), &names)?;
    config.limits = checked(&["limits"], general)?;
    for (name, table) in of_languages {
        let keys = ["limits", name.get_ref()];
        let TableOf(own) = document.read(&keys, table, &[])?;
        config.language_limits.insert(name.get_ref().to_string(), checked(&keys, own)?);
    }
    Ok(())
}
