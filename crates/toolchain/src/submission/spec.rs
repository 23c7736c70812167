//! Bots as the user names them, and the names that they get.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Component, Path, PathBuf};

use clap_lex::OsStrExt;
use referee_common::{Error, Result, files, text};
use referee_record::{BotSettings, IoMode};

use super::entry;
use super::git::GitSource;
use super::handed_in::Upload;
use crate::languages::Languages;

#[derive(Clone)]
pub enum BotSource {
    Builtin(&'static referee_bots::SampleBot),
    /// A source file, an executable, a zip or a folder.
    Path(PathBuf),
    /// The same, as it is in one commit.
    Git(GitSource),
    /// What one student uploaded to a platform.
    Uploads(Vec<Upload>),
    /// Paths in `words` and `read` are relative to `base`.
    Command {
        base: PathBuf,
        words: Vec<String>,
        read: Vec<String>,
    },
    /// An entry of a contest that has no files to take, for this reason.
    Unusable(&'static str),
}

#[derive(Clone)]
pub struct BotSpec {
    pub name: Option<String>,
    pub source: BotSource,
    pub io: Option<IoMode>,
    pub settings: BotSettings,
    /// Whether the framework is not laid over it.
    pub is_exempt: bool,
}

impl BotSource {
    /// Reads `builtin:NAME`, `git:REV:PATH`, or a path relative to `base`.
    pub fn parse(word: &OsStr, base: &Path) -> Result<BotSource, String> {
        let builtins = || referee_bots::ALL.iter().map(|bot| bot.name);
        if let Some(name) = word.to_str().and_then(|word| word.strip_prefix("builtin:")) {
            return referee_bots::find(name).map(BotSource::Builtin).ok_or_else(|| {
                let nearest = text::nearest(name, builtins()).unwrap_or_default();
                format!(
                    "unknown builtin {name:?}; did you mean builtin:{nearest}? There are {}",
                    text::list(builtins())
                )
            });
        }
        let path = base.join(word);
        if let Some(rest) = word.strip_prefix("git:").filter(|_| !path.exists()) {
            return GitSource::parse(rest, base).map(BotSource::Git);
        }
        match path.metadata() {
            Ok(_) if !word.is_empty() => Ok(BotSource::Path(path)),
            Ok(_) => Err("the path is empty".into()),
            Err(error) => {
                let advice = match builtins().find(|&name| word == name) {
                    Some(name) => format!("for the sample bot, write builtin:{name}"),
                    None => "check the path".into(),
                };
                Err(format!("cannot read {}: {error}; {advice}", path.display()))
            }
        }
    }
}

impl fmt::Display for BotSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            BotSource::Builtin(bot) => write!(f, "builtin:{}", bot.name),
            BotSource::Path(path) => f.write_str(&text::plain(&text::file_name(path))),
            BotSource::Git(source) => source.fmt(f),
            BotSource::Command { words, .. } => write!(f, "the command {words:?}"),
            BotSource::Uploads(uploads) => f.write_str(&text::count(uploads.len(), "upload")),
            BotSource::Unusable(_) => f.write_str("an entry without files"),
        }
    }
}

impl BotSpec {
    pub fn of(source: BotSource) -> BotSpec {
        BotSpec { name: None, source, io: None, settings: BotSettings::default(), is_exempt: false }
    }

    /// Reads `BOT` or `NAME=BOT` from the command line. A path that exists is never split.
    pub fn parse(word: &OsStr) -> Result<BotSpec> {
        let named = word
            .split_once("=")
            .filter(|(name, _)| !name.is_empty() && !word.starts_with("git:") && !Path::new(word).exists());
        let (name, bot) = named.map_or((None, word), |(name, bot)| (Some(text::file_name(name)), bot));
        let source = BotSource::parse(bot, Path::new("")).map_err(Error::Input)?;
        Ok(BotSpec { name, ..BotSpec::of(source) })
    }

    #[must_use]
    pub fn named(self, name: &str) -> BotSpec {
        BotSpec { name: Some(name.into()), ..self }
    }

    /// The name that it was given, or else its file's name after this many parent folders.
    pub fn default_name(&self, parents: usize) -> String {
        match (&self.name, &self.source) {
            (Some(name), _) => name.clone(),
            (None, BotSource::Builtin(bot)) => bot.name.into(),
            (None, BotSource::Path(path)) => {
                let plain =
                    std::path::absolute(path).ok().filter(|path| !path.iter().any(|part| part == ".."));
                let full = plain.unwrap_or_else(|| files::resolve(path));
                let mut parts: Vec<String> = full
                    .components()
                    .filter(|part| matches!(part, Component::Normal(_)))
                    .map(text::file_name)
                    .collect();
                if let Some(last) = parts.last_mut() {
                    *last = entry::stem_of(last, path, Languages::default().knows(path)).into();
                }
                parts[parts.len().saturating_sub(parents + 1)..].join("/")
            }
            (None, BotSource::Git(source)) if parents == 0 => source.name(),
            (None, source) => source.to_string(),
        }
    }
}

/// A name for each bot. Where one clashes with another or is `taken`, parent folders are added until it
/// differs or there are no more.
pub fn names(specs: &[BotSpec], taken: &[&str]) -> Vec<String> {
    let mut names: Vec<String> = specs.iter().map(|spec| spec.default_name(0)).collect();
    for parents in 1.. {
        let mut uses = std::collections::HashMap::new();
        for name in &names {
            *uses.entry(name).or_insert(0) += 1;
        }
        let lengthen = |(name, spec): (&String, &BotSpec)| {
            if uses[name] > 1 || taken.contains(&name.as_str()) {
                spec.default_name(parents)
            } else {
                name.clone()
            }
        };
        let longer: Vec<String> = names.iter().zip(specs).map(lengthen).collect();
        if longer == names {
            break;
        }
        names = longer;
    }
    names
}
