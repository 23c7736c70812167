//! The flags that [`Config`] defines, as they were given on the command line.
//!
//! They are kept as words, since the tournament file must be read before they can override it, and since `check` and
//! `duel` print them again. clap then parses those words into the file's `Config`.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};
use referee_common::{Error, LocalEncoding, Result, text};
use referee_record::ScheduleName;

use super::definition::{CONTESTANTS, Config, SCHEDULE};
use super::judge::JudgeConfig;

/// All the flags, for `run`.
pub type TournamentFlags = ConfigFlags<true>;
/// Those that say how a game is played, for `check`, `duel` and `play`.
pub type GameFlags = ConfigFlags<false>;

pub struct ConfigFlags<const IS_TOURNAMENT: bool>(Vec<GivenFlag>);

struct GivenFlag {
    /// Without its dashes.
    name: String,
    value: Option<OsString>,
}

fn definitions() -> Command {
    Config::augment_args_for_update(Command::new("referee").no_binary_name(true))
}

fn is_defined(name: &str) -> bool {
    definitions().get_arguments().any(|flag| flag.get_long() == Some(name))
}

impl<const IS_TOURNAMENT: bool> ConfigFlags<IS_TOURNAMENT> {
    fn takes(flag: &&clap::Arg) -> bool {
        IS_TOURNAMENT || !matches!(flag.get_help_heading(), Some(CONTESTANTS | SCHEDULE))
    }

    pub fn has(&self, name: &str) -> bool {
        self.given(name).is_some()
    }

    pub fn value(&self, name: &str) -> Option<&OsStr> {
        self.given(name)?.value.as_deref()
    }

    fn given(&self, name: &str) -> Option<&GivenFlag> {
        debug_assert!(is_defined(name), "there is no flag --{name}");
        self.0.iter().find(|flag| flag.name == name)
    }

    /// The tournament file is read in this encoding.
    pub fn encoding(&self) -> Option<LocalEncoding> {
        self.update(Config::default()).encoding
    }

    /// The flags again, quoted for a shell, but for those that are `left_out`.
    pub fn shell_words(&self, left_out: &[&str]) -> Vec<String> {
        debug_assert!(left_out.iter().all(|name| is_defined(name)), "{left_out:?} are not all flags");
        let shown = self.0.iter().filter(|flag| !left_out.contains(&flag.name.as_str()));
        let words = shown.map(|GivenFlag { name, value }| match value {
            None => format!("--{name}"),
            Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
                format!("--{name}={}", text::shell_word(value))
            }
            Some(value) => format!("--{name} {}", text::shell_word(value)),
        });
        words.collect()
    }

    /// Puts these flags in place of the file's keys, and drops the keys that belong to what was replaced.
    pub(super) fn override_keys(&self, mut config: Config) -> Result<Config> {
        let given = self.update(Config::default());
        if given.game.is_some() && given.game != config.game {
            config.judge = JudgeConfig::default();
        }
        config.limits = config.limits.yielding_to(given.limits);
        if given.judge.initdata.is_some() {
            config.judge.openings = None;
        }
        if given.schedule.is_some_and(|schedule| schedule != ScheduleName::Knockout) {
            config = Config { seeding: None, top: None, extra_pairs: None, ..config };
        }
        if let Some(judge) = &given.judge.program {
            judge.metadata().map_err(Error::input_io("read the judge", judge))?;
        }
        Ok(self.update(config))
    }

    fn update(&self, mut config: Config) -> Config {
        let words = self.0.iter().map(|GivenFlag { name, value }| {
            let mut word = OsString::from(format!("--{name}"));
            word.extend(value.iter().flat_map(|value| [OsStr::new("="), value]));
            word
        });
        let mut matches = definitions().get_matches_from(words);
        // A switch that was not given has the value false, which must not replace the file's.
        for id in Vec::from_iter(matches.ids().map(|id| id.to_string())) {
            if matches.value_source(&id) == Some(ValueSource::DefaultValue) {
                matches.try_clear_id(&id).expect("the id is among the matches");
            }
        }
        config.update_from_arg_matches(&matches).expect("these flags have been parsed before");
        config
    }
}

impl<const IS_TOURNAMENT: bool> Args for ConfigFlags<IS_TOURNAMENT> {
    fn augment_args(command: Command) -> Command {
        // They follow the command's own flags in its help.
        command.args(
            definitions().get_arguments().filter(Self::takes).map(|flag| flag.clone().display_order(None)),
        )
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const IS_TOURNAMENT: bool> FromArgMatches for ConfigFlags<IS_TOURNAMENT> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in definitions().get_arguments().filter(Self::takes) {
            let id = flag.get_id().as_str();
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                given.extend(matches.get_raw(id).into_iter().flatten().map(|value| GivenFlag {
                    name: flag.get_long().unwrap_or(id).into(),
                    value: flag.get_action().takes_values().then(|| value.into()),
                }));
            }
        }
        Ok(ConfigFlags(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
