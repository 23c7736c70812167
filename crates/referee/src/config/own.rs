//! The settings of `check`, `duel` and `play`, which may take their rules from a tournament file.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::Path;

use referee_common::{Context, Error, LocalEncoding, Result, files, text};
use referee_toolchain::{BotSource, BotSpec};

use super::definition::{Config, ScoringConfig};
use super::file::{NamedBots, TournamentFile};
use super::settings::Settings;

#[derive(Clone)]
pub struct OwnSettings {
    settings: Settings,
    named_bots: NamedBots,
}

impl OwnSettings {
    /// It takes all of a file, but for the contestants, the length of a match, the seed and the points.
    /// The schedule and the roster stay in it, and only `run` reads those.
    pub fn read(
        file: Option<&Path>,
        encoding: Option<LocalEncoding>,
        context: &Context,
    ) -> Result<OwnSettings> {
        let mut settings = Settings { is_trusted: true, ..Settings::default() };
        let Some(path) = file else {
            // The user's own bots may use the crates that the user has downloaded.
            settings.config.build.cargo_cache = true;
            return Ok(OwnSettings { settings, named_bots: NamedBots::new() });
        };
        let file = TournamentFile::read(path, encoding, context)?;
        settings.languages = file.languages;
        settings.config = Config {
            submissions: None,
            layout: None,
            problem: None,
            exclude: Vec::new(),
            names: BTreeMap::new(),
            main: BTreeMap::new(),
            disqualified: BTreeMap::new(),
            best_of: None,
            seed: None,
            scoring: ScoringConfig::default(),
            ..file.config
        };
        // A file without `game` means the default game, and not the one that a bot's folder remembers.
        settings.config.game = settings.named_game();
        let mut named_bots = NamedBots::from_iter(file.bots.into_iter().chain(file.house));
        named_bots.sort_keys();
        Ok(OwnSettings { settings, named_bots })
    }

    /// The file's bot of this name, or else the bot that the word gives.
    pub fn bot(&self, word: &OsStr, context: &Context) -> Result<BotSpec> {
        let Some((name, named)) = word.to_str().and_then(|name| self.named_bots.get_key_value(name)) else {
            return BotSpec::parse(word).map_err(|error| self.with_names(error));
        };
        let spec = named.clone()?;
        let path = Path::new(word);
        let is_that_path =
            matches!(&spec.source, BotSource::Path(own) if files::resolve(own) == files::resolve(path));
        if path.exists() && !is_that_path {
            let name = text::plain(name);
            context
                .warn(format!("{name} is taken for the tournament file's bot; for the path, write ./{name}"));
        }
        Ok(spec)
    }

    /// The settings for these bots, each of which may get a new name.
    pub fn with_bots<'a>(self, bots: impl IntoIterator<Item = (BotSpec, Option<&'a str>)>) -> Settings {
        let mut settings = self.settings;
        let simple_bots = std::mem::take(&mut settings.config.judge.simple_bots);
        for (spec, new_name) in bots {
            let is_simple = spec.name.as_ref().is_some_and(|name| simple_bots.contains(name));
            let spec = if let Some(name) = new_name { spec.named(name) } else { spec };
            settings.config.judge.simple_bots.extend(is_simple.then(|| spec.default_name(0)));
            settings.bots.push(spec);
        }
        settings
    }

    fn with_names(&self, error: Error) -> Error {
        if self.named_bots.is_empty() {
            return error;
        }
        Error::Input(format!(
            "{error}. The tournament file's bots are {}",
            text::list(self.named_bots.keys())
        ))
    }
}
