//! Reading the tournament file.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use referee_common::{Context, Decoded, LocalEncoding, Reading, Result, files, refuse};
use referee_toolchain::{BotSpec, Languages};
use toml::de::{DeTable, DeValue};

use super::bots::BotConfig;
use super::definition::{Config, SeedingSource};
use super::document::{self, Document, TomlValue};
use super::values::TextOr;

const MAX_MIB: u64 = 1;

/// Each bot by its name, or why it cannot be used.
pub type NamedBots = IndexMap<String, Result<BotSpec>>;

pub struct TournamentFile {
    /// Its paths no longer count from the file.
    pub config: Config,
    pub languages: Languages,
    pub bots: NamedBots,
    pub house: NamedBots,
    /// Whether the submissions and the roster exist. A contestant's copy of the file has neither.
    pub has_its_class: Result<()>,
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
        let language_limits = take_language_limits(&mut root);
        let mut config: Config = document.read(&[], root)?;

        let mut languages = Languages::default();
        for (name, language) in config.languages.clone() {
            let applied = language.apply(&name, &mut languages, base);
            applied.map_err(|problem| document.error(&["languages", &name], problem))?;
        }
        let known = Vec::from_iter(languages.names());
        for (name, table) in language_limits {
            let keys = ["limits", name.get_ref()];
            if !known.contains(&keys[1]) {
                return Err(document.unknown_key(&keys, &known));
            }
            config.language_limits.insert(keys[1].into(), document.read(&keys, table)?);
        }

        if document.root.get_ref().get("judge").is_some() {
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
        let has_submissions = locate(&["submissions"], config.submissions.as_mut());
        let has_roster = locate(&["roster"], config.roster.as_mut().map(|roster| &mut roster.file));
        // This folder need not exist yet: the same file may first play the run that it names, under `--schedule`.
        if let Some(SeedingSource::Results(folder)) = &mut config.seeding {
            *folder = base.join(&folder);
        }

        let specs = |table: &str, bots: &IndexMap<String, TextOr<BotConfig>>| {
            NamedBots::from_iter(bots.iter().map(|(name, bot)| {
                (
                    name.clone(),
                    bot.spec(name, base).map_err(|problem| document.error(&[table, name], problem)),
                )
            }))
        };
        Ok(TournamentFile {
            languages,
            bots: specs("bots", &config.bots),
            house: specs("house", &config.house),
            has_its_class: has_submissions.and(has_roster),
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

/// Removes the tables such as `[limits.python]`, which stand among the general limits.
fn take_language_limits<'de>(root: &mut TomlValue<'de>) -> DeTable<'de> {
    let Some(limits) = table_in(root, "limits") else { return DeTable::new() };
    let usual = Languages::default();
    let (of_languages, general) = std::mem::take(limits)
        .into_iter()
        .partition(|(key, value)| value.get_ref().is_table() || usual.row(key.get_ref()).is_some());
    *limits = general;
    of_languages
}
